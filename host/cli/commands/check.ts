import type { Command } from "commander";
import { basename } from "node:path";
import { type Data, identify, KIND_NAMES } from "../../formats/open";
import { populationOf } from "../../machine/life/cells";
import { ruleText } from "../../machine/life/rule-text";
import { Refusal } from "../../machine/refusal";
import { grouped } from "../../machine/text";
import { readerBeside } from "../beside";
import { naming, readFile } from "../files";
import { harmless, printJson } from "../terminal";

/** What a sound file is. */
interface Report {
  summary: string;
  /** What `--json` prints. */
  facts: { kind: string } & Record<string, unknown>;
  warnings?: string[];
}

export function define(russet: Command): void {
  russet
    .command("check")
    .description("Say what a file is, or everything that is wrong with it.")
    .argument("<file...>", "programs, saves, Life patterns, Sokoban collections, Minesweeper boards or passages")
    .option("--json", "print an object for one file, or a list for several")
    .action(async (paths: string[], { json = false }: { json?: boolean }) => {
      const results = [];
      for (const path of paths) results.push(await check(path, json));
      if (json)
        printJson(paths.length === 1 ? results[0] : results.map((facts, at) => ({ file: paths[at], ...facts })));
    });
}

/** One bad file does not stop the others from being checked. */
async function check(path: string, isQuiet: boolean): Promise<object> {
  try {
    const { summary, facts, warnings = [] } = await reportOn(path);
    if (!isQuiet) console.log(harmless(`${path}: ${summary}`));
    if (warnings.length > 0) console.error(harmless(warnings.join("\n")));
    return facts;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(harmless(error.message));
    process.exitCode = 1;
    return { error: error.message };
  }
}

async function reportOn(path: string): Promise<Report> {
  const bytes = readFile(path);
  const file = naming(path, () => identify(basename(path), bytes));
  if ("read" in file) return naming(path, () => reportOnData(path, file.read(readerBeside(path))));
  if (file.kind === "unknown") throw new Refusal(`${path}: ${file.reason}`);
  if (file.kind === "board") return { summary: KIND_NAMES.board, facts: { kind: "board" } };
  return reportOnGame(path, file.kind);
}

/** A save carries its game's text, so it is compiled too. The compiler is loaded only now: data files do without it. */
async function reportOnGame(path: string, kind: "cards" | "adventure" | "save"): Promise<Report> {
  const [{ findGame }, { compileQuickly }, { formatMessages }] = await Promise.all([
    import("../game"),
    import("../compiling"),
    import("../../compiler/messages"),
  ]);
  const { sources } = await findGame(path);
  const { program, messages } = compileQuickly(sources);
  if (!program) throw new Refusal(formatMessages(messages, sources));
  const { title } = program.declarations;
  return {
    summary: `${KIND_NAMES[kind]}, “${title}”${messages.length > 0 ? `, with ${counted(messages.length, "warning")}` : ""}`,
    facts: { kind, title, warnings: messages.map(({ file, line, text }) => `${file}, line ${line}: ${text}`) },
    warnings: messages.length > 0 ? [formatMessages(messages, sources)] : [],
  };
}

function counted(count: number | bigint, thing: string): string {
  return `${grouped(count)} ${thing}${Number(count) === 1 ? "" : "s"}`;
}

function reportOnData(path: string, data: Data): Report {
  const { kind } = data;
  switch (kind) {
    case "life": {
      const [rule, population] = [ruleText(data.pattern), populationOf(data.pattern.cells)];
      return {
        summary: `a Life pattern of ${counted(population, "cell")}, rule ${rule}`,
        facts: { kind, rule, population: String(population), generation: String(data.pattern.generation) },
      };
    }
    case "sokoban": {
      const { title, skipped } = data.collection;
      const levels = data.collection.levels.map(({ rows: _rows, solution: _solution, ...level }) => level);
      return {
        summary: `a Sokoban collection of ${counted(levels.length, "level")}${title && `, “${title}”`}`,
        facts: { kind, title, levels, skipped },
        warnings: skipped.map((reason) => `${path}: ${reason}`),
      };
    }
    case "minesweeper": {
      const { width, height, mines } = data.layout;
      return {
        summary: `a Minesweeper board of ${width} × ${height} with ${counted(mines.length, "mine")}`,
        facts: { kind, width, height, mines: mines.length },
      };
    }
    case "passages":
      return { summary: counted(data.passages.size, "passage"), facts: { kind, passages: [...data.passages.keys()] } };
  }
}
