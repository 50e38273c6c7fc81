import { Refusal } from "../machine/refusal";
import { decodeText, Lines, quoted, refusePastMaxLines } from "./text";

/** Past this many, a file is not worth reading on. */
const MAX_PASSAGE_MISTAKES = 100;

/** The bytes of a file in the same folder, or nothing if there is no such file. May throw a Refusal. */
export type ReadBeside = (name: string) => Uint8Array | undefined;

export interface Passage {
  /** Its lines, joined by newlines. */
  text: string;
  /** Where its `$name` line is. */
  file: string;
  line: number;
}

export interface PassageMistake {
  file: string;
  line: number;
  text: string;
}

/** Everything that is wrong with a passage file and the files that it chains to. */
export class PassageMistakes extends Refusal {
  constructor(
    readonly mistakes: PassageMistake[],
    private readonly firstFile: string,
  ) {
    super(mistakes[0].text, mistakes[0].line);
  }

  override about(path: string): string {
    const describe = ({ file, line, text }: PassageMistake): string =>
      new Refusal(text, line).about(file === this.firstFile ? path : file);
    return this.mistakes.map(describe).join("\n");
  }
}

/** Reads a MAKEDESC source into its passages by name, in order. Throws PassageMistakes. */
export function readPassages(name: string, text: string, readBeside?: ReadBeside): Map<string, Passage> {
  const reader = new PassageReader(readBeside);
  let source: Source | undefined = { name, text };
  while (source) source = reader.read(source);
  if (reader.mistakes.length > 0) throw new PassageMistakes(reader.mistakes, name);
  if (reader.passages.size === 0)
    throw new Refusal("There are no passages here. Start each with a line such as “$cave”.");
  return reader.passages;
}

interface Source {
  name: string;
  text: string;
}

class PassageReader {
  readonly passages = new Map<string, Passage>();
  readonly mistakes: PassageMistake[] = [];
  private readonly filesRead = new Set<string>();
  private place = { file: "", line: 0 };
  private previous?: Passage;
  private current?: Passage;
  /** A run of stray lines is one mistake, so after the first they are ignored. */
  private holds: "nothing" | "text" | "ditto" | "ignored" = "nothing";

  constructor(private readonly readBeside?: ReadBeside) {}

  /** Reads a file up to its end or its `>` line, and gives the file to carry on in. */
  read({ name, text }: Source): Source | undefined {
    this.filesRead.add(name);
    refusePastMaxLines(text);
    const lines = new Lines(text);
    while (this.mistakes.length < MAX_PASSAGE_MISTAKES && lines.advance()) {
      const { line } = lines;
      if (line === "") continue;
      this.place = { file: name, line: lines.number };
      const rest = line.slice(1).trim();
      if (line[0] === ">") return this.chain(rest.replace(/^(?:\.[\\/])+/, ""));
      if (line[0] === "$") this.start(rest);
      else if (line[0] === '"' || this.isCurlyDitto(line[0], rest)) this.share(rest);
      else this.addText(line.trimEnd());
    }
    return undefined;
  }

  /** An editor may curl a ditto's quote, but a line of speech starts with one too. */
  private isCurlyDitto(mark: string, name: string): boolean {
    return "“”".includes(mark) && this.holds === "nothing" && (name === "" || this.passages.has(name));
  }

  private start(name: string): void {
    this.previous = this.current;
    this.current = { text: "", ...this.place };
    this.holds = "nothing";
    const earlier = this.passages.get(name);
    if (name === "") this.report("This passage has no name. Write one after the $.");
    else if (!earlier) this.passages.set(name, this.current);
    else {
      const file = earlier.file === this.place.file ? "" : ` of ${earlier.file}`;
      this.report(`There is already a passage called ${quoted(name)}, on line ${earlier.line}${file}. Rename one.`);
    }
  }

  private share(name: string): void {
    const { current, holds } = this;
    const source = name === "" ? this.previous : this.passages.get(name);
    const speech = "If this line is speech, put a space before the quote.";
    if (!current) return this.report("A ditto needs a “$name” line of its own before it.");
    if (holds === "text") return this.report(`A passage cannot have both text and a ditto ("). ${speech}`);
    if (holds !== "nothing") return this.report("This passage already has a ditto. Give each its own “$name” line.");
    this.holds = source ? "ditto" : "ignored";
    if (source === current) this.report(`The passage ${quoted(name)} is a ditto of itself. Name an earlier passage.`);
    else if (source) current.text = source.text;
    else if (name === "") this.report("This ditto is in the first passage, so there is no earlier text to share.");
    else this.report(`This ditto names ${quoted(name)}, but no earlier passage has that name. ${speech}`);
  }

  private addText(line: string): void {
    if (this.holds === "ignored") return;
    if (this.current && this.holds !== "ditto") {
      this.current.text += this.holds === "text" ? `\n${line}` : line;
      this.holds = "text";
    } else if (line !== "") {
      this.holds = "ignored";
      const fault = this.current ? "is in a passage that is a ditto" : "comes before the first passage";
      this.report(`The text ${quoted(line)} ${fault}, so it could never be shown. Put a “$name” line above it.`);
    }
  }

  private chain(name: string): Source | undefined {
    try {
      if (name === "") throw new Refusal("Write the name of the next file after the >.");
      if (this.filesRead.has(name)) throw new Refusal(`${quoted(name)} has already been read: the files form a cycle.`);
      const bytes = this.readBeside?.(name);
      if (!bytes) throw new Refusal(`The next file, ${quoted(name)}, is missing. It must be beside this one.`);
      return { name, text: decodeText(bytes) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.report(error.message);
      return undefined;
    }
  }

  private report(text: string): void {
    this.mistakes.push({ ...this.place, text });
  }
}
