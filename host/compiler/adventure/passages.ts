import { PassageMistakes, readPassages } from "../../formats/passages";
import type { Place, Sources } from "../../machine/program";
import { Refusal } from "../../machine/refusal";
import { type Report, type Span, didYouMean } from "../messages";
import { isOutsideFolder, resolvePath } from "../includes";
import { type Named, keyOf } from "./directory";
import { type Field, spanOf } from "./entries";
import { passageFile } from "./files";
import type { Prose } from "./world";

export interface Passage extends Named {
  prose: Prose;
  isUsed: boolean;
}

/** Letter case tells passages apart, as it does in a passage file, but is forgiven where only one could be meant. */
export class Passages {
  readonly byName = new Map<string, Passage>();
  private readonly byKey = new Map<string, Passage | undefined>();
  /** Whether a passage file has been read, and whether one could not be. */
  hasFile = false;
  private isIncomplete = false;

  constructor(private readonly report: Report) {}

  add(name: string, at: Place): Passage {
    const passage = { name, at, prose: [], isUsed: false };
    const twin = this.byName.get(name)?.at;
    if (name === "") this.report.error(at, "Give this passage a name after the colon.");
    else if (twin)
      this.report.error(at, `\`${name}\` is already the passage on line ${twin.line} of ${twin.file}. Rename one.`);
    this.byName.set(name, passage);
    const key = keyOf(name);
    this.byKey.set(key, this.byKey.has(key) ? undefined : passage);
    return passage;
  }

  use(name: string): Passage | undefined {
    const passage = this.byName.get(name) ?? this.byKey.get(keyOf(name));
    if (passage) passage.isUsed = true;
    return passage;
  }

  need(name: string, place: Place, span: Span): Passage | undefined {
    const passage = this.use(name);
    if (passage || this.isIncomplete || this.report.isFull) return passage;
    const advice = didYouMean(name, this.byName.keys()) || ` Add \`Passage: ${name}\`, or name another.`;
    this.report.error(place, `There is no passage called \`${name}\`.${advice}`, span);
    return undefined;
  }

  /** Adds the passages of the file that a `Passages:` line names, and of those that it chains to. */
  load(setting: Field, { files }: Sources): void {
    const first = passageFile(setting.file, setting.value);
    const fileOf = (name: string): string => (name === first ? first : resolvePath(first, name));
    const textOf = (file: string): string | undefined => {
      if (isOutsideFolder(file))
        throw new Refusal("A game can read only files in its own folder. Copy this one there.");
      return Object.hasOwn(files, file) ? files[file] : undefined;
    };
    const readBeside = (name: string): Uint8Array | undefined => {
      const text = textOf(fileOf(name));
      return text === undefined ? undefined : new TextEncoder().encode(text);
    };
    try {
      const text = textOf(first);
      if (text === undefined)
        throw new Refusal(`I cannot find \`${first}\`. Put it beside the adventure, or open the two together.`);
      for (const [name, passage] of readPassages(first, text, readBeside))
        this.add(name, { file: fileOf(passage.file), line: passage.line }).prose = [{ text: reflowed(passage.text) }];
      this.hasFile = true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.isIncomplete = true;
      if (!(error instanceof PassageMistakes)) return this.report.error(setting, error.message, spanOf(setting));
      for (const { file, line, text } of error.mistakes) this.report.error({ file: fileOf(file), line }, text);
    }
  }
}

/** A file's lines were broken for another width. Only a line that is blank or indented keeps its break. */
function reflowed(text: string): string {
  return text.replace(/(?<=.)\n(?=\S)/g, " ");
}
