// The language's own cards. Brackets, lists, records, calls and operators are in matcher.ts; the devices bring theirs.
import { Op } from "../../assembly/processor/opcodes";
import { DEVICE_CARDS, deviceCardNumber } from "../machine/cards/all";
import { type Phrase, Slot, makePhrase } from "./phrase";
import { type Action, type Expression, type Test, constant, gather, named, operation } from "./syntax";

type Table<Meaning> = Record<string, (inputs: Expression[]) => Meaning>;

export const device = (phrase: string, ...inputs: Expression[]): Expression => ({
  kind: "device",
  card: deviceCardNumber(phrase),
  inputs,
});

const does =
  (op: Op) =>
  (inputs: Expression[]): Action => ({ kind: "instruct", op, inputs });
const gives =
  (op: Op) =>
  (inputs: Expression[]): Expression =>
    operation(op, ...inputs);
const nothing = (): Action => ({ kind: "nothing" });
const assign = ([target, value]: Expression[]): Action => ({ kind: "assign", target, value });
const adjust =
  (op: Op) =>
  ([target, amount = constant(1n)]: Expression[]): Action =>
    assign([target, operation(op, target, amount)]);
const best =
  (largest: boolean) =>
  ([collection, variable, measure]: Expression[]): Expression => ({
    kind: "best",
    variable,
    largest,
    inputs: [collection, measure],
  });
const each = ([item, variable, collection, ...condition]: Expression[]): Expression => ({
  kind: "each",
  variable,
  inputs: [collection, item, ...condition],
});

const ofPlayer = (name: string): Expression => ({ kind: "property", name, inputs: [named("player")] });
const placePlayer = (place: Expression[]): Action =>
  assign([gather(Op.MakePair, ["column", "row"].map(ofPlayer)), gather(Op.MakePair, place)]);

const FAR_END = constant(2n ** 32n);

const PUBLISHED_STATEMENTS: Table<Action> = {
  "Prepare the TLAC board simulator": nothing,
  "Prepare random choices": nothing,
  "Prepare timed pauses": nothing,
  "Set [T] to [E]": assign,
  "Update [T]: [E]": assign,
  "Calculate [E]; leave the stored values unchanged": ([value]) => ({ kind: "evaluate", value }),
  "If [E], then": ([condition]) => ({ kind: "if", condition }),
  Otherwise: () => ({ kind: "otherwise" }),
  "While [E], repeat": ([condition]) => ({ kind: "while", condition }),
  "Repeat until an instruction leaves this loop": () => ({ kind: "while", condition: constant(true) }),
  "For each [N] in [E], repeat": ([variable, collection]) => ({ kind: "for", variable, collection }),
  "Leave the innermost loop": () => ({ kind: "leave" }),
  "Skip to the next turn of the innermost loop": () => ({ kind: "skip" }),
  "Return to the caller": () => ({ kind: "return", value: constant(null) }),
  "Return to the caller with result: [E]": ([value]) => ({ kind: "return", value }),
  "When this game program is started directly": () => ({ kind: "always" }),
  "Run these instructions; allow the player to interrupt": () => ({ kind: "guard" }),
  "If the player presses Ctrl+C": () => ({ kind: "onInterrupt" }),
  "Add [E] to the end of [E]": does(Op.Append),
  "Insert [E] at position [E] in [E]": does(Op.Insert),
  "Remove the last item from [E]": does(Op.RemoveLast),
  "Remove [E] from [E]": does(Op.Remove),
  "Place the player at column [E], row [E]": placePlayer,
  "Set the player’s starting position to column [E], row [E]": placePlayer,
  "Add a moving piece with symbol [E] at column [E], row [E]": (inputs) =>
    does(Op.Append)([
      { kind: "thing", properties: ["display symbol", "column", "row"], inputs },
      named("moving pieces"),
    ]),
};

const ADDED_STATEMENTS: Table<Action> = {
  "Otherwise if [E], then": ([condition]) => ({ kind: "otherwiseIf", condition }),
  "Otherwise, if [E], then": ([condition]) => ({ kind: "otherwiseIf", condition }),
  "Repeat [E] times": ([count]) => ({
    kind: "for",
    variable: named(""),
    collection: { kind: "range", inputs: [constant(0n), count] },
  }),
  "Increase [T] by [E]": adjust(Op.Add),
  "Increase [T]": adjust(Op.Add),
  "Decrease [T] by [E]": adjust(Op.Subtract),
  "Decrease [T]": adjust(Op.Subtract),
  "Remove the item at position [E] from [E]": does(Op.RemoveAt),
};

const PUBLISHED_OPERANDS: Table<Expression> = {
  yes: () => constant(true),
  no: () => constant(false),
  "empty text": () => constant(""),
  "an empty list": () => gather(Op.MakeList, []),
  "item [O] in [O]": gives(Op.GetItem),
  "number of items in [O]": gives(Op.Count),
  "the position of [O] in [O]": gives(Op.Position),
  "a copy of [O]": gives(Op.Copy),
  "all of [O] except the first item": ([list]) => operation(Op.Slice, list, constant(1n), FAR_END),
  "all of [O] except the last item": ([list]) => operation(Op.Slice, list, constant(0n), constant(-1n)),
  "whole numbers from [O] up to, but not including, [O]": (inputs) => ({ kind: "range", inputs }),
  "each position and item in [O], starting at position [O]": (inputs) => ({ kind: "numbered", inputs }),
  "the list of [E] for each [N] in [O]": each,
  "at least one result is yes in [O]": (inputs) => ({ kind: "any", inputs }),
  "the item in [O] with the largest value: for each [N], use [O]": best(true),
  "the item in [O] with the smallest value: for each [N], use [O]": best(false),
  "absolute value of [O]": gives(Op.Absolute),
  "remainder of ([O] ÷ [O])": gives(Op.Remainder),
  "a random number from 0 up to, but not including, 1": gives(Op.RandomFraction),
  "a random whole number from [O] through [O], inclusive": gives(Op.RandomWhole),
  "a randomly chosen item from [O]": gives(Op.RandomItem),
  "Create empty board cells": () =>
    operation(Op.MakeCells, operation(Op.Multiply, named("board width"), named("board height"))),
};

const ADDED_OPERANDS: Table<Expression> = {
  "an empty record": () => ({ kind: "record", inputs: [] }),
  "a new thing": () => ({ kind: "thing", properties: [], inputs: [] }),
  "the keys of [O]": gives(Op.Keys),
  "the part of [O] from [O] up to, but not including, [O]": gives(Op.Slice),
  "the part of [O] from [O] onwards": ([list, from]) => operation(Op.Slice, list, from, FAR_END),
  "the last item in [O]": ([list]) =>
    operation(Op.GetItem, constant(0n), operation(Op.Slice, list, constant(-1n), FAR_END)),
  "whole numbers from [O] through [O]": ([from, last]) => ({
    kind: "range",
    inputs: [from, operation(Op.Add, last, constant(1n))],
  }),
  "the list of [E] for each [N] in [O] where [O]": each,
  "quotient of ([O] ÷ [O])": gives(Op.Quotient),
  "the larger of [O] and [O]": (inputs) => ({ kind: "either", largest: true, inputs }),
  "the smaller of [O] and [O]": (inputs) => ({ kind: "either", largest: false, inputs }),
};

export const enum Level {
  Or = 1,
  And,
  Not,
  Comparison,
  Sum,
  Product,
}

export interface Operator {
  words: string[];
  level: Level;
  meaning(inputs: Expression[]): Expression;
}

const operator = (words: string, level: Level, meaning: Operator["meaning"]): Operator => ({
  words: words.split(" "),
  level,
  meaning,
});
const comparison = (words: string, test: Test): Operator =>
  operator(words, Level.Comparison, (inputs) => ({ kind: "comparison", test, inputs }));

export const NOT = operator("not", Level.Not, (inputs) => ({ kind: "not", inputs }));
export const OPERATORS: Operator[] = [
  operator("or", Level.Or, (inputs) => ({ kind: "or", inputs })),
  operator("and", Level.And, (inputs) => ({ kind: "and", inputs })),
  comparison("equals", "equal"),
  comparison("differs from", "different"),
  comparison("is less than", "less"),
  comparison("is greater than", "greater"),
  comparison("is at most", "atMost"),
  comparison("is at least", "atLeast"),
  comparison("is in", "in"),
  comparison("is not in", "notIn"),
  operator("+", Level.Sum, gives(Op.Add)),
  operator("−", Level.Sum, gives(Op.Subtract)),
  operator("×", Level.Product, gives(Op.Multiply)),
  operator("÷", Level.Product, gives(Op.Divide)),
];

function phrasesOf<Meaning>(table: Table<Meaning>, published: boolean): Phrase<Meaning>[] {
  return Object.entries(table).map(([wording, meaning]) => makePhrase(wording, Slot.Operand, meaning, published));
}

function devicePhrases<Meaning>(form: string, slot: Slot, meaning: (value: Expression) => Meaning): Phrase<Meaning>[] {
  return DEVICE_CARDS.filter((card) => card.form === form).map(({ phrase, published }) =>
    makePhrase(phrase, slot, (inputs) => meaning(device(phrase, ...inputs)), published),
  );
}

export const STATEMENTS: Phrase<Action>[] = [
  ...phrasesOf(PUBLISHED_STATEMENTS, true),
  ...phrasesOf(ADDED_STATEMENTS, false),
  ...devicePhrases<Action>("statement", Slot.Expression, (value) => ({ kind: "evaluate", value })),
];

export const OPERANDS: Phrase<Expression>[] = [
  ...phrasesOf(PUBLISHED_OPERANDS, true),
  ...phrasesOf(ADDED_OPERANDS, false),
  ...devicePhrases("operand", Slot.Operand, (value) => value),
];
