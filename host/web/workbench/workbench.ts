import { isAdventure } from "../../compiler/adventure/files";
import type { Message } from "../../machine/program";
import { create, element } from "../dom";
import { showMap } from "../output/map";
import { closeNotice } from "../output/notices";
import { whereAllowed } from "../where-allowed";
import type { WorkerLink } from "../protocol";
import { showMessages } from "./check-panel";
import { Checker } from "./checker";
import { OPEN_KEY } from "./door";
import { draftOwner, type StoredDraft } from "./drafts";
import { downloadProject, showDrafts } from "./drafts-panel";
import { Editor } from "./editor";
import { Keeper } from "./keeper";
import { focusGame, listenToKeys } from "./keys";
import { Language } from "./language";
import layout from "./layout.html?raw";
import { showMemory } from "./memory-panel";
import { setChildren, setText } from "./panel";
import { Project } from "./project";
import {
  type Checked,
  type GameText,
  isSameOwner,
  type MachineState,
  type Running,
  type StepCommand,
  type StepSettings,
} from "./protocol";
import { isHeld, StepPanel } from "./step-panel";
import { Tabs } from "./tabs";
import "./editor.css";
import "./panels.css";
import "./workbench.css";

/** How long the typing must pause before it is checked. */
const PAUSE_MS = 300;

export async function loadWorkbench(link: WorkerLink): Promise<Workbench> {
  element("desk").insertAdjacentHTML("afterend", layout);
  link.send({ type: "load workbench" });
  // Made inside the handler, so that it misses no later message.
  let workbench: Workbench | undefined;
  return new Promise((resolve) =>
    link.on("running", ({ running }) => resolve((workbench ??= new Workbench(link, running)))),
  );
}

/** Ties the editor and its panels to one another and to the running game. */
export class Workbench {
  private readonly keeper = new Keeper();
  private readonly checker = new Checker();
  private readonly tabs = new Tabs(() => this.showPanel());
  private readonly stepPanel = new StepPanel((place) => this.goTo(place));
  private readonly editor = new Editor(element("editor"), {
    onEdit: (text) => this.takeEdit(text),
    onBreakpoints: () => this.sendSettings(),
  });
  private project!: Project;
  private checked?: Checked;
  private state?: MachineState;
  /** The card that is lit, and the one that the editor last turned to. The same news must not drag it back. */
  private lit?: string;
  private followed?: string;
  /** Whether another game has started since the editor last looked. */
  private isBehind = false;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly link: WorkerLink,
    private running: Running,
  ) {
    const recalled = this.keeper.recall();
    if (recalled) this.show(recalled);
    else this.showRunning();
    this.isBehind = recalled !== undefined;
    this.wireButtons();
    listenToKeys();
    addEventListener("storage", () => this.showPanel());
    link.on("running", (message) => this.follow(message.running));
    link.on("machine state", ({ state }) => this.takeState(state));
  }

  /** Shows the running game's text. The menu does not take the place of a draft. */
  edit(): void {
    if (this.isBehind && !(this.running.isMenu && this.project.stored)) this.showRunning();
    // Whoever comes back to a game that they have changed, or to the menu, is probably looking for their draft.
    const { origin, stored } = this.project;
    const isWanted = ({ draft }: StoredDraft): boolean => this.running.isMenu || draft?.origin === origin;
    if (!stored && origin && this.keeper.drafts.list().some(isWanted)) this.tabs.choose("drafts");
    this.reopen();
    this.editor.focus();
  }

  reopen(): void {
    this.isBehind = false;
    this.setOpen(true);
  }

  showMistakes(game: GameText): void {
    this.show(Project.of(game));
    this.reopen();
    void this.insistOnCheck();
  }

  showFault(): void {
    if (!this.isRunning) this.show(Project.of(this.running.game));
    this.lit = this.followed = undefined;
    this.tabs.choose("step");
    this.reopen();
    element("step-back").focus();
  }

  private get isOpen(): boolean {
    return !element("workbench").hidden;
  }

  /** Whether the text in the editor is the running game's, card for card. */
  private get isRunning(): boolean {
    return this.project.hasTextOf(this.running.game.sources);
  }

  private wireButtons(): void {
    const actions: Record<string, () => unknown> = {
      run: () => this.run(false),
      "download-draft": () => downloadProject(this.project),
      "share-draft": async () =>
        (await this.insistOnCheck()) && this.link.send({ type: "share", draft: this.project.game }),
      "close-workbench": () => this.close(),
      "undo-edit": () => this.editor.undo(),
      "new-cards": () => this.start(this.keeper.create("cards")),
      "new-adventure": () => this.start(this.keeper.create("adventure")),
      "full-map": () => this.showFullMap(),
      pause: () => this.step(isHeld(this.state) ? "continue" : "pause"),
      "step-back": () => this.step("step back"),
      step: () => (this.isRunning && this.state?.stop !== "ended" ? this.step("step") : this.run(true)),
      "from-the-top": () => this.run(true),
      breakpoint: () => this.editor.toggleBreakpoint(),
    };
    for (const [id, act] of Object.entries(actions)) element(id).onclick = () => void act();
    element("speed").onchange = () => this.sendSettings();
    element("file").onchange = () => this.showFile(element<HTMLSelectElement>("file").value);
  }

  private setOpen(isOpen: boolean): void {
    element("workbench").hidden = !isOpen;
    document.body.classList.toggle("at-workbench", isOpen);
    whereAllowed(() => sessionStorage.setItem(OPEN_KEY, isOpen ? "yes" : ""));
    this.showPanel();
  }

  private close(): void {
    this.stepPanel.resetSpeed();
    focusGame();
    this.setOpen(false);
    this.link.send({ type: "step", command: "continue" });
  }

  private follow(running: Running): void {
    this.running = running;
    if (!running.isFromWorkbench) this.stepPanel.resetSpeed();
    this.isBehind = !running.isFromWorkbench && !isSameOwner(running.game.owner, this.project.owner);
    if (this.isBehind && this.isOpen && !running.isMenu) this.showRunning();
    this.sendSettings();
  }

  private showRunning(): void {
    const { game } = this.running;
    const stored = this.keeper.drafts.list().find(({ id }) => isSameOwner(draftOwner(id), game.owner));
    this.show(stored?.draft ? Project.fromDraft(stored) : Project.of(game));
  }

  private start(project: Project): void {
    this.show(project);
    this.tabs.choose("check");
    this.editor.focus();
  }

  private show(project: Project): void {
    this.keeper.flush();
    this.project = project;
    this.keeper.remember(project);
    this.checked = undefined;
    this.isBehind = false;
    this.editor.closeAll();
    this.showFile(project.main);
    void this.check();
  }

  private showFile(file: string): void {
    this.editor.show(file, this.project.text(file));
    element<HTMLSelectElement>("file").value = file;
    this.lit = undefined;
    this.showKnowledge();
    this.sendSettings();
  }

  private goTo(place: Pick<Message, "file" | "line" | "from">): void {
    if (place.file !== this.editor.file) this.showFile(place.file);
    this.editor.goTo(place);
    this.editor.focus();
  }

  private takeEdit(text: string): void {
    this.project.edit(this.editor.file, text);
    this.keeper.noteChange(this.project, text.length);
    closeNotice("error");
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.check(), PAUSE_MS);
  }

  /** Gives nothing if the text changes before the answer comes. */
  private async check(wantsMap = false): Promise<Checked | undefined> {
    clearTimeout(this.pause);
    const { project, editor } = this;
    const { main } = project;
    project.followLanguage();
    if (project.main !== main) this.keeper.noteChange(project, 0);
    if (editor.file === main) editor.file = project.main;
    this.keeper.flush();
    this.showHeading();
    this.showPanel();
    const { sources } = project;
    const checked = await this.checker.check({ sources, wantsMap });
    if (!checked || this.project.sources !== sources) return undefined;
    this.checked = checked;
    showMessages(checked.messages, project.main, (message) => this.goTo(message));
    this.showKnowledge();
    return checked;
  }

  /** Gives the result if the text has no mistake, and otherwise goes to the first. */
  private async insistOnCheck(wantsMap = false): Promise<Checked | undefined> {
    const checked = await this.check(wantsMap);
    const mistake = checked?.messages.find(({ severity }) => severity === "error");
    if (!mistake) return checked;
    this.tabs.choose("check");
    this.goTo(mistake);
    return undefined;
  }

  private async showFullMap(): Promise<void> {
    const map = (await this.insistOnCheck(true))?.map;
    if (map) showMap(map);
  }

  private async run(isPaused: boolean): Promise<void> {
    if (!(await this.insistOnCheck())) return;
    if (isPaused) this.tabs.choose("step");
    else focusGame();
    const { game, heirTo, stored } = this.project;
    this.link.send({ type: "run", game, heirTo, isDraft: Boolean(stored), isPaused, settings: this.settings(true) });
  }

  private step(command: StepCommand): void {
    this.tabs.choose("step");
    this.link.send({ type: "step", command });
  }

  private settings(isRunning: boolean): StepSettings {
    const isFollowing = this.isOpen && isRunning;
    return {
      breakpoints: isFollowing ? this.editor.breakpoints : [],
      openFile: this.editor.file,
      speed: this.stepPanel.speed,
      isLive: this.isOpen && (this.tabs.current === "step" || this.tabs.current === "memory"),
    };
  }

  private sendSettings(): void {
    this.link.send({ type: "step settings", settings: this.settings(this.isRunning) });
  }

  private takeState(state: MachineState): void {
    const hasStopped = state.isPaused && !this.state?.isPaused;
    this.state = state;
    if (!this.isOpen) return;
    if (hasStopped && this.tabs.current !== "memory") this.tabs.choose("step");
    const { isRunning } = this;
    showMemory(state);
    this.stepPanel.show(state, isRunning);
    const card = isRunning ? this.stepPanel.litCard(state) : undefined;
    const lit = JSON.stringify(card);
    const hasMoved = lit !== this.followed;
    this.followed = lit;
    if (card && hasMoved && card.file !== this.editor.file) this.showFile(card.file);
    if (lit !== this.lit) this.editor.light(card?.file === this.editor.file ? card : undefined);
    this.lit = lit;
  }

  private showHeading(): void {
    const { title, origin, stored, fileNames, main } = this.project;
    setText("draft-title", title);
    const draft = origin ? `Your copy of ${origin}` : "Your draft";
    const original = origin ? "Changes make a copy" : "Changes make a draft";
    setText("draft-state", stored ? draft : original);
    const names = new Set([...fileNames, this.editor.file]);
    setChildren(
      "file",
      Array.from(names, (value) => create("option", { value }, value)),
    );
    element<HTMLSelectElement>("file").value = this.editor.file;
    element("full-map").hidden = !isAdventure(main, this.project.text(main));
  }

  private showKnowledge(): void {
    const { editor, project, checked } = this;
    const { file } = editor;
    const isCards = file === project.main || file.endsWith(".cards");
    const kind = isAdventure(file, project.text(file)) ? "adventure" : isCards ? "cards" : "plain";
    const adventure = kind === "adventure" ? checked?.adventure : undefined;
    editor.setLanguage(new Language(kind, checked?.words.get(file), adventure));
    editor.setMessages(checked?.messages.filter((message) => message.file === file) ?? []);
  }

  private showPanel(): void {
    this.sendSettings();
    if (this.tabs.current !== "drafts") return;
    showDrafts(this.keeper.drafts.list(), this.project.stored?.id, {
      open: (project) => this.start(project),
      delete: (id) => this.deleteDraft(id),
    });
  }

  private deleteDraft(id: string): void {
    this.keeper.flush();
    this.keeper.drafts.delete(id);
    this.link.send({ type: "forget values", owner: draftOwner(id) });
    if (id === this.project.stored?.id) this.showRunning();
    this.showPanel();
  }
}
