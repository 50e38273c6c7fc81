import { HEAP } from "../../assembly/memory-map";
import {
  BODY,
  CHARACTER_TEXTS,
  CHARACTER_TEXT_SIZE,
  CONTENTS,
  HANDLE_SIZE,
  LENGTH,
  SLOT,
  SMALL_RECORD,
  TEXT_BYTES,
  Tag,
  WORD,
} from "../../assembly/processor/layout";
import type { Chip } from "./chip";
import { LARGEST_WHOLE, MAX_VALUE_ITEMS, MAX_VALUE_NESTING } from "./limits";
import { Refusal } from "./refusal";
import { type Value, decimal, whole } from "./value";

/** What `tag` gives for a whole number, which has none. */
export const WHOLE = 0;
export const OUT_OF_MEMORY = "The machine's memory is full. Is a list or a text growing for ever?";

/** A handle, its body's header, and rounding up. */
const OBJECT_SIZE = HANDLE_SIZE + 2 * CONTENTS;
/** A generous bound on what a record's index needs for a key, besides the key's bytes. */
const INDEX_SIZE_PER_KEY = 128;
const MOST_BYTES_PER_UNIT = 3;
const WORD_RANGE = 2 ** 32;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
/** Browsers will not encode straight into a shared memory. */
const shortText = new Uint8Array(4096);

/** The host's view of the processor's values. A slot is the address of one, and is good until the next `put`. */
export class Heap {
  private readonly words: Uint32Array;
  private readonly constantTexts = new Map<number, string>();

  constructor(private readonly chip: Chip) {
    this.words = chip.words;
  }

  tag(slot: number): Tag | typeof WHOLE {
    const low = this.word(slot);
    return low & 1 ? low : WHOLE;
  }

  /** The object that a value points to. */
  address(slot: number): number {
    return this.word(slot + WORD);
  }

  word(address: number): number {
    return this.words[address >>> 2];
  }

  /** Undefined if the value is not a number. Yes and no count as 1 and 0. */
  number(slot: number): number | undefined {
    const tag = this.tag(slot);
    if (tag === WHOLE) return ((this.address(slot) | 0) * WORD_RANGE + this.word(slot)) / 2;
    if (tag === Tag.Decimal) return this.chip.view.getFloat64(this.address(slot) + CONTENTS, true);
    return tag === Tag.Yes || tag === Tag.No ? Number(tag === Tag.Yes) : undefined;
  }

  exactWhole(slot: number): bigint {
    return this.chip.view.getBigInt64(slot, true) >> 1n;
  }

  text(slot: number): string {
    const handle = this.address(slot);
    let text = handle < HEAP ? this.constantTexts.get(handle) : undefined;
    if (text !== undefined) return text;
    const start = this.word(handle + BODY) + CONTENTS;
    text = decoder.decode(this.chip.bytes.slice(start, start + this.word(handle + TEXT_BYTES)));
    if (handle < HEAP) this.constantTexts.set(handle, text);
    return text;
  }

  /** How many slots a list, pair, record or thing has. A record has two for each key, and some may be unset. */
  length(slot: number): number {
    return this.word(this.valuesOf(slot) + LENGTH);
  }

  item(slot: number, position: number): number {
    return this.valuesOf(slot) + CONTENTS + position * SLOT;
  }

  items(slot: number): number[] {
    const items: number[] = [];
    for (let item = this.item(slot, 0), left = this.length(slot); left > 0; item += SLOT, left--) items.push(item);
    return items;
  }

  entries(record: number): [key: number, item: number][] {
    const keys = this.items(record).filter((key, position) => position % 2 === 0 && this.tag(key) !== Tag.Unset);
    return keys.map((key) => [key, key + SLOT]);
  }

  countsAsYes(slot: number): boolean {
    return Boolean(this.chip.kernels.isYes(slot));
  }

  /** A copy of a value, to keep outside the machine. */
  value(slot: number, depth = 0, room = { items: MAX_VALUE_ITEMS }): Value {
    if (depth > MAX_VALUE_NESTING || --room.items < 0)
      throw new Refusal("This value is too big or too tangled for this card. Does a list hold itself?");
    const copy = (part: number): Value => this.value(part, depth + 1, room);
    switch (this.tag(slot)) {
      case WHOLE:
        return Number.isSafeInteger(this.number(slot)) ? this.number(slot)! : whole(this.exactWhole(slot));
      case Tag.Decimal:
        return decimal(this.number(slot)!);
      case Tag.Yes:
      case Tag.No:
        return this.tag(slot) === Tag.Yes;
      case Tag.Text:
        return this.text(slot);
      case Tag.List:
        return this.items(slot).map(copy);
      case Tag.Pair:
        return { pair: this.items(slot).map(copy) };
      case Tag.Record:
        return { record: this.entries(slot).map(([key, item]) => [copy(key), copy(item)]) };
      default:
        throw new Refusal("This card takes only numbers, texts, yes and no, and lists, pairs and records of those.");
    }
  }

  /** Puts a value in a variable's slot. A number, yes or no may go in any slot, since it moves nothing. */
  put(slot: number, value: Value): void {
    const size = sizeOf(value);
    if (size > 0 && !this.chip.kernels.reserveHeap(size)) throw new Refusal(OUT_OF_MEMORY);
    this.write(slot, value);
  }

  /** Puts a new thing in a variable's slot, with these properties by number. */
  putThing(slot: number, properties: (Value | undefined)[]): void {
    if (!this.chip.kernels.reserveHeap(sizeOf(Array.from(properties, (value) => value ?? 0))))
      throw new Refusal(OUT_OF_MEMORY);
    this.writeAll(slot, Tag.Thing, properties);
  }

  /** Puts a list of new board cells in a variable's slot. */
  putCells(slot: number, count: number): void {
    if (!this.chip.kernels.putCells(slot, count)) throw new Refusal(OUT_OF_MEMORY);
  }

  /** An ASCII character is ready made, so it too may go in any slot. */
  putCharacter(slot: number, character: string): void {
    this.setWords(slot, Tag.Text, CHARACTER_TEXTS + character.charCodeAt(0) * CHARACTER_TEXT_SIZE);
  }

  private valuesOf(slot: number): number {
    return this.tag(slot) === Tag.Pair ? this.address(slot) : this.word(this.address(slot) + BODY);
  }

  private write(slot: number, value: Value | undefined): void {
    const { kernels } = this.chip;
    if (value === undefined) this.setWords(slot, Tag.Unset, 0);
    else if (typeof value === "boolean") this.setWords(slot, value ? Tag.Yes : Tag.No, 0);
    else if (typeof value === "string") this.writeText(slot, value);
    else if (typeof value === "number") this.writeNumber(slot, value);
    else if (Array.isArray(value)) this.writeAll(slot, Tag.List, value);
    else if ("pair" in value) this.writeAll(slot, Tag.Pair, value.pair);
    else if ("decimal" in value) kernels.putDecimal(slot, Number(value.decimal));
    else if ("whole" in value) this.writeWhole(slot, BigInt(value.whole));
    else {
      this.writeAll(slot, Tag.Record, value.record.flat(1) as Value[]);
      kernels.indexRecord(slot);
    }
  }

  private writeNumber(slot: number, number: number): void {
    if (!Number.isFinite(number)) throw new Refusal("The answer is too big for the machine.");
    if (Number.isSafeInteger(number)) this.setWords(slot, 2 * number, Math.floor((2 * number) / WORD_RANGE));
    else this.chip.kernels.putDecimal(slot, number);
  }

  private writeWhole(slot: number, number: bigint): void {
    if (number > LARGEST_WHOLE || number < -LARGEST_WHOLE)
      throw new Refusal(`The answer is too big. Whole numbers go up to ${LARGEST_WHOLE}.`);
    this.chip.view.setBigInt64(slot, number << 1n, true);
  }

  private writeText(slot: number, text: string): void {
    if (text.length === 1 && text < "\x80") return this.putCharacter(slot, text);
    // Every poll that finds no key gives empty text.
    if (text === "") return this.chip.kernels.putText(slot, this.chip.kernels.startText(0), 0);
    const isShort = text.length * MOST_BYTES_PER_UNIT <= shortText.length;
    const bytes = isShort ? shortText.subarray(0, encoder.encodeInto(text, shortText).written) : encoder.encode(text);
    const start = this.chip.kernels.startText(bytes.length);
    this.chip.bytes.set(bytes, start);
    this.chip.kernels.putText(slot, start, bytes.length);
  }

  private writeAll(slot: number, tag: Tag, values: (Value | undefined)[]): void {
    const first = this.chip.kernels.putCollection(slot, tag, values.length);
    for (let position = 0; position < values.length; position++) this.write(first + position * SLOT, values[position]);
  }

  private setWords(slot: number, low: number, high: number): void {
    this.words[slot >>> 2] = low;
    this.words[(slot >>> 2) + 1] = high;
  }
}

/** At least the heap that a value needs. */
function sizeOf(value: Value): number {
  if (typeof value === "boolean" || Number.isSafeInteger(value)) return 0;
  if (typeof value === "string") return OBJECT_SIZE + value.length * MOST_BYTES_PER_UNIT;
  if (Array.isArray(value)) return value.reduce<number>((size, item) => size + SLOT + sizeOf(item), OBJECT_SIZE);
  if (typeof value === "number" || "decimal" in value || "whole" in value) return OBJECT_SIZE;
  if ("pair" in value) return sizeOf(value.pair);
  const { record } = value;
  const entries = record.reduce((size, [key, item]) => size + 2 * SLOT + sizeOf(key) + sizeOf(item), OBJECT_SIZE);
  if (record.length <= SMALL_RECORD) return entries;
  return record.reduce((size, [key]) => size + INDEX_SIZE_PER_KEY + 2 * sizeOf(key), entries);
}
