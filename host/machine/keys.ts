/** The two characters of each punctuation and digit key of a US keyboard. The first is the key's name. */
const KEY_CAPS = [
  "`~",
  "1!",
  "2@",
  "3#",
  "4$",
  "5%",
  "6^",
  "7&",
  "8*",
  "9(",
  "0)",
  "-_",
  "=+",
  "[{",
  "]}",
  "\\|",
  ";:",
  "'\"",
  ",<",
  ".>",
  "/?",
];
const TYPED_KEYS: Record<string, string> = {
  "\n": "Return",
  "\r": "Return",
  " ": "Space",
  "\t": "Tab",
  "\b": "Backspace",
  "\x7f": "Delete",
  "\x1b": "Escape",
  "←": "Left",
  "→": "Right",
  "↑": "Up",
  "↓": "Down",
};

export const KEY_NAMES: readonly string[] = [
  ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  ...KEY_CAPS.map((cap) => cap[0]),
  ...new Set(Object.values(TYPED_KEYS)),
  "Home",
  "End",
  "Page up",
  "Page down",
];

/** The name of the key that types a character. An arrow stands for its arrow key. */
export function keyFor(character: string): string {
  return TYPED_KEYS[character] ?? KEY_CAPS.find((cap) => cap[1] === character)?.[0] ?? character.toUpperCase();
}
