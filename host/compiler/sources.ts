import type { Sources } from "../machine/program";
import { Report, splitLines } from "./messages";
import { type Line, readOutline } from "./outline";
import { shippedText } from "./shipped";

const LIBRARY = "library/";
const MAX_FILES = 1000;

/** What an `Include “name”` card names. */
export function includedName({ tokens }: Line): string | undefined {
  return tokens.length === 2 && tokens[0].fixed === "include" && tokens[1].kind === "text" ? tokens[1].text : undefined;
}

/** An included file's name among the sources. It starts with `../` or `/` if it lies outside the game's folder. */
export function resolveInclude(includer: string, name: string): string {
  const typed = name.replaceAll("\\", "/").replace(/(?<!\.[a-z]{1,9})$/i, ".cards");
  if (typed.startsWith("/") || typed.includes(":")) return `/${typed}`;
  const steps = typed.startsWith(LIBRARY) ? [] : includer.split("/").slice(0, -1);
  for (const step of typed.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return steps.join("/");
}

export function isOutsideFolder(file: string): boolean {
  return file.startsWith("/") || file.startsWith("../");
}

/**
 * A game with every file that it includes. Files that cannot be found are left out, for the compiler to report.
 * @param readBeside Reads a file of the game's own folder. Its `library/` comes before the shipped one.
 */
export function gatherSources(
  main: string,
  text: string,
  readBeside: (file: string) => string | undefined = () => undefined,
): Sources {
  const files = new Map([[main, text]]);
  for (const [file, content] of files) {
    for (const included of includesOf(file, content)) {
      if (files.has(included) || isOutsideFolder(included) || files.size >= MAX_FILES) continue;
      const found = readBeside(included) ?? (included.startsWith(LIBRARY) ? shippedText(included) : undefined);
      if (found !== undefined) files.set(included, found);
    }
  }
  return { main, files: Object.fromEntries(files) };
}

/** The files that a file includes. */
export function includesOf(file: string, text: string): string[] {
  const likely = splitLines(text).filter((line) => /^[\s\d.:]*include\b/i.test(line));
  const names = likely.flatMap((line) => readOutline(file, line, new Report())).map(includedName);
  return names.flatMap((name) => (name === undefined ? [] : resolveInclude(file, name)));
}

/** The sources of a game in `roms/`. */
export function shippedSources(file: string): Sources {
  return gatherSources(file, shippedText(file)!, shippedText);
}
