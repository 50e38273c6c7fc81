import { CONSTANTS, HEAP } from "../../assembly/memory-map";
import {
  CONTENTS,
  FUNCTION_ENTRY,
  FUNCTION_FRAME,
  FUNCTION_FRAME_SIZE,
  FUNCTION_INPUTS,
  FUNCTION_NAMES_END,
  FUNCTION_SIZE,
  HANDLE_SIZE,
  SLOT,
  Shape,
  Tag,
  WORD,
} from "../../assembly/processor/layout";
import { Refusal } from "../machine/refusal";
import { TOO_BIG } from "./code";
import type { Constant } from "./syntax";

const ASCII_CHARACTERS = 128;
const encoder = new TextEncoder();

export interface FrameLayout {
  start: number;
  namesEnd: number;
  size: number;
}

/** The values that a program spells out, laid out as the heap would have them, each once. */
export class Constants {
  private readonly image = new Uint8Array(HEAP - CONSTANTS);
  private readonly view = new DataView(this.image.buffer);
  private readonly slots = new Map<Constant, number>();
  private readonly texts = new Map<string, number>();
  private size = 0;

  constructor() {
    for (let code = 0; code < ASCII_CHARACTERS; code++) this.text(String.fromCharCode(code));
  }

  slotFor(value: Constant): number {
    let slot = this.slots.get(value);
    if (slot === undefined) {
      slot = this.allocate(SLOT);
      this.slots.set(value, slot);
      this.write(slot, value);
    }
    return slot;
  }

  addUnset(): number {
    const slot = this.allocate(SLOT);
    this.setWords(slot, Tag.Unset);
    return slot;
  }

  /** The slot of a function that `describeFunction` will fill in once it is compiled. */
  addFunction(): number {
    const slot = this.allocate(SLOT + FUNCTION_SIZE);
    this.setWords(slot, Tag.Function, slot + SLOT);
    return slot;
  }

  describeFunction(slot: number, entry: number, inputs: number, { start, namesEnd, size }: FrameLayout): void {
    this.setWords(slot + SLOT + FUNCTION_ENTRY, entry);
    this.setWords(slot + SLOT + FUNCTION_FRAME, start);
    this.setWords(slot + SLOT + FUNCTION_FRAME_SIZE, size);
    this.setWords(slot + SLOT + FUNCTION_NAMES_END, namesEnd);
    this.setWords(slot + SLOT + FUNCTION_INPUTS, inputs);
  }

  bytes(): Uint8Array {
    return this.image.slice(0, this.size);
  }

  private write(slot: number, value: Constant): void {
    if (typeof value === "bigint") this.view.setBigInt64(slot - CONSTANTS, value << 1n, true);
    else if (typeof value === "string") this.setWords(slot, Tag.Text, this.text(value));
    else if (typeof value === "number") this.setWords(slot, Tag.Decimal, this.decimal(value));
    else if (Array.isArray(value)) this.setWords(slot, Tag.Pair, this.pair(value));
    else this.setWords(slot, value === null ? Tag.Nothing : value ? Tag.Yes : Tag.No);
  }

  private text(text: string): number {
    let handle = this.texts.get(text);
    if (handle !== undefined) return handle;
    handle = this.allocate(HANDLE_SIZE);
    const written = this.encode(text, this.size + CONTENTS);
    const body = this.object(Shape.Bytes, written, written);
    this.setWords(
      handle,
      HANDLE_SIZE | Shape.Handle,
      body,
      written,
      written === text.length ? written : [...text].length,
    );
    this.texts.set(text, handle);
    return handle;
  }

  /** Returns how many bytes it took. Most texts are short ASCII, for which calling the encoder is the slow part. */
  private encode(text: string, offset: number): number {
    let copied = 0;
    for (; copied < text.length && text.charCodeAt(copied) < ASCII_CHARACTERS; copied++)
      this.image[offset + copied] = text.charCodeAt(copied);
    if (copied === text.length) return copied;
    const { read, written } = encoder.encodeInto(text, this.image.subarray(offset));
    if (read < text.length) throw new Refusal(TOO_BIG);
    return written;
  }

  private decimal(number: number): number {
    const object = this.object(Shape.Bytes, 0, SLOT);
    this.view.setFloat64(object + CONTENTS - CONSTANTS, number, true);
    return object;
  }

  private pair(items: Constant[]): number {
    const object = this.object(Shape.Values, items.length, items.length * SLOT);
    for (let position = 0; position < items.length; position++)
      this.write(object + CONTENTS + position * SLOT, items[position]);
    return object;
  }

  private object(shape: Shape, length: number, contentBytes: number): number {
    const size = CONTENTS + Math.ceil(contentBytes / SLOT) * SLOT;
    const object = this.allocate(size);
    this.setWords(object, size | shape, length);
    return object;
  }

  private allocate(size: number): number {
    this.size += size;
    if (this.size > this.image.length) throw new Refusal(TOO_BIG);
    return CONSTANTS + this.size - size;
  }

  private setWords(address: number, ...words: number[]): void {
    for (let index = 0; index < words.length; index++)
      this.view.setUint32(address - CONSTANTS + index * WORD, words[index], true);
  }
}
