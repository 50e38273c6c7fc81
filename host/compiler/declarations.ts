import { MAX_ARENA_MEBIBYTES } from "../machine/chip";
import { KEY_NAMES } from "../machine/keys";
import type { DataKind, Declarations } from "../machine/program";
import type { Value } from "../machine/value";
import { Report, didYouMean } from "./messages";
import { type Line, readOutline } from "./outline";

export const DECLARATION = /^(title|about|key|setting|opens|memory|menu)\s*:\s*(.*)$/i;
const KEY = /^(.+?)\s+[·•|-]\s+(.+)$/;
const SETTING = /^(.+?)\s*\(\s*default\s*:\s*(.*?)\s*\)$/i;
const MEMORY = /^(\d+)\s*(?:megabytes?|mebibytes?|mi?b)$/i;
const FILE_KINDS: Record<string, DataKind> = {
  "life patterns": "life",
  "sokoban levels": "sokoban",
  "minesweeper boards": "minesweeper",
  "passage files": "passages",
};

/** Each takes what follows the colon, and returns what is wrong with it. */
const READERS: Record<string, (declarations: Declarations, text: string) => string | void> = {
  title(declarations, text) {
    declarations.title = text;
  },
  about(declarations, text) {
    declarations.about = `${declarations.about} ${text}`.trim();
  },
  key(declarations, text) {
    const [, typed, does] = KEY.exec(text) ?? [];
    if (!typed) return "Give the key and what it does, like `Key: Space - jump`.";
    const names = ["Arrows", ...KEY_NAMES];
    const key = names.find((name) => name.toLowerCase() === typed.toLowerCase());
    if (!key) return `There is no key called \`${typed}\`.${didYouMean(typed, names)}`;
    declarations.keys.push({ key, does });
  },
  setting(declarations, text) {
    const [, name, initial] = SETTING.exec(text) ?? [];
    if (!name) return "Give the setting's name and first value, like `Setting: level (default: 1)`.";
    declarations.settings.push({ name: name.toLowerCase(), initial: readSettingValue(initial) });
  },
  opens(declarations, text) {
    const kind = Object.entries(FILE_KINDS).find(([words]) => words === text.toLowerCase());
    if (!kind) return `A game can open: ${Object.keys(FILE_KINDS).join(", ")}.`;
    declarations.opens.push(kind[1]);
  },
  memory(declarations, text) {
    const mebibytes = Number(MEMORY.exec(text)?.[1]);
    if (!(mebibytes <= MAX_ARENA_MEBIBYTES))
      return `Ask for memory like \`Memory: 64 megabytes\`, up to ${MAX_ARENA_MEBIBYTES}.`;
    declarations.arenaMebibytes = mebibytes;
  },
  menu(declarations, text) {
    if (!/^\d+$/.test(text)) return "Give the game's place in the menu as a number, like `Menu: 3`.";
    declarations.menuPlace = Number(text);
  },
};

function readSettingValue(text: string): Value {
  if (/^(yes|no)$/i.test(text)) return text.toLowerCase() === "yes";
  if (/^[-−]?\d+(\.\d+)?$/.test(text)) return Number(text.replace("−", "-"));
  return text.replace(/^[“"](.*)[”"]$/, "$1");
}

/** Reads the declarations among a file's top-level lines, and returns the other lines too. */
export function takeDeclarations(
  file: string,
  outline: Line[],
  report: Report,
): { declarations: Declarations; rest: Line[] } {
  const title = file.replace(/^.*\/|\.[^.]*$/g, "");
  const declarations: Declarations = { title, about: "", keys: [], settings: [], opens: [], arenaMebibytes: 0 };
  const rest = outline.filter((line) => {
    const [, kind, text] = DECLARATION.exec(line.text) ?? [];
    if (!kind || line.children.length > 0) return true;
    const problem = READERS[kind.toLowerCase()](declarations, text);
    // With a full stop it is a remark that only looks like a declaration.
    if (problem && !text.endsWith(".")) report.error(line, problem);
    return false;
  });
  return { declarations, rest };
}

/** What a game says about itself, without the cost of compiling it. */
export function readDeclarations(file: string, text: string): Declarations {
  const declaring = text.split("\n").filter((line) => DECLARATION.test(line.trimEnd()));
  const unheard = new Report();
  return takeDeclarations(file, readOutline(file, declaring.join("\n"), unheard), unheard).declarations;
}
