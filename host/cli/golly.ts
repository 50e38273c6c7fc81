// Golly's command, bgolly, as a peer for the benchmarks.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Side } from "../bench/row";
import { Refusal } from "../machine/refusal";

export type Algorithm = "QuickLife" | "HashLife";

/** With less, HashLife would spend its time collecting. */
export const GOLLY_MEBIBYTES = 2000;

/** Two lines: a time and the generation reached, then a time and the population counted. */
const REPORT = /^([\d.e+-]+) [\d,]+\s+([\d.e+-]+) pop ([\d,]+)/gm;

/** The command, if it is on the PATH. */
export function findGolly(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "bgolly"), join(folder, "bgolly.exe")])
    .find(existsSync);
}

/** A file of Golly's collection, which lies beside the command in a download, and under share/ in a package. */
export function findPattern(golly: string, name: string): string | undefined {
  const folder = dirname(realpathSync(golly));
  return [folder, join(folder, "../share/golly")].map((root) => join(root, "Patterns", name)).find(existsSync);
}

/** Its time is read from its own timestamps, so starting up, reading the file and counting cells do not count against it. */
export function gollySide(golly: string, algorithm: Algorithm, file: string, generations: bigint): Side {
  const memory = algorithm === "HashLife" ? ["-M", `${GOLLY_MEBIBYTES}`] : [];
  const options = ["-a", algorithm, ...memory, "-b", "-m", `${generations}`, "-i", `${generations}`, file];
  let [seconds, population] = [0, ""];
  return {
    run() {
      const { stdout } = spawnSync(golly, options, { encoding: "utf8" });
      const [first, last] = (stdout ?? "").matchAll(REPORT);
      if (!last) throw new Refusal(`bgolly did not finish ${file}. Try it alone: bgolly ${options.join(" ")}`);
      seconds = Number(last[1]) - Number(first[2]);
      population = last[3].replaceAll(",", "");
    },
    answer: () => population,
    seconds: () => seconds,
  };
}
