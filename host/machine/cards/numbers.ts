import { type DeviceCard, operand } from "../card";
import { WHOLE } from "../heap";
import { readInput } from "../card-inputs";
import type { Machine } from "../machine";
import { Refusal } from "../refusal";
import { type Value, decimal, whole } from "../value";

const NUMBER = /^\s*[-−+]?(\d{1,18}|\d{0,18}\.\d+)\s*$/;
const DEGREE = Math.PI / 180;

function readNumber(_: Machine, text: string): Value {
  if (!NUMBER.test(text))
    throw new Refusal(`“${text.slice(0, 60)}” is not a number. Check first with \`can be read as a number\`.`);
  const plain = text.replace("−", "-");
  return plain.includes(".") ? decimal(Number(plain)) : whole(BigInt(plain));
}

/** A whole number is left exactly as it is, even if no double could hold it. */
const rounded =
  (round: (number: number) => number) =>
  (machine: Machine, slot: number): Value =>
    machine.heap.tag(slot) === WHOLE
      ? machine.heap.value(slot)
      : whole(BigInt(round(readInput(machine, "number", slot) as number)));

function squareRoot(_: Machine, number: number): Value {
  if (number < 0) throw new Refusal(`${number} is negative, so it has no square root.`);
  return decimal(Math.sqrt(number));
}

/** Browsers may differ in the last bits of a sine, and a replay must not. */
const steady = (number: number): Value => decimal(Number(number.toFixed(12)) + 0);

export const NUMBER_CARDS: DeviceCard[] = [
  operand("[text] read as a number", ["text"], readNumber),
  operand("[text] can be read as a number", ["text"], (_, text) => NUMBER.test(text)),
  operand("[number], rounded down", ["slot"], rounded(Math.floor)),
  operand("[number], rounded up", ["slot"], rounded(Math.ceil)),
  operand("[number], rounded", ["slot"], rounded(Math.round)),
  operand("square root of [number]", ["number"], squareRoot),
  operand("sine of [angle] degrees", ["number"], (_, angle) => steady(Math.sin(angle * DEGREE))),
  operand("cosine of [angle] degrees", ["number"], (_, angle) => steady(Math.cos(angle * DEGREE))),
];
