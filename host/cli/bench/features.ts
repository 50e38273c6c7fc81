// The feature rows: those that run anywhere, and the whole command from start to exit.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { featureRows } from "../../bench/features";
import type { Bench, Contest, Row, Side } from "../../bench/row";
import { soupsOf } from "../../bench/samples";
import { PATTERN_WRITERS } from "../../formats/life/formats";
import { findGolly } from "../golly";

const STARTED_GAMES = ["snake", "life", "adventure-3"];
/** About 12 MB as RLE. */
const READ_SOUPS = 64;

export function rows(bench: Bench): Row[] {
  const golly = findGolly();
  const readRows = golly ? (["rle", "mc"] as const).map((format) => readRow(golly, format)) : [];
  return [...STARTED_GAMES.map(startRow), ...readRows, ...featureRows(bench)];
}

/** @param answer Picks what must agree from what the process printed. */
function processSide(command: string, args: string[], answer: (printed: string) => string): Side {
  let printed = "";
  return {
    run: () => void (printed = execFileSync(command, args, { input: "", encoding: "utf8", stdio: "pipe" })),
    answer: () => answer(printed),
  };
}

const russet = (args: string[], answer: (printed: string) => string): Side =>
  processSide(process.execPath, [process.argv[1], ...args], answer);

/** A process that fails throws, so having finished is all that the two can agree on. */
function startRow(game: string): Row {
  const finished = (): string => "finished";
  return {
    name: `feature/start-up/${game}`,
    baseline: "an empty Node script",
    setUp: () => ({
      ours: russet(["run", game, "--keys", ""], finished),
      baseline: processSide(process.execPath, ["--eval", ""], finished),
    }),
  };
}

function readRow(golly: string, format: "rle" | "mc"): Row {
  const setUp = (): Contest => {
    const folder = mkdtempSync(join(tmpdir(), "russet-"));
    const file = join(folder, `soups.${format}`);
    writeFileSync(file, PATTERN_WRITERS[format](soupsOf(READ_SOUPS)));
    const algorithm = format === "mc" ? "HashLife" : "QuickLife";
    return {
      ours: russet(["life", file, "--generations", "0", "--json"], (printed) => JSON.parse(printed).population),
      baseline: processSide(golly, ["-a", algorithm, "-m", "0", file], (printed) =>
        /^0: ([\d,]+)/m.exec(printed)![1].replaceAll(",", ""),
      ),
      close: () => rmSync(folder, { recursive: true }),
    };
  };
  return { name: `feature/load/${format}`, baseline: "bgolly, whole command", setUp };
}
