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

const STARTED_GAMES = ["browse", "snake", "adventure-1"];
/** About 12 MB as RLE. */
const READ_SOUPS = 64;

export function rows(bench: Bench): Row[] {
  const golly = findGolly();
  const readRows = golly ? (["rle", "mc"] as const).map((format) => readRow(golly, format)) : [];
  return [
    ...STARTED_GAMES.map((game) => commandRow(`start-up/${game}`, () => ["run", game, "--keys", ""])),
    commandRow("export", (folder) => ["export", "life", "--out", join(folder, "life.html")]),
    ...readRows,
    ...featureRows(bench),
  ];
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
function commandRow(name: string, args: (folder: string) => string[]): Row {
  const finished = (): string => "finished";
  const setUp = (): Contest =>
    inScratchFolder((folder) => ({
      ours: russet(args(folder), finished),
      baseline: processSide(process.execPath, ["--eval", ""], finished),
    }));
  return { name: `feature/${name}`, baseline: "an empty Node script", setUp };
}

function readRow(golly: string, format: "rle" | "mc"): Row {
  const setUp = (): Contest =>
    inScratchFolder((folder) => {
      const file = join(folder, `soups.${format}`);
      writeFileSync(file, PATTERN_WRITERS[format](soupsOf(READ_SOUPS)));
      const options = ["-a", format === "mc" ? "HashLife" : "QuickLife", "-m", "0", file];
      return {
        ours: russet(["life", file, "--generations", "0", "--json"], (printed) => JSON.parse(printed).population),
        baseline: processSide(golly, options, (printed) => /^0: ([\d,]+)/m.exec(printed)![1].replaceAll(",", "")),
      };
    });
  return { name: `feature/load/${format}`, baseline: "bgolly, whole command", setUp };
}

function inScratchFolder(setUp: (folder: string) => Contest): Contest {
  const folder = mkdtempSync(join(tmpdir(), "russet-"));
  return { ...setUp(folder), close: () => rmSync(folder, { recursive: true }) };
}
