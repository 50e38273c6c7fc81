// The three kinds of Life card.
import { type DeviceCard, type InputKind, type Inputs, operand, statement } from "../../card";
import { LifeDevice } from "../../life/device/device";
import { pictureHeight } from "../../life/device/drawing";
import type { Notes } from "../../life/device/notes";
import { View } from "../../life/device/view";
import type { Universe } from "../../life/universe";
import type { Machine } from "../../machine";
import { Refusal } from "../../refusal";
import type { Value } from "../../value";

/** What a Life card works on. */
export interface Life {
  machine: Machine;
  device: LifeDevice;
  universe: Universe;
  notes: Notes;
  view: View;
}

type Act<Kinds extends readonly InputKind[], Result> = (life: Life, ...inputs: Inputs<Kinds>) => Result;

export function lifeStatement<const Kinds extends readonly InputKind[]>(
  phrase: string,
  inputs: Kinds,
  act: Act<Kinds, void>,
): DeviceCard {
  return statement(phrase, inputs, (machine, ...values) => void withLife(machine, (life) => act(life, ...values)));
}

export function lifeOperand<const Kinds extends readonly InputKind[]>(
  phrase: string,
  inputs: Kinds,
  act: Act<Kinds, Value>,
): DeviceCard {
  return operand(phrase, inputs, (machine, ...values) => withLife(machine, (life) => act(life, ...values)));
}

/** A statement that a player's pattern or typing can make fail. That is no fault: the reason is left as the trouble. */
export function lifeAttempt<const Kinds extends readonly InputKind[]>(
  phrase: string,
  inputs: Kinds,
  act: Act<Kinds, void>,
): DeviceCard {
  return lifeStatement(phrase, inputs, (life, ...values) => attempt(life, () => act(life, ...values)));
}

export function attempt<Result>({ notes }: Life, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notes.trouble = error.line === undefined ? error.message : `Line ${error.line}: ${error.message}`;
    return undefined;
  }
}

function withLife<Result>(machine: Machine, act: (life: Life) => Result): Result {
  const device = LifeDevice.of(machine);
  return device.use((notes) =>
    act({ machine, device, universe: device.universe, notes, view: new View(notes, pictureHeight(machine.screen)) }),
  );
}
