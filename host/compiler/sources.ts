import type { Sources } from "../machine/program";
import { splitLines } from "../machine/text";
import { adventureFilesOf } from "./adventure/files";
import { LIBRARY, includedName, isOutsideFolder, resolveInclude } from "./includes";
import { MAX_FILES, MAX_SOURCE_CHARACTERS } from "./limits";
import { Report } from "./messages";
import { readOutline } from "./outline";
import { shippedText } from "./shipped";

/**
 * A game with every file that it includes. Files that cannot be found are left out, for the compiler to report.
 * It stops just past a limit, which the compiler reports too.
 * @param readBeside Reads a file of the game's own folder. Its `library/` comes before the shipped one.
 */
export function gatherSources(
  main: string,
  text: string,
  readBeside: (file: string) => string | undefined = () => undefined,
): Sources {
  const files = new Map([[main, text]]);
  let characters = text.length;
  for (const [file, content] of files) {
    if (characters > MAX_SOURCE_CHARACTERS) break;
    for (const included of includesOf(file, content)) {
      if (characters > MAX_SOURCE_CHARACTERS || files.size > MAX_FILES) break;
      if (files.has(included) || isOutsideFolder(included)) continue;
      const found = readBeside(included) ?? (included.startsWith(LIBRARY) ? shippedText(included) : undefined);
      if (found !== undefined) files.set(included, found);
      characters += found?.length ?? 0;
    }
  }
  return { main, files: Object.fromEntries(files) };
}

/** The files that a file includes or otherwise needs. */
export function includesOf(file: string, text: string): string[] {
  const lines = /include/i.test(text) ? splitLines(text) : [];
  const likely = lines.filter((line) => /^[\s\d.:]*include\b/i.test(line));
  const names = likely.flatMap((line) => readOutline(file, line, new Report())).map(includedName);
  const included = names.flatMap((name) => (name === undefined ? [] : resolveInclude(file, name)));
  return [...included, ...adventureFilesOf(file, text)];
}

/** The sources of a game in `roms/`. */
export function shippedSources(file: string): Sources {
  return gatherSources(file, shippedText(file)!, shippedText);
}
