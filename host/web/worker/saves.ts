// Saves and shared games, in the machine's worker. This is loaded only when one is first wanted.
import * as v from "valibot";
import { type Cartridge, openData } from "../../formats/cartridge";
import { kitFor } from "../../formats/kits";
import { readLink } from "../../formats/link";
import { checked, refuseOtherVersions } from "../../formats/packed";
import { SAVE, type Save, writeSave } from "../../formats/save";
import { readGame } from "../../formats/shared-game";
import { formatFault } from "../../machine/faults";
import { Refusal } from "../../machine/refusal";
import { fileNameFor } from "../keeping/file-name";
import type { SaveRequest } from "../keeping/protocol";
import type { PageLink } from "../protocol";
import type { GameText } from "../workbench/protocol";
import type { Deck } from "./deck";
import { Folder } from "./folder";
import { type Game, shippedNameOf } from "./game";
import type { Loader } from "./loader";
import { deleteSave, gameOf, getSave, listSaves, putSave, STORED_SAVE_VERSION } from "./save-store";
import type { Session } from "./session";
import { STORAGE_WARNING } from "./storage";

const SLICE_MS = 50;
/** A save that takes longer than this says so. */
const PATIENCE_MS = 700;
/** A program that gets no further through its log for this long is taken to be in an endless loop. */
const MAX_STALL_SECONDS = 20;

export class Saves {
  constructor(
    private readonly link: PageLink,
    private readonly deck: Deck,
    private readonly loader: Loader,
  ) {}

  async playShared(packed: string | Uint8Array): Promise<void> {
    this.deck.play(await this.gameFrom(typeof packed === "string" ? readLink(packed) : readGame(packed)));
  }

  async share(draft?: GameText): Promise<void> {
    const session = this.deck.session!;
    const cartridge = draft
      ? { sources: draft.sources, boards: draft.boards, settings: {}, data: [] }
      : gameOf(session);
    const { program } = (draft ? await this.gameFrom(cartridge) : session.game).power;
    this.link.send({
      type: "shareable",
      shareable: { cartridge, title: program.declarations.title, kit: kitFor(program) },
    });
  }

  async load(id: string, isWatched: boolean): Promise<void> {
    const { save, owner } = await fetchSave(id);
    // The shipped game may have changed since, so whether this is still that game is decided afresh.
    await this.open(save, isWatched, shippedNameOf(owner) ? undefined : owner);
  }

  /** Plays a save to its end on a machine of its own, which then takes the running game's place. */
  async open(save: Save, isWatched = false, owner?: string[]): Promise<void> {
    const game = await this.gameFrom(save);
    const session = this.deck.powerOn({ ...game, owner: owner ?? game.owner }, save);
    if (!(await this.playOut(session))) return;
    session.wind(isWatched ? "watching" : "hold");
    this.deck.switchTo(session);
  }

  /** Always answers with the list as it then stands. */
  async serve(request: SaveRequest): Promise<void> {
    const news = await this.carryOut(request).catch((error) =>
      error instanceof Refusal ? error.message : `${STORAGE_WARNING.heading} Download a save instead.`,
    );
    this.link.send({ type: "saves", news, saves: await listSaves(this.deck.bookmark.scope).catch(() => []) });
  }

  private async carryOut(request: SaveRequest): Promise<string> {
    const session = this.deck.session!;
    switch (request.does) {
      case "list":
        return "";
      case "keep": {
        // A slot is never written over, whatever its name, so no tab can take another's.
        const id = crypto.getRandomValues(new BigUint64Array(2)).join("-");
        await putSave({ id, scope: this.deck.bookmark.scope, name: request.name }, session);
        return `Saved as “${request.name}”.`;
      }
      case "delete":
        await deleteSave(request.id);
        return "Deleted.";
      case "download": {
        const { save, title } = request.id ? await fetchSave(request.id) : saveOfSession(session);
        const name = fileNameFor(title, "save");
        this.link.send({ type: "download", name, bytes: writeSave(save) });
        return `Downloaded ${name}.`;
      }
    }
  }

  private async gameFrom({ sources, settings, data, boards }: Cartridge): Promise<Game> {
    const { game } = await this.loader.own(sources, Folder.ofTexts(boards ?? []));
    const file = openData(data);
    return { ...game, power: { ...game.power, settings, file: file && { ...file, data } } };
  }

  /** Returns false if the player asked for something else meanwhile. */
  private async playOut(session: Session): Promise<boolean> {
    const { machine } = session;
    let [progress, progressAt, noticeAt] = ["", performance.now(), performance.now() + PATIENCE_MS];
    while (!session.catchUp(performance.now() + SLICE_MS)) {
      const [now, position] = [performance.now(), `${machine.frames} ${machine.reads}`];
      if (position !== progress) [progress, progressAt] = [position, now];
      // What a program does after its log has ended is its own affair, and Break can stop it.
      if (!machine.isBehindLog && now > progressAt + PATIENCE_MS) break;
      if (now > progressAt + 1000 * MAX_STALL_SECONDS)
        throw new Refusal("This save's program never gets to the point that was saved.");
      if (now > noticeAt) {
        noticeAt = Infinity;
        this.deck.notify({ severity: "warning", heading: "Playing the save back…", details: ["Menu gives it up."] });
      }
      await new Promise((resolve) => setTimeout(resolve));
      if (this.loader.queued > 0) return false;
    }
    if (!machine.isBehindLog) return true;
    const fault = session.stop.kind === "fault" ? `\n${formatFault(session.stop.fault)}` : "";
    throw new Refusal(`This save does not play back: its program stops before the point that was saved.${fault}`);
  }
}

function saveOfSession(session: Session): { save: Save; title: string } {
  const { logSoFar, program } = session.machine;
  return { save: { ...gameOf(session), log: logSoFar }, title: program.declarations.title };
}

const STORED = v.object({
  owner: v.array(v.string()),
  data: v.array(v.object({ name: v.string(), bytes: v.instance(Uint8Array) })),
  log: v.pipe(v.string(), v.parseJson()),
});

async function fetchSave(id: string): Promise<{ save: Save; owner: string[]; title: string }> {
  const [summary, game, storedLog] = await getSave(id);
  if (!summary) throw new Refusal("This save has been deleted.");
  refuseOtherVersions(summary.version, { ...SAVE, version: STORED_SAVE_VERSION });
  const { owner, data, log } = checked(STORED, { ...game, log: storedLog }, SAVE);
  return {
    save: { ...checked(SAVE.schema, { ...game, log }, SAVE), data },
    owner,
    title: summary.name ?? summary.title,
  };
}
