// Values as text. Where the published language says nothing, they look as they do in Python.
import { FUNCTION_ENTRY, Tag } from "../../assembly/processor/layout";
import { type Heap, WHOLE } from "./heap";
import { MAX_VALUE_ITEMS, MAX_VALUE_NESTING } from "./limits";
import { type Program, cardAt } from "./program";
import { Refusal } from "./refusal";

interface Source {
  heap: Heap;
  program: Program;
}

const MAX_WRITTEN_CHARACTERS = 32 * MAX_VALUE_ITEMS;
const TOO_BIG = `This value is too big to write as text. The limit is ${MAX_VALUE_ITEMS / 1e6} million items.`;
const BRIEF_CHARACTERS = 60;
const ESCAPES: Record<string, string> = { "\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\" };

/** As `Display` shows it. */
export function writtenAsText(source: Source, slot: number): string {
  if (source.heap.tag(slot) === Tag.Text) return source.heap.text(slot);
  if (source.heap.tag(slot) === Tag.List && source.heap.length(slot) > MAX_VALUE_ITEMS) throw new Refusal(TOO_BIG);
  const room = { items: MAX_VALUE_ITEMS, characters: MAX_WRITTEN_CHARACTERS };
  const text = write(source, slot, [], room);
  if (room.items < 0 || room.characters < 0) throw new Refusal(TOO_BIG);
  return text;
}

/** Short enough for a message or a debugger, with a text in quotes. */
export function briefly(source: Source, slot: number, most = BRIEF_CHARACTERS): string {
  const isText = source.heap.tag(slot) === Tag.Text;
  const text = isText
    ? source.heap
        .text(slot)
        .slice(0, most + 1)
        .replaceAll("\n", " ↵ ")
    : write(source, slot, [], { items: most, characters: most });
  const shown = text.length > most ? `${text.slice(0, most)}…` : text;
  return isText ? `“${shown}”` : shown;
}

/** @param within The collections being written, so that one which holds itself comes to an end. */
function write(source: Source, slot: number, within: number[], room: { items: number; characters: number }): string {
  const { heap, program } = source;
  const tag = heap.tag(slot);
  if (tag < Tag.List) {
    const text = writePlain(source, slot);
    room.characters -= text.length;
    return text;
  }
  if (within.includes(heap.address(slot)) || within.length > MAX_VALUE_NESTING) return "...";
  within.push(heap.address(slot));
  const part = (position: number): string => write(source, heap.item(slot, position), within, room);
  const parts: string[] = [];
  for (let position = 0; position < heap.length(slot); position += tag === Tag.Record ? 2 : 1) {
    if (heap.tag(heap.item(slot, position)) === Tag.Unset) continue;
    if (--room.items < 0 || room.characters < 0) break;
    const label =
      tag === Tag.Thing ? `${program.properties[position]}: ` : tag === Tag.Record ? `${part(position)}: ` : "";
    parts.push(label + part(tag === Tag.Record ? position + 1 : position));
  }
  within.pop();
  const [opening, closing] = tag === Tag.List ? "[]" : tag === Tag.Pair ? "()" : tag === Tag.Record ? "{}" : "<>";
  return opening + parts.join(", ") + closing;
}

function writePlain({ heap, program }: Source, slot: number): string {
  switch (heap.tag(slot)) {
    case WHOLE:
      return String(heap.exactWhole(slot));
    case Tag.Decimal:
      return writeDecimal(heap.number(slot)!);
    case Tag.Text:
      return quote(heap.text(slot));
    case Tag.Yes:
      return "yes";
    case Tag.No:
      return "no";
    case Tag.Function: {
      const entry = heap.word(heap.address(slot) + FUNCTION_ENTRY);
      return `the function “${program.functions[cardAt(program, entry)!.owner].name}”`;
    }
    default:
      return "nothing";
  }
}

function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  return mark + text.replace(/[\n\t\r\\]/g, (character) => ESCAPES[character]).replaceAll(mark, `\\${mark}`) + mark;
}

/** The shortest form that reads back as the same decimal. */
function writeDecimal(number: number): string {
  const size = Math.abs(number);
  if (size >= 1e16 || (size < 1e-4 && size > 0)) return number.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
  return Number.isInteger(number) ? `${Object.is(number, -0) ? "-" : ""}${number}.0` : String(number);
}
