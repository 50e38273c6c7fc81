import { ROWS } from "../../machine/screen/layout";
import { isForField } from "../dom";
import type { Controls } from "./controls";
import type { LineInput } from "./line-input";

const SCROLL_ROWS: Record<string, number> = { PageUp: ROWS - 2, PageDown: 2 - ROWS };

const KEY_NAMES: Record<string, string> = {
  Enter: "Return",
  Escape: "Escape",
  Space: "Space",
  Backspace: "Backspace",
  Delete: "Delete",
  Tab: "Tab",
  Left: "Left",
  Right: "Right",
  Up: "Up",
  Down: "Down",
  Home: "Home",
  End: "End",
  PageUp: "Page up",
  PageDown: "Page down",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Add: "=",
  Subtract: "-",
  Divide: "/",
  Decimal: ".",
};

/** A key's name comes from its place on the keyboard, so WASD keeps its shape in every layout. */
function keyName(code: string): string | undefined {
  const place = code.replace(/^(Key|Digit|Numpad|Arrow)/, "");
  return place.length === 1 ? place : KEY_NAMES[place];
}

function isBreak(event: KeyboardEvent, line: LineInput): boolean {
  const isC = event.key === "c" || (event.code === "KeyC" && !/^[a-z]$/i.test(event.key));
  return event.ctrlKey && !event.altKey && isC && !line.hasSelection && !getSelection()?.toString();
}

/** Return and Space work a button that has the focus. */
function isForButton({ target, key }: KeyboardEvent): boolean {
  return (key === "Enter" || key === " ") && (target as Element).matches("button, summary, a, [type=file]");
}

export function listenToKeyboard(controls: Controls, line: LineInput): void {
  addEventListener("keydown", (event) => {
    if (isForField(event) || isForButton(event) || event.defaultPrevented || event.isComposing) return;
    if (isBreak(event, line)) return controls.send({ type: "break" });
    // These are the browser's shortcuts. A Mac reports no release for a key pressed with Command.
    if (event.ctrlKey || event.metaKey || event.altKey) return controls.releaseAll();

    const key = keyName(event.code);
    // Shift+Tab always leaves, so that a game which uses Tab cannot trap the focus.
    if (key === "Tab" && (event.shiftKey || !controls.keys.some((declared) => declared.key === key))) return;
    if (event.code in SCROLL_ROWS && (controls.isScrollable || event.shiftKey)) {
      controls.send({ type: "scroll", rows: SCROLL_ROWS[event.code] });
    } else if (controls.reading === "line" && !(key === "Escape" && line.isEmpty)) {
      // With no line to clear, Escape is the program's: it may be busy with the last line, and a prompt ignores it.
      return line.edit(event);
    } else if (key) {
      controls.press(key, event.key.length === 1 ? event.key : undefined);
    } else {
      return;
    }
    event.preventDefault();
  });

  addEventListener("keyup", ({ code }) => {
    const key = keyName(code);
    if (key) controls.release(key);
  });
}
