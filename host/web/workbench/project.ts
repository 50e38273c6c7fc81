import { zipSync } from "fflate";
import { isAdventure } from "../../compiler/adventure/files";
import { readDeclarations } from "../../compiler/declarations";
import { LIBRARY } from "../../compiler/includes";
import { shippedText } from "../../compiler/shipped";
import { gatherSources } from "../../compiler/sources";
import { newGame, type TemplateKind } from "../../compiler/templates";
import { programKind } from "../../formats/programs";
import type { Sources } from "../../machine/program";
import { splitLines } from "../../machine/text";
import type { NamedBytes } from "../protocol";
import { isReadBy } from "../worker/folder";
import { shippedNameOf } from "../worker/game";
import { DRAFT_VERSION, type Draft, type Drafts, draftOwner, newDraftId, type StoredDraft } from "./drafts";
import type { GameText, NamedText } from "./protocol";

/** As the editor holds it: with one kind of line end, and the same line numbers as the compiler's. */
const tidied = (text: string): string => splitLines(text).join("\n");

function languageOf(text: string): TemplateKind | undefined {
  return isAdventure("", text) ? "adventure" : programKind(text, true);
}

/** The game that is in the editor. It becomes a draft with its first change. */
export class Project {
  stored?: StoredDraft;
  /** Only its own: shipped libraries are found afresh, unless they have been changed. */
  private readonly files = new Map<string, string>();
  private gathered?: Sources;
  private language?: TemplateKind;

  /** @param heirTo The owner of the game that it was made from. */
  private constructor(
    public main: string,
    files: NamedText[],
    readonly heirTo: string[],
    readonly origin?: string,
  ) {
    for (const [name, text] of files) this.edit(name, tidied(text));
    this.language = languageOf(this.text(main));
  }

  static of({ sources, boards, owner }: GameText): Project {
    return new Project(sources.main, [...Object.entries(sources.files), ...boards], owner, shippedNameOf(owner));
  }

  static fromDraft(stored: StoredDraft): Project {
    const { main, files, origin } = stored.draft!;
    return Object.assign(new Project(main, files, draftOwner(stored.id), origin), { stored });
  }

  static fresh(kind: TemplateKind, title: string): Project {
    const main = `${title.toLowerCase().replaceAll(" ", "-")}.${kind}`;
    return new Project(main, [[main, newGame(kind, title)]], []);
  }

  get owner(): string[] {
    return this.stored ? draftOwner(this.stored.id) : this.heirTo;
  }

  get title(): string {
    return readDeclarations(this.main, this.text(this.main)).title.trim() || this.main;
  }

  /** The same object until something changes. */
  get sources(): Sources {
    return (this.gathered ??= gatherSources(this.main, this.text(this.main), (file) => this.files.get(file)));
  }

  get game(): GameText {
    const { sources, owner } = this;
    return { sources, owner, boards: [...this.files].filter(([name]) => isReadBy(sources, name)) };
  }

  /** The main file first, and libraries last. */
  get fileNames(): string[] {
    const { sources, boards } = this.game;
    const names = [...Object.keys(sources.files), ...boards.map(([name]) => name)];
    return names.sort((a, b) => Number(a.startsWith(LIBRARY)) - Number(b.startsWith(LIBRARY)));
  }

  text(file: string): string {
    return this.files.get(file) ?? shippedText(file) ?? "";
  }

  edit(file: string, text: string): void {
    if (file.startsWith(LIBRARY) && text === shippedText(file)) this.files.delete(file);
    else this.files.set(file, text);
    this.gathered = undefined;
  }

  /** Cards may be typed over an adventure, or the other way round. The file's ending then has to follow. */
  followLanguage(): void {
    const text = this.text(this.main);
    const language = languageOf(text) ?? this.language;
    if (language === this.language) return;
    this.language = language;
    this.files.delete(this.main);
    this.main = `${this.main.replace(/\.[^./]*$/, "")}.${language}`;
    this.edit(this.main, text);
  }

  hasTextOf({ main, files }: Sources): boolean {
    const isSame = ([file, text]: NamedText): boolean => text === this.text(file) || tidied(text) === this.text(file);
    return main === this.main && Object.entries(files).every(isSame);
  }

  keepIn(drafts: Drafts): void {
    const { title, origin, main } = this;
    const draft: Draft = { version: DRAFT_VERSION, title, origin, changedAt: Date.now(), main, files: [...this.files] };
    this.stored = drafts.write(draft, this.stored ?? { id: newDraftId(), record: "" });
  }

  /** Its own files as they would lie in its folder: one alone, or several in a zip. */
  packed(): NamedBytes {
    const folder = this.main.replace(/[^/]*$/, "");
    const files = this.fileNames
      .filter((name) => this.files.has(name))
      .map((name) => ({
        name: name.startsWith(folder) ? name.slice(folder.length) : name,
        bytes: new TextEncoder().encode(this.text(name)),
      }));
    if (files.length === 1) return files[0];
    const bytes = zipSync(Object.fromEntries(files.map((file) => [file.name, file.bytes])));
    return { name: files[0].name.replace(/(\.[^.]*)?$/, ".zip"), bytes };
  }
}
