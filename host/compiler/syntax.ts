import type { Op } from "../../assembly/processor/opcodes";
import type { Line } from "./outline";

/** A value that never changes, so that it can be laid out before the program runs. An array is a pair. */
export type Constant = bigint | number | string | boolean | null | Constant[];

/** Every expression has `inputs`, which are worked out from left to right. */
export type Expression = { inputs: Expression[] } & (
  | { kind: "constant"; value: Constant }
  | { kind: "name"; name: string }
  /** Of its one input. */
  | { kind: "property"; name: string }
  /** An instruction that takes a result and then its inputs. */
  | { kind: "operation"; op: Op }
  /** An instruction that takes a result, a count and that many inputs. */
  | { kind: "gather"; op: Op }
  /** Keys and items in turn. */
  | { kind: "record" }
  | { kind: "thing"; properties: string[] }
  | { kind: "comparison"; test: Test }
  | { kind: "and" | "or" | "not" }
  /** `card` is its position in DEVICE_CARDS. */
  | { kind: "device"; card: number }
  /** Without a name, the first input is the function. */
  | { kind: "call"; name?: string }
  | { kind: "function"; name: string }
  /** From, limit. */
  | { kind: "range" }
  /** Collection, first number. */
  | { kind: "numbered" }
  /** Collection, item, and perhaps a condition. */
  | { kind: "each"; variable: Expression }
  /** Collection, measure. */
  | { kind: "best"; variable: Expression; largest: boolean }
  /** The larger or smaller of two. */
  | { kind: "either"; largest: boolean }
  | { kind: "any" }
);

export type Test = "equal" | "different" | "less" | "greater" | "atMost" | "atLeast" | "in" | "notIn";

/** What one card says. A target or a loop's variable is an expression of a shape that can be assigned. */
export type Action =
  | { kind: "nothing" }
  | { kind: "assign"; target: Expression; value: Expression }
  | { kind: "evaluate"; value: Expression }
  /** An instruction that takes its inputs and has no result. */
  | { kind: "instruct"; op: Op; inputs: Expression[] }
  | { kind: "if" | "otherwiseIf" | "while"; condition: Expression }
  | { kind: "for"; variable: Expression; collection: Expression }
  | { kind: "otherwise" | "always" | "guard" | "onInterrupt" | "leave" | "skip" }
  | { kind: "return"; value: Expression }
  | { kind: "define"; name: string; defaults: (Expression | undefined)[] }
  | { kind: "include"; file: string };

export interface Statement {
  line: Line;
  action: Action;
  body: Statement[];
}

export const constant = (value: Constant): Expression => ({ kind: "constant", value, inputs: [] });

export const named = (name: string): Expression => ({ kind: "name", name, inputs: [] });

export const operation = (op: Op, ...inputs: Expression[]): Expression => ({ kind: "operation", op, inputs });

export const gather = (op: Op, inputs: Expression[]): Expression => ({ kind: "gather", op, inputs });
