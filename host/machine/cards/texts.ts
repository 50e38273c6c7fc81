import { Tag } from "../../../assembly/processor/layout";
import { Op } from "../../../assembly/processor/opcodes";
import { type DeviceCard, operand, published } from "../card";
import { refuse } from "../card-inputs";
import { OUT_OF_MEMORY } from "../heap";
import type { Machine } from "../machine";
import { Refusal } from "../refusal";
import { writtenAsText } from "../written";

export const WRITTEN_AS_TEXT = "[value] written as text";

/** No longer text would fit the heap, so none is built. */
const MAX_TEXT_CHARACTERS = 30_000_000;
const LAST_CODE = 0x10ffff;

function checkLength(characters: number): void {
  if (characters > MAX_TEXT_CHARACTERS) throw new Refusal(OUT_OF_MEMORY);
}

function join(parts: string[], separator: string): string {
  checkLength(parts.reduce((total, part) => total + part.length + separator.length, 0));
  return parts.join(separator);
}

function joinItems(machine: Machine, list: number, separator: string): string {
  const { heap } = machine;
  if (heap.tag(list) !== Tag.List && heap.tag(list) !== Tag.Pair) refuse(machine, list, "a list");
  let total = 0;
  const parts = heap.items(list).map((item) => {
    const part = writtenAsText(machine, item);
    checkLength((total += part.length));
    return part;
  });
  return join(parts, separator);
}

const split = (text: string, separator: string): string[] => (separator === "" ? [...text] : text.split(separator));

function padding(text: string, width: number): string {
  checkLength(width);
  return " ".repeat(Math.max(width - [...text].length, 0));
}

function characterWithCode(_: Machine, code: number): string {
  if (code < 0 || code > LAST_CODE) throw new Refusal(`No character has the code ${code}.`);
  return String.fromCodePoint(code);
}

export const TEXT_CARDS: DeviceCard[] = [
  { ...published(operand(WRITTEN_AS_TEXT, ["shown"], (_, text) => text)), shortcut: Op.WriteAsText },
  {
    ...published(operand("[text], with surrounding spaces removed", ["text"], (_, text) => text.trim())),
    shortcut: Op.Trim,
  },
  {
    ...published(operand("[text], converted to uppercase", ["text"], (_, text) => text.toUpperCase())),
    shortcut: Op.Uppercase,
  },
  operand("[text], converted to lowercase", ["text"], (_, text) => text.toLowerCase()),
  operand("[text] starts with [start]", ["text", "text"], (_, text, start) => text.startsWith(start)),
  operand("[text] ends with [end]", ["text", "text"], (_, text, end) => text.endsWith(end)),
  operand("[text] split at [separator]", ["text", "text"], (_, text, separator) => split(text, separator)),
  operand("[list] joined with [separator]", ["slot", "text"], joinItems),
  operand("[text] with [old] replaced by [new]", ["text", "text", "text"], (_, text, old, fresh) =>
    join(split(text, old), fresh),
  ),
  operand("[value] padded on the left to [width]", ["shown", "whole"], (_, text, width) => padding(text, width) + text),
  operand(
    "[value] padded on the right to [width]",
    ["shown", "whole"],
    (_, text, width) => text + padding(text, width),
  ),
  operand("the words of [text]", ["text"], (_, text) => text.match(/\S+/g) ?? []),
  operand("the code of [character]", ["text"], (_, text) => text.codePointAt(0) ?? 0),
  operand("the character with code [code]", ["whole"], characterWithCode),
];
