// Slots and resume points. Each is three entries, so that listing them reads no game and a move rewrites only its log.
import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import type { Save } from "../../formats/save";
import type { InputLog } from "../../machine/input-log";
import type { SaveSummary } from "../keeping/protocol";
import { boardsOf } from "./game";
import type { Session } from "./session";

export const STORED_SAVE_VERSION = 1;
const PARTS = ["summary", "game", "log"];
const store = createStore("russet-saves", "saves");

export type StoredGame = Omit<Save, "log"> & { owner: string[] };

/** All of a session's save but its log. */
export function gameOf({ game, machine }: Session): Omit<Save, "log"> {
  const { program, settings = {}, file } = game.power;
  const { sources } = program;
  return {
    sources,
    settings,
    data: file?.data ?? [],
    boards: boardsOf(sources, game.beside),
    arenaMebibytes: machine.chip.arenaMebibytes,
  };
}

/** A beginning may hold a whole Life universe, which is slow to write out and the same from one move to the next. */
let lastBeginning: { of: InputLog["beginning"]; plain: InputLog["beginning"] } | undefined;

function logText(log: InputLog): string {
  if (lastBeginning?.of !== log.beginning)
    lastBeginning = { of: log.beginning, plain: JSON.parse(JSON.stringify(log.beginning)) };
  return JSON.stringify({ ...log, beginning: lastBeginning.plain });
}

/** Keeps a session as it stands. @param hasGame Whether its game is already stored under this id. */
export async function putSave(
  about: Pick<SaveSummary, "id" | "scope" | "name">,
  session: Session,
  hasGame = false,
): Promise<void> {
  const { id } = about;
  const { title } = session.machine.program.declarations;
  const summary: SaveSummary = { ...about, version: STORED_SAVE_VERSION, title, savedAt: Date.now() };
  const log = logText(session.machine.logSoFar);
  await store("readwrite", (saves) => {
    saves.put(summary, ["summary", id]);
    if (!hasGame) saves.put({ ...gameOf(session), owner: session.game.owner } satisfies StoredGame, ["game", id]);
    saves.put(log, ["log", id]);
    // Committed at once, it outlives a reload that comes before this worker hears back.
    saves.transaction.commit();
    return promisifyRequest(saves.transaction);
  });
}

/** Nothing in it has been checked. */
export function getSave(id: string): Promise<[summary?: SaveSummary, game?: StoredGame, log?: string]> {
  return getMany(
    PARTS.map((part) => [part, id]),
    store,
  ) as ReturnType<typeof getSave>;
}

/** The newest first. */
export async function listSaves(scope: string): Promise<SaveSummary[]> {
  // A list sorts after every id.
  const range = IDBKeyRange.bound(["summary"], ["summary", []]);
  const all: SaveSummary[] = await store("readonly", (saves) => promisifyRequest(saves.getAll(range)));
  return all.filter((summary) => summary.scope === scope).sort((a, b) => b.savedAt - a.savedAt);
}

export function deleteSave(id: string): Promise<void> {
  return delMany(
    PARTS.map((part) => [part, id]),
    store,
  );
}
