import type { Command } from "commander";
import { listRows, PORTABLE_SUITES, timeRow } from "../../bench/harness";
import type { Result, Suite } from "../../bench/row";
import { loadFirmware } from "../firmware";
import { harmless, printJson } from "../terminal";

/** The suites that need Node: those that start a peer, a thread or the command itself. */
const NODE_SUITES = Object.values(import.meta.glob<Suite>("../bench/*.ts", { import: "rows", eager: true }));

interface Options {
  json?: boolean;
  full?: boolean;
}

export function define(russet: Command): void {
  russet
    .command("bench")
    .description("time the kernels and features beside their baselines and the peers that are installed")
    .argument("[name...]", "run only the rows whose names start with this, such as life/ or fill/")
    .option("--json", "print the results as one list")
    .option("--full", "add the long rows, and time every row for longer")
    .action(runBenchmarks);
}

async function runBenchmarks(prefixes: string[], { json, full = false }: Options, command: Command): Promise<void> {
  const bench = { firmware: loadFirmware(), full };
  const suites = [...PORTABLE_SUITES, ...NODE_SUITES];
  const rows = listRows(bench, prefixes, suites);
  const unknown = prefixes.find((prefix) => !rows.some((row) => row.name.startsWith(prefix)));
  if (unknown !== undefined) {
    const names = listRows(bench, [], suites).map((row) => `  ${row.name}`);
    command.error(harmless(`No benchmark starts with “${unknown}”. These can run here:\n${names.join("\n")}`));
  }

  const nameWidth = Math.max(...rows.map((row) => row.name.length));
  const printLine = (name: string, figures: string[], baseline: string): void => {
    if (!json)
      console.log(`${name.padEnd(nameWidth)}${figures.map((text) => text.padStart(11)).join("")}  ${baseline}`);
  };
  printLine("", ["Russet", "baseline", "ratio"], "against");
  const results: Result[] = [];
  for (const row of rows) {
    const result = await timeRow(row, full);
    results.push(result);
    const { seconds, baselineSeconds, ratio } = result;
    printLine(row.name, [duration(seconds), duration(baselineSeconds), `${ratio.toFixed(2)}×`], row.baseline);
  }
  if (json) printJson(results);
}

function duration(seconds: number): string {
  return seconds >= 0.9995 ? `${seconds.toFixed(2)} s ` : `${(seconds * 1000).toPrecision(3)} ms`;
}
