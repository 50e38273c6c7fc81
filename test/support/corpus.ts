import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const CORPUS = join(import.meta.dirname, "../../../shared/corpus");

/** The corpus is other people's work and lies beside the checkout. Tests that need it are skipped without it. */
export const hasCorpus = existsSync(CORPUS);

export const corpusPath = (...parts) => join(CORPUS, ...parts);

/** The rows of a tab-separated table, keyed by its first line. None without the corpus. */
export function corpusTable(...parts) {
  if (!hasCorpus) return [];
  const [header, ...rows] = readFileSync(corpusPath(...parts), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
