// Keys and the pointer. A click comes through the same queue as a key, and leaves its place in the pointer's registers.
import { type DeviceCard, NOT_YET, operand, statement } from "../card";
import { KEY_NAMES } from "../keys";
import type { Machine } from "../machine";
import { INTERRUPT, type PointerAnswer } from "../outside";
import { Refusal } from "../refusal";
import { Register } from "../registers";
import { CELL_HEIGHT, DOTS_ACROSS } from "../screen/layout";

function readKey(machine: Machine, waits: boolean): string | typeof NOT_YET {
  const answer = machine.ask({ kind: "key", waits });
  if (answer === INTERRUPT) machine.interrupt();
  if (answer === INTERRUPT || answer === NOT_YET) return NOT_YET;
  if (!Array.isArray(answer)) return typeof answer === "string" ? answer : "";
  const [name, x, y] = answer as PointerAnswer;
  machine.registers[Register.PointerX] = x;
  machine.registers[Register.PointerY] = y;
  return name;
}

function isHeld(machine: Machine, key: string): boolean | typeof NOT_YET {
  if (!KEY_NAMES.includes(key))
    throw new Refusal(`There is no key called “${key}”. Keys have names like “A”, “7”, “Left” and “Space”.`);
  const answer = machine.ask({ kind: "held", key });
  return answer === NOT_YET ? NOT_YET : answer === true;
}

export const KEYBOARD_CARDS: DeviceCard[] = [
  operand("the next key", [], (machine) => readKey(machine, true)),
  operand("the key just pressed", [], (machine) => readKey(machine, false)),
  statement("Wait for a key", [], (machine) => (readKey(machine, true) === NOT_YET ? NOT_YET : undefined)),
  operand("the key [key] is held down", ["text"], isHeld),
  operand("the pointer’s x", [], ({ registers }) => registers[Register.PointerX]),
  operand("the pointer’s y", [], ({ registers }) => registers[Register.PointerY]),
  operand("the pointer’s column", [], ({ registers, screen }) =>
    Math.floor((registers[Register.PointerX] * screen.columns) / DOTS_ACROSS),
  ),
  operand("the pointer’s row", [], ({ registers }) => Math.floor(registers[Register.PointerY] / CELL_HEIGHT)),
];
