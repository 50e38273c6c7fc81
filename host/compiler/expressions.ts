// Compiles expressions, conditions and assignments. Compiling a value gives the slot that will hold it.
import { SMALL_RECORD } from "../../assembly/processor/layout";
import { Op } from "../../assembly/processor/opcodes";
import { DEVICE_CARDS } from "../machine/cards/all";
import { LARGEST_WHOLE } from "../machine/limits";
import { type Code, Label } from "./code";
import type { Frame } from "./frame";
import type { Callable } from "./linker";
import { compileSearch } from "./loops";
import { didYouMean } from "./messages";
import type { Constant, Expression, Test } from "./syntax";

/** The jump for each test, and whether its sides are swapped. */
const JUMPS: Record<Test, [op: Op, swapped: boolean, opposite: Test]> = {
  equal: [Op.JumpIfEqual, false, "different"],
  different: [Op.JumpIfDifferent, false, "equal"],
  less: [Op.JumpIfLess, false, "atLeast"],
  greater: [Op.JumpIfLess, true, "atMost"],
  atMost: [Op.JumpIfAtMost, false, "greater"],
  atLeast: [Op.JumpIfAtMost, true, "less"],
  in: [Op.JumpIfIn, false, "notIn"],
  notIn: [Op.JumpIfNotIn, false, "in"],
};

/** Expressions that read all their inputs before they write their result. */
const WRITTEN_ONCE = new Set<Expression["kind"]>(["property", "operation", "gather", "device", "call"]);

export class Expressions {
  readonly code: Code;

  constructor(readonly frame: Frame) {
    this.code = frame.linker.code;
  }

  constant(value: Constant): number {
    const tooBig = (part: Constant): boolean =>
      Array.isArray(part)
        ? part.some(tooBig)
        : typeof part === "bigint"
          ? part > LARGEST_WHOLE || part < -LARGEST_WHOLE
          : part === Infinity;
    if (tooBig(value)) this.frame.error(`This number is too big. Whole numbers go up to ${LARGEST_WHOLE}.`);
    return this.frame.linker.constants.slotFor(value);
  }

  /** @param into Where to leave the value. It is written last of all, so the expression may still read it. */
  value(expression: Expression, into?: number): number {
    const ready = this.readySlot(expression);
    if (ready !== undefined) return this.move(ready, into);
    if (WRITTEN_ONCE.has(expression.kind)) {
      // The result can share a slot with an input, which keeps frames small and calls quick.
      const result = into ?? this.frame.nextTemporary;
      this.frame.briefly(() => this.compute(expression, result));
      return into ?? this.frame.temporary();
    }
    const result = this.frame.temporary();
    this.frame.briefly(() => this.compute(expression, result));
    return this.move(result, into);
  }

  /** The slots of values worked out in order. A global is copied if a later call could change it. */
  values(expressions: Expression[]): number[] {
    const lastCall = expressions.findLastIndex(makesCall);
    return expressions.map((expression, index) => {
      const slot = this.value(expression);
      return index < lastCall && !this.frame.isLocal(slot) ? this.move(slot, this.frame.temporary()) : slot;
    });
  }

  /** Jumps if the condition comes out as `when`, and otherwise carries on. */
  branch(condition: Expression, when: boolean, target: Label): void {
    const [left, right] = condition.inputs;
    if (condition.kind === "not") return this.branch(left, !when, target);
    if (condition.kind === "constant" && condition.value === !when) return;
    if (condition.kind === "and" || condition.kind === "or") {
      const decisive = condition.kind === "or";
      const decided = new Label();
      this.branch(left, decisive, when === decisive ? target : decided);
      this.branch(right, when, target);
      return this.code.place(decided);
    }
    this.frame.briefly(() => {
      if (condition.kind !== "comparison")
        return this.code.emit(when ? Op.JumpIfYes : Op.JumpIfNo, target, this.value(condition));
      const [op, swapped] = JUMPS[when ? condition.test : JUMPS[condition.test][2]];
      const sides = this.values([left, op === Op.JumpIfIn || op === Op.JumpIfNotIn ? onlyRead(right) : right]);
      this.code.emit(op, target, ...(swapped ? sides.reverse() : sides));
    });
  }

  assign(target: Expression, value: Expression): void {
    if (target.kind === "name") {
      this.value(value, this.frame.slotOf(target.name));
    } else if (isPair(target) && isPair(value) && target.inputs.length === value.inputs.length) {
      this.assignEach(target.inputs, value.inputs);
    } else {
      this.store(target, this.value(value, makesCall(target) ? this.frame.temporary() : undefined));
    }
  }

  /** All the values come first. One goes straight to its name if nothing after it could tell. */
  private assignEach(targets: Expression[], values: Expression[]): void {
    const parts = values.map((value, index) => {
      const target = targets[index];
      const onlookers = [...values.slice(index + 1), ...targets.toSpliced(index, 1)];
      const isDirect = target.kind === "name" && !onlookers.some((other) => couldSee(other, target.name));
      const slot = this.value(value, isDirect ? this.frame.slotOf(target.name) : this.frame.temporary());
      return isDirect ? undefined : slot;
    });
    for (const [index, slot] of parts.entries()) if (slot !== undefined) this.store(targets[index], slot);
  }

  store(target: Expression, slot: number): void {
    const { code, frame } = this;
    if (target.kind === "name") this.move(slot, frame.slotOf(target.name));
    else if (target.kind === "property")
      code.emit(Op.SetProperty, slot, frame.linker.propertyNumber(target.name), this.value(target.inputs[0]));
    else if (!isPair(target)) code.emit(Op.SetItem, slot, ...this.values(target.inputs));
    else {
      const allNames = target.inputs.every((part) => part.kind === "name");
      const parts = target.inputs.map((part) => (allNames ? this.value(part) : frame.temporary()));
      code.emitAll(Op.Unpack, [slot, parts.length, ...parts]);
      if (!allNames) for (const [index, part] of target.inputs.entries()) this.store(part, parts[index]);
    }
  }

  move(slot: number, into: number | undefined): number {
    if (into !== undefined) this.code.emit(Op.Move, into, slot);
    return into ?? slot;
  }

  /** The slot of a value that takes no work. */
  private readySlot(expression: Expression): number | undefined {
    if (expression.kind === "name") return this.frame.slotOf(expression.name);
    if (expression.kind === "function") return this.callable(expression.name)?.slot ?? 0;
    const value = constantOf(expression);
    return value === undefined ? undefined : this.constant(value);
  }

  private compute(expression: Expression, result: number): void {
    const { code, frame } = this;
    const { inputs } = expression;
    switch (expression.kind) {
      case "property":
        return code.emit(Op.GetProperty, result, frame.linker.propertyNumber(expression.name), this.value(inputs[0]));
      case "operation":
        return code.emit(expression.op, result, ...this.values(inputs));
      case "gather":
        return code.emitAll(expression.op, [result, inputs.length, ...this.values(inputs)]);
      case "device":
        this.frame.linker.deviceCards.add(expression.card);
        return code.emit(
          DEVICE_CARDS[expression.card].shortcut ?? Op.Device,
          result,
          expression.card,
          ...this.values(inputs),
        );
      case "call":
        return this.call(expression.name, inputs, result);
      case "record":
        return this.record(inputs, result);
      case "thing":
        code.emit(Op.MakeThing, result);
        for (const [index, name] of expression.properties.entries()) {
          frame.briefly(() =>
            code.emit(Op.SetProperty, this.value(inputs[index]), frame.linker.propertyNumber(name), result),
          );
        }
        return;
      case "comparison":
      case "not":
        return this.either(result, this.constant(true), this.constant(false), (done) =>
          this.branch(expression, true, done),
        );
      case "either": {
        const [first, second] = this.values(inputs);
        const [low, high] = expression.largest ? [second, first] : [first, second];
        return this.either(result, first, second, (done) => code.emit(Op.JumpIfAtMost, done, low, high));
      }
      case "and":
      case "or": {
        const decided = new Label();
        code.emit(expression.kind === "or" ? Op.JumpIfYes : Op.JumpIfNo, decided, this.value(inputs[0], result));
        this.value(inputs[1], result);
        return code.place(decided);
      }
      default:
        return compileSearch(this, expression, result);
    }
  }

  /** Gives `first` if the test jumps, and otherwise `second`. */
  private either(result: number, first: number, second: number, test: (done: Label) => void): void {
    const done = new Label();
    this.move(first, result);
    test(done);
    this.move(second, result);
    this.code.place(done);
  }

  private record(fields: Expression[], result: number): void {
    const keys = fields.filter((_, index) => index % 2 === 0).map(constantOf);
    const isPlain =
      keys.length <= SMALL_RECORD && keys.every((key) => typeof key === "string") && new Set(keys).size === keys.length;
    const given = isPlain ? fields : [];
    this.code.emitAll(Op.MakeRecord, [result, given.length, ...this.values(given)]);
    for (let index = given.length; index < fields.length; index += 2) {
      this.frame.briefly(() =>
        this.code.emit(Op.SetItem, ...this.values(fields.slice(index, index + 2)).reverse(), result),
      );
    }
  }

  private call(name: string | undefined, inputs: Expression[], result: number): void {
    const slots = this.values(inputs);
    if (name === undefined)
      return this.code.emitAll(Op.CallValue, [result, slots[0], slots.length - 1, ...slots.slice(1)]);
    const callable = this.callable(name);
    if (!callable) return;
    const { defaults, definition } = callable;
    const missing = defaults.slice(slots.length);
    if (slots.length > defaults.length || missing.includes(undefined)) {
      const names = definition.inputs.map((input) => `\`${input.name.map((token) => token.text).join(" ")}\``);
      const takes =
        names.length === 0 ? "no inputs" : `${names.length} input${names.length > 1 ? "s" : ""} (${names.join(", ")})`;
      return this.frame.error(`\`${name}\` takes ${takes}, but this call gives it ${slots.length}.`);
    }
    this.code.emitAll(Op.Call, [result, callable.slot, defaults.length, ...slots, ...(missing as number[])]);
  }

  private callable(name: string): Callable | undefined {
    const { functions } = this.frame.scope;
    if (!functions.has(name) && !this.frame.linker.report.isFull) {
      this.frame.error(
        `There is no function called \`${name}\`.${didYouMean(name, functions.keys()) || ` Add a card \`Define function: ${name}\`.`}`,
      );
    }
    return functions.get(name);
  }
}

export function isPair(expression: Expression): boolean {
  return expression.kind === "gather" && expression.op === Op.MakePair;
}

/** A list that is only looked through can be a pair, which costs nothing if its items are constants. */
export function onlyRead(expression: Expression): Expression {
  return expression.kind === "gather" && expression.op === Op.MakeList
    ? { ...expression, op: Op.MakePair }
    : expression;
}

function constantOf(expression: Expression): Constant | undefined {
  if (expression.kind === "constant") return expression.value;
  if (!isPair(expression)) return undefined;
  const items = expression.inputs.map(constantOf);
  return items.includes(undefined) ? undefined : (items as Constant[]);
}

function makesCall(expression: Expression): boolean {
  return expression.kind === "call" || expression.inputs.some(makesCall);
}

function couldSee(expression: Expression, name: string): boolean {
  if (expression.kind === "name") return expression.name === name;
  return (
    expression.kind === "call" ||
    expression.kind === "device" ||
    expression.inputs.some((input) => couldSee(input, name))
  );
}
