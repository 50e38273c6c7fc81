import type { Expression } from "./syntax";
import { scan } from "./tokens";

export const enum Slot {
  Expression,
  Operand,
  /** Something that can be assigned. */
  Target,
  /** A loop's variable. */
  Variable,
}

/** Fixed words and slots, and what they mean together. */
export interface Phrase<Meaning> {
  /** As people are shown it. */
  wording: string;
  parts: (string | Slot)[];
  /** Its fixed words up to the first slot, not counting a slot that it opens with. */
  head: string[];
  /** Whether it opens with a slot, and so follows an operand. */
  isSuffix: boolean;
  /** Whether it belongs to the published language, whose meanings come before any other. */
  published: boolean;
  meaning(inputs: Expression[]): Meaning;
}

const MARKED_SLOTS: Record<string, Slot> = { E: Slot.Expression, O: Slot.Operand, T: Slot.Target, N: Slot.Variable };
export const SLOT_MARK = /\[([^\]]*)\]/g;

/** A slot is `[E]`, `[O]`, `[T]` or `[N]`; under any other name it is of the `usual` kind. */
export function makePhrase<Meaning>(
  wording: string,
  usual: Slot,
  meaning: Phrase<Meaning>["meaning"],
  published = false,
): Phrase<Meaning> {
  const parts: (string | Slot)[] = [];
  wording.split(SLOT_MARK).forEach((piece, index) => {
    if (index % 2 === 1) parts.push(Object.hasOwn(MARKED_SLOTS, piece) ? MARKED_SLOTS[piece] : usual);
    else if (piece !== "") for (const token of scan(piece).tokens) parts.push(token.fixed);
  });
  const isSuffix = typeof parts[0] !== "string";
  const words = parts.slice(Number(isSuffix));
  const firstSlot = words.findIndex((part) => typeof part !== "string");
  const head = (firstSlot < 0 ? words : words.slice(0, firstSlot)) as string[];
  return { wording, parts, head, isSuffix, published, meaning };
}
