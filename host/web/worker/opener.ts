import { MEBIBYTE } from "../../../assembly/memory-map";
import { LIBRARY } from "../../compiler/includes";
import { gatherSources, includesOf } from "../../compiler/sources";
import { gatherData } from "../../formats/cartridge";
import { decodeText, type Identified, identify, isKnownText, toOpenedFile } from "../../formats/open";
import { readSave } from "../../formats/save";
import { MAX_FILE_MEBIBYTES } from "../../machine/limits";
import { Refusal } from "../../machine/refusal";
import type { NamedBytes, PageLink } from "../protocol";
import type { Deck } from "./deck";
import { Folder, plainName } from "./folder";
import type { Loaded, Loader } from "./loader";
import type { Saves } from "./saves";

type Opened = NamedBytes & { is: Identified };

const isProgram = ({ is }: Opened): boolean => is.kind === "cards" || is.kind === "adventure";
const isData = ({ is }: Opened): boolean => "read" in is;

/** Decides what to do with files that the player opens, drops or pastes. */
export class Opener {
  /** Files that could not be started for want of another. */
  private incomplete?: { files: Opened[]; needs: string; refusal: unknown };
  /** Boards that were opened before their program. */
  private readonly boards: Opened[] = [];

  constructor(
    private readonly link: PageLink,
    private readonly deck: Deck,
    private readonly loader: Loader,
    private readonly saves: () => Promise<Saves>,
  ) {}

  async open(chosen: (File | NamedBytes)[], game?: string): Promise<void> {
    const files = await Promise.all(chosen.map(read));
    for (const { name, is } of files)
      if (is.kind === "save") return (await this.saves()).open(naming(name, () => readSave(is.bytes)));
    const { incomplete } = this;
    const needs = incomplete?.needs ?? this.deck.session?.wantedFile;
    const needed = needs === undefined ? undefined : standIn(files, needs);
    if (!needed) return this.start(files, game);
    this.incomplete = undefined;
    this.link.send({ type: "need file" });
    if (incomplete) return this.start([...incomplete.files, ...files, needed]);
    for (const file of [...files, needed]) this.deck.session!.game.beside?.add(file);
    this.deck.session!.outside.deliver(decodeText(needed.bytes));
  }

  async paste(text: string): Promise<void> {
    if (isKnownText(text)) await this.open([{ name: "Pasted text", bytes: new TextEncoder().encode(text) }]);
    else this.link.send({ type: "not a file", text });
  }

  goWithoutFile(): void {
    const { incomplete } = this;
    this.incomplete = undefined;
    if (incomplete) throw incomplete.refusal;
    this.deck.session?.outside.deliver(null);
  }

  private async start(files: Opened[], game?: string): Promise<void> {
    this.incomplete = undefined;
    const folder = new Folder([...this.boards, ...files]);
    try {
      await this.startIn(folder, files, game);
    } catch (refusal) {
      const needs = [...folder.missing].find((name) => !name.startsWith(LIBRARY));
      if (needs === undefined) throw refusal;
      this.incomplete = { files, needs, refusal };
      await this.loader.showMenuIfIdle();
      this.link.send({ type: "need file", name: needs });
    }
  }

  private async startIn(folder: Folder, files: Opened[], game?: string): Promise<void> {
    const main = firstUnnamed(files.filter(isProgram), ({ name, bytes }) => includesOf(name, decodeText(bytes)));
    let offered: Loaded | undefined = game === undefined ? undefined : await this.loader.shipped(game);
    if (main) {
      const sources = gatherSources(main.name, decodeText(main.bytes), (name) => folder.text(name));
      offered = await this.loader.own(sources, folder);
    }
    // Beside a program, a file is its data only if the program says that it opens that kind.
    const opens: string[] | undefined = main && offered!.game.power.program.declarations.opens;
    const data = firstUnnamed(
      files.filter((file) => isData(file) && (opens?.includes(file.is.kind) ?? true)),
      chainedFiles,
    );
    if (data && "read" in data.is) {
      const { name, bytes, is } = data;
      const gathered = naming(name, () =>
        gatherData(
          { name, bytes },
          (other) => folder.bytes(other),
          (readBeside) => toOpenedFile(name, is.read(readBeside)),
        ),
      );
      const file = { ...gathered.file, data: gathered.data };
      return this.loader.play(await this.loader.takerOf(is.kind, offered), file);
    }
    if (main) return this.loader.play(offered!);
    this.boards.push(...files.filter(({ is }) => is.kind === "board"));
    throw new Refusal(files.map(({ name, is }) => `${name}: ${whyNot(is)}`).join("\n"));
  }
}

function whyNot(file: Identified): string {
  return file.kind === "unknown" ? file.reason : "This is a board for a card program. Now open the program.";
}

async function read(file: File | NamedBytes): Promise<Opened> {
  const { name } = file;
  // One byte past the limit is enough to have the file refused.
  const bytes = !(file instanceof File)
    ? file.bytes
    : new Uint8Array(await file.slice(0, MAX_FILE_MEBIBYTES * MEBIBYTE + 1).arrayBuffer());
  return { name, bytes, is: naming(name, () => identify(name, bytes)) };
}

function naming<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.about(name)) : error;
  }
}

/** The file that was asked for: one of its name, or a lone file that is nothing by itself. */
function standIn(files: Opened[], name: string): Opened | undefined {
  const isLoose = files.length === 1 && !isProgram(files[0]) && !isData(files[0]);
  const file = isLoose ? files[0] : files.find((other) => plainName(other.name) === plainName(name));
  return file && { ...file, name };
}

/** The first file that none of the others leads to. */
function firstUnnamed(files: Opened[], namesIn: (file: Opened) => string[]): Opened | undefined {
  const named = new Set(files.length > 1 ? files.flatMap(namesIn).map(plainName) : []);
  return files.find(({ name }) => !named.has(plainName(name))) ?? files[0];
}

function chainedFiles({ name, is, bytes }: Opened): string[] {
  return is.kind === "passages" ? includesOf(name, decodeText(bytes)) : [];
}
