import fc from "fast-check";
import { expect, test } from "vitest";
import { compileOrRefuse } from "../../../host/compiler/compile";
import { pair, record, whole } from "../../../host/machine/value";
import { Player, printed, sourcesOf } from "../../support/play";

const cards = (...lines) => lines.join("\n");

/** Runs a program on a list of inputs, and gives the value that it leaves in `answer`. */
function runner(...lines) {
  const program = compileOrRefuse(
    sourcesOf(cards("Set inputs to the value stored under “inputs”, or else no", ...lines)),
  );
  return (inputs) => new Player(program, { stored: { inputs } }).play().global("answer");
}

const floorDivide = (a, b) => a / b - BigInt(a % b !== 0n && a < 0n !== b < 0n);
const LIMIT = 2n ** 62n;

test.each([
  ["a + b", (a, b) => a + b],
  ["a − b", (a, b) => a - b],
  ["a × b", (a, b) => a * b],
  ["quotient of (a ÷ b)", floorDivide],
  ["remainder of (a ÷ b)", (a, b) => a - b * floorDivide(a, b)],
])("%s is exact, or a fault", (expression, reference) => {
  const run = runner("Set (a, b) to inputs", `Set answer to ${expression}`);
  const nearPower = fc
    .tuple(fc.constantFrom(0n, 30n, 31n, 32n, 53n, 61n), fc.bigInt(-2n, 2n), fc.constantFrom(1n, -1n))
    .map(([power, offset, sign]) => sign * (2n ** power + offset));
  const number = fc.oneof(nearPower, fc.bigInt(1n - LIMIT, LIMIT - 1n)).filter((value) => value !== 0n);
  fc.assert(
    fc.property(number, number, (a, b) => {
      const exact = reference(a, b);
      const attempt = () => {
        try {
          return run([whole(a), whole(b)]);
        } catch (error) {
          return /too big/.test(error.message) ? "too big" : error;
        }
      };
      expect(attempt()).toEqual(exact >= LIMIT || exact < -LIMIT ? "too big" : whole(exact));
    }),
    { numRuns: 60 },
  );
});

test("records agree with Map, while the collector moves them", () => {
  const run = runner(
    "Set (table, found) to (an empty record, an empty list)",
    "For each (position, (removes, key)) in each position and item in inputs, starting at position 0, repeat",
    "  Set litter to “x” × 5000",
    "  Add (key is in table and item key in table) to the end of found",
    "  If not removes, then",
    "    Set item key in table to position",
    "  Otherwise if key is in table, then",
    "    Remove key from table",
    "Set answer to (found, a copy of table, number of items in table)",
  );
  const plain = fc.oneof(
    fc.integer({ min: -5, max: 20 }),
    fc.stringMatching(/^[aé]{0,4}$/),
    fc.constantFrom(0.5, "a".repeat(40)),
  );
  const key = fc.oneof(
    plain,
    fc.tuple(fc.nat(2), plain).map((items) => pair(...items)),
  );
  fc.assert(
    fc.property(
      fc.array(
        fc.tuple(
          fc.nat(3).map((roll) => roll === 0),
          key,
        ),
        { maxLength: 300, size: "max" },
      ),
      (steps) => {
        const table = new Map();
        const found = steps.map(([removes, name], position) => {
          const spelled = JSON.stringify(name);
          const old = table.get(spelled) ?? false;
          if (removes) table.delete(spelled);
          else table.set(spelled, position);
          return old;
        });
        const entries = [...table].map(([spelled, item]) => [JSON.parse(spelled), item]);
        expect(run(steps)).toEqual(pair(found, { record: entries }, table.size));
      },
    ),
    { numRuns: 40 },
  );
});

test("texts that share a body stay apart", () => {
  const run = runner(
    "Set texts to a list containing [“a start of some length”]",
    "For each (position, ending) in inputs, repeat",
    "  Set litter to “x” × 20000",
    "  Add item (remainder of (position ÷ number of items in texts)) in texts + ending to the end of texts",
    "Set answer to the list of (text, number of items in text, the part of text from −3 onwards, item 20 in text) for each text in texts",
  );
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(50), fc.string({ unit: "grapheme" })), { maxLength: 40, size: "max" }),
      (steps) => {
        const texts = ["a start of some length"];
        for (const [position, ending] of steps) texts.push(texts[position % texts.length] + ending);
        expect(run(steps)).toEqual(
          texts.map((text) => pair(text, [...text].length, [...text].slice(-3).join(""), [...text][20])),
        );
      },
    ),
    { numRuns: 40 },
  );
});

test("any value survives the trip into the heap and back", () => {
  const run = runner("Repeat 30 times", "  Set litter to “x” × 20000", "Set answer to inputs");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: "small" },
      fc.maxSafeInteger(),
      fc.boolean(),
      fc.string({ unit: "grapheme" }),
      fc.constantFrom(0.1, -2.5e-300, { decimal: "3" }, { whole: "-4611686018427387903" }),
      fc.array(tie("value")),
      fc.array(tie("value")).map((items) => pair(...items)),
      fc.dictionary(fc.string(), tie("value"), { maxKeys: 12 }).map(record),
    ),
  }));
  fc.assert(
    fc.property(fc.array(value), (values) => {
      expect(run(values)).toEqual(values);
    }),
    { numRuns: 40 },
  );
});

test("the collector keeps cycles, deep chains, and values that wait on the stack", () => {
  const program = cards(
    "Define function: Build · Inputs: depth",
    "  Set link to a thing with label: “link {depth}”, next: no",
    "  Set itself of link to link",
    "  If depth is greater than 0, then",
    "    Set next of link to the result of calling “Build” with (depth − 1)",
    "  Return to the caller with result: link",
    "Repeat 20 times",
    "  Set chain to the result of calling “Build” with 30000",
    "Set seen to an empty record",
    "While next of chain, repeat",
    "  Set item chain in seen to yes",
    "  Set chain to next of itself of chain",
    "Display “{label of chain} {number of items in seen}”",
  );
  expect(printed(program)).toBe("link 0 30000\n");
});

test("texts are equal by their content, wherever they were made and however long", () => {
  const run = runner(
    "Set (a, b) to inputs",
    "Set answer to (a equals b, a differs from b, a + “” equals “ab”, a equals “aaaaaaaaaaaaaaaab”)",
  );
  const text = fc.tuple(fc.constantFrom(0, 1, 14, 15, 16, 31), fc.constantFrom("", "a", "b", "é"));
  const spelled = text.map(([length, ending]) => "a".repeat(length) + ending);
  fc.assert(
    fc.property(spelled, spelled, (a, b) => {
      expect(run([a, b])).toEqual(pair(a === b, a !== b, a === "ab", a === "aaaaaaaaaaaaaaaab"));
    }),
    { numRuns: 150 },
  );
});

test("whole numbers of every length are written as text", () => {
  const run = runner("Set answer to the list of “{number}” for each number in inputs");
  const edges = Array.from({ length: 19 }, (_, digits) => 10n ** BigInt(digits)).concat(2n ** 32n, LIMIT - 1n);
  const numbers = edges.flatMap((edge) => [edge, edge - 1n, -edge, 1n - edge]);
  expect(run(numbers.map(whole))).toEqual(numbers.map(String));
});

test("a function's names start with no value at every call", () => {
  const program = cards(
    "Define function: Show · Inputs: sets",
    "  If sets, then",
    "    Set kept to 1",
    "  Display kept",
    "Call “Show” with yes",
    "Call “Show” with no",
  );
  expect(() => printed(program)).toThrow(/`kept` has no value yet[^]*“Show” with no/);
});

test("what a function held is given back once it has returned", () => {
  const hog = (name) => [`Define function: ${name}`, "  Set held to “x” × 40000000", `Call “${name}”`];
  expect(printed(cards(...["A", "B", "C", "D"].flatMap(hog), "Display “done”"))).toBe("done\n");
});

test("equal numbers are the same key, alone or in a pair, and others are not", () => {
  const keys = ["1", "(1, 2)", "(−1, 2)", "(2, −1)", "(2147483648, 2)", "(0, 2)", "(1.5, 2)", "(1, 2, 0)", "0.5"];
  const twins = ["1.0", "yes", "(yes, 2.0)", "(−1.0, 2)", "(2147483648.0, 2)", "(no, 2)", "(1.0, 2, no)"];
  const program = cards(
    "Set table to an empty record",
    "For each n in whole numbers from 100 through 120, repeat",
    "  Set item n in table to no",
    ...keys.map((key, position) => `Set item ${key} in table to ${position}`),
    `Display the list of item key in table for each key in a list containing [${[...keys, ...twins]}]`,
  );
  expect(printed(program)).toBe("[0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 1, 2, 4, 5, 7]\n");
});

test("a part is found where JavaScript finds it", () => {
  const run = runner("Set (part, text) to inputs", "Set answer to part is in text and the position of part in text");
  const letters = (maxLength) => fc.string({ unit: fc.constantFrom("a", "a", "b", "é"), maxLength, size: "max" });
  fc.assert(
    fc.property(letters(4), letters(50), (part, text) => {
      expect(run([part, text])).toBe(text.includes(part) && text.indexOf(part));
    }),
    { numRuns: 150 },
  );
});

test("whole numbers and decimals mix as in JavaScript", () => {
  const run = runner("Set (a, b) to inputs", "Set answer to (a + b, b − a, a × b, a ÷ b, b ÷ 4, not a, not b)");
  const fraction = fc.integer({ min: -1000, max: 1000 }).map((number) => number + 0.25);
  fc.assert(
    fc.property(fc.integer({ min: -9, max: 9 }), fraction, (a, b) => {
      const answers = run([a, b]).pair.map((answer) => (answer.decimal ? Number(answer.decimal) + 0 : answer));
      expect(answers).toEqual([a + b, b - a, a * b + 0, a / b + 0, b / 4, a === 0, false]);
    }),
    { numRuns: 60 },
  );
});
