import { formatMessages } from "../../compiler/messages";
import type { PatternFormats } from "../../machine/opened-file";
import type { DataKind, Program, Sources } from "../../machine/program";
import { Refusal } from "../../machine/refusal";
import type { Notice } from "../protocol";
import type { GameText } from "../workbench/protocol";
import type { Deck } from "./deck";
import type { Folder } from "./folder";
import { type Game, type GameFile, gameText, ownerOf, type Shelf, shippedOwner } from "./game";

const MENU = "menu";
/** The menu uses no Life card, so the first screen need not wait for the pattern readers. */
const NO_FORMATS = {} as PatternFormats;

/** A game, and what the compiler had to say about it. */
export interface Loaded {
  game: Game;
  warnings?: Notice;
}

/** The refusal of a game that does not compile. It carries the text, for the workbench. */
export class Mistakes extends Refusal {
  constructor(
    message: string,
    readonly game: GameText,
  ) {
    super(message);
  }
}

/** Turns sources into games, and puts them in the deck. */
export class Loader {
  /** How many loads are waiting for their turn. A long one gives way to them. */
  queued = 0;

  constructor(
    private readonly shelf: Shelf,
    private readonly deck: Deck,
  ) {}

  async shipped(name: string): Promise<Loaded> {
    const names = this.shelf.games.map((game) => game.name);
    if (!names.includes(name)) throw new Refusal(`There is no game called “${name}”. Choose from ${names.join(", ")}.`);
    const { menu } = this.shelf;
    const owner = shippedOwner(name);
    if (menu && name === MENU) return { game: { owner, isMenu: true, power: await this.powerFor(menu, NO_FORMATS) } };
    const { game } = await this.load(await this.shelf.sourcesOf!(name), { owner, isMenu: false });
    return { game };
  }

  async own(sources: Sources, beside?: Folder): Promise<Loaded> {
    return this.load(sources, { owner: await ownerOf(sources, this.shelf), isMenu: false, beside });
  }

  /** The game that takes a kind of data: the one offered, or else the running one, or else a shipped one. */
  async takerOf(kind: DataKind, offered?: Loaded): Promise<Loaded> {
    const running = this.deck.session && { game: this.deck.session.game };
    const taker = [offered, running].find((loaded) => loaded?.game.power.program.declarations.opens.includes(kind));
    if (taker) return taker;
    const shipped = this.shelf.games.find(({ opens }) => opens.includes(kind));
    if (!shipped) throw new Refusal("No game here opens this kind of file.");
    return this.shipped(shipped.name);
  }

  play({ game, warnings }: Loaded, file?: GameFile): void {
    this.deck.play({ ...game, power: { ...game.power, file } });
    if (warnings) this.deck.notify(warnings);
  }

  /** There must always be something on the screen, even when the first thing asked for fails. */
  async showMenuIfIdle(): Promise<void> {
    if (!this.deck.session && this.shelf.menu) this.play(await this.shipped(MENU));
  }

  /** Refuses a game that does not compile, with all its mistakes. */
  private async load(sources: Sources, identity: Omit<Game, "power">): Promise<Loaded> {
    const { compile } = await import("../../compiler/compile");
    const { program, messages } = compile(sources);
    const details = [formatMessages(messages, sources)];
    if (!program) throw new Mistakes(details[0], gameText(sources, identity));
    const { patternFormats } = await import("../../formats/life/formats");
    const game = { ...identity, power: await this.powerFor(program, patternFormats) };
    if (messages.length === 0) return { game };
    return { game, warnings: { severity: "warning", heading: `${sources.main} runs, but look at this.`, details } };
  }

  private async powerFor(program: Program, patternFormats: PatternFormats): Promise<Game["power"]> {
    return { firmware: await this.shelf.firmwareFor(program.declarations), program, patternFormats };
  }
}
