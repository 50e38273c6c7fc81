import type { TemplateKind } from "../../compiler/templates";
import { whereAllowed } from "../where-allowed";
import { Drafts } from "./drafts";
import { setText } from "./panel";
import { Project } from "./project";

/** Which draft this tab is working on. */
const DRAFT_KEY = "russet/1/workbench/draft";
/** A text longer than this is kept when the typing pauses, and not at every key. */
const KEPT_AT_ONCE_CHARACTERS = 100_000;
const NEW_TITLES: Record<TemplateKind, string> = { cards: "My game", adventure: "My adventure" };
const UNKEPT = "This browser's storage is blocked or full. You can carry on, but download your work before you leave.";
const FORKED = "Another tab has changed this draft, so your text is now a draft of its own. Both are under Drafts.";

/** Keeps what is typed, and says so when it cannot. */
export class Keeper {
  readonly drafts = new Drafts();
  private unsaved?: Project;
  private wasUnkept = false;

  constructor() {
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (this.drafts.hasUnkept) event.preventDefault();
    });
  }

  /** The draft that was in the editor before this tab was reloaded. */
  recall(): Project | undefined {
    const stored = this.drafts.read(whereAllowed(() => sessionStorage.getItem(DRAFT_KEY)) ?? "");
    return stored?.draft && Project.fromDraft(stored);
  }

  remember({ stored }: Project): void {
    whereAllowed(() => sessionStorage.setItem(DRAFT_KEY, stored?.id ?? ""));
    setText("draft-warning", this.drafts.hasUnkept ? UNKEPT : "");
  }

  create(kind: TemplateKind): Project {
    const taken = new Set(this.drafts.list().map(({ draft }) => draft?.title));
    let title = NEW_TITLES[kind];
    for (let number = 2; taken.has(title); number++) title = `${NEW_TITLES[kind]} ${number}`;
    const project = Project.fresh(kind, title);
    project.keepIn(this.drafts);
    return project;
  }

  noteChange(project: Project, characters: number): void {
    this.unsaved = project;
    if (characters <= KEPT_AT_ONCE_CHARACTERS) this.flush();
  }

  flush(): void {
    const project = this.unsaved;
    if (!project) return;
    this.unsaved = undefined;
    const id = project.stored?.id;
    project.keepIn(this.drafts);
    const isNew = id !== project.stored!.id;
    if (isNew || this.drafts.hasUnkept || this.wasUnkept) this.remember(project);
    if (isNew && id !== undefined && !this.drafts.hasUnkept) setText("draft-warning", FORKED);
    this.wasUnkept = this.drafts.hasUnkept;
  }
}
