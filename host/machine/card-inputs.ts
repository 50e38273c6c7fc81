import { Tag } from "../../assembly/processor/layout";
import type { InputKind } from "./card";
import { describeSlot, describeUnset } from "./faults";
import { WHOLE } from "./heap";
import type { Machine } from "./machine";
import { Refusal } from "./refusal";
import { writtenAsText } from "./written";

const BIG_WHOLE = /^-?\d{1,10000}$/;

/** Reads one input of a device card, or refuses it in words that name it. */
export function readInput(machine: Machine, kind: InputKind, slot: number): unknown {
  const { heap } = machine;
  const tag = heap.tag(slot);
  if (tag === Tag.Unset) throw new Refusal(describeUnset(machine, slot));
  switch (kind) {
    case "whole": {
      const number = heap.number(slot);
      return Number.isInteger(number) ? number : refuse(machine, slot, "a whole number");
    }
    case "big":
      if (tag === WHOLE) return heap.exactWhole(slot);
      return tag === Tag.Text && BIG_WHOLE.test(heap.text(slot))
        ? BigInt(heap.text(slot))
        : refuse(machine, slot, "a whole number");
    case "number":
      return heap.number(slot) ?? refuse(machine, slot, "a number");
    case "text":
      return tag === Tag.Text ? heap.text(slot) : refuse(machine, slot, "a text");
    case "shown":
      return writtenAsText(machine, slot);
    case "condition":
      return heap.countsAsYes(slot);
    case "value":
      return heap.value(slot);
    case "slot":
      return slot;
  }
}

export function refuse(machine: Machine, slot: number, wanted: string): never {
  throw new Refusal(`This card needs ${wanted}, not ${describeSlot(machine, slot)}.`);
}
