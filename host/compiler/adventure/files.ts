// The files that an adventure is made of. Finding them must be quick, so nothing here reads one in full.
import { resolvePath } from "../includes";

export const LIBRARY_FILE = "library/adventure/game.cards";
export const VERBS_FILE = "library/adventure/verbs.adventure";

const ROOM = /^[^\S\r\n]*room[ \t]*:[ \t]*\S/im;

/** A passage file, which starts with `$`, may have any line in its text. */
export function isAdventure(file: string, text: string): boolean {
  return /\.adventure$/i.test(file) || (!/\.cards$/i.test(file) && !/^\s*\$/.test(text) && ROOM.test(text));
}

/** An adventure's library and passage files, or the file that a passage file chains to. */
export function adventureFilesOf(file: string, text: string): string[] {
  if (isAdventure(file, text)) {
    const named = [...text.matchAll(/^[^\S\r\n]*passages[ \t]*:(.*)$/gim)];
    return [LIBRARY_FILE, VERBS_FILE, ...named.map(([, name]) => passageFile(file, name))];
  }
  const chained = /\.cards$/i.test(file) ? undefined : /^\uFEFF?>(.*)$/m.exec(text)?.[1];
  return chained ? [resolvePath(file, chained.trim())] : [];
}

/** The file that a `Passages:` line names. */
export function passageFile(adventure: string, name: string): string {
  const bare = name.replace(/\s(?:#|\/\/)\s.*$/, "").trim();
  return resolvePath(adventure, bare.replace(/^["“'‘]|["”'’]$/g, ""));
}
