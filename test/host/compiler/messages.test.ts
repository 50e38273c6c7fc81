import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CODE, CONSTANTS } from "../../../assembly/memory-map";
import { compile } from "../../../host/compiler/compile";
import { formatMessages } from "../../../host/compiler/messages";
import { shippedText } from "../../../host/compiler/shipped";
import { Player, messagesOf, printed, sourcesOf } from "../../support/play";

const cards = (...lines) => lines.join("\n");
const NAMES = "Set (snake body, score) to (an empty list, 0)";
const TWO_INPUTS = "Define function: Draw board · Inputs: a, b\n  Display a";

describe("mistakes", () => {
  test.each([
    ["Add 3 to the end of snake bdy", "snake bdy", "Did you mean `snake body`?"],
    ["Display scroe", "scroe", "Did you mean `score`?"],
    ["Display Score", "Score", "Did you mean `score`?"],
    ["Dispaly score", "Dispaly", "Did you mean `Display`?"],
    ["Display score > 3", ">", "Did you mean `is greater than`?"],
    ["Display score is less than or equal to 3", "is less than or equal to", "Did you mean `is at most`?"],
    ["Display score plus 3", "plus", "Did you mean `+`?"],
    ["Display number of itms in snake body", "number of itms in", "Did you mean `number of items in`?"],
    ["Display colum of player", "colum", "Did you mean `column`?"],
    ["Display “{scor} points”", "scor", "Did you mean `score`?"],
    ["Display lives left + 1", "lives left", "`Set lives left to 0`"],
    ["Increase apples by 1", "apples", "`Set apples to 0`"],
    ["Display (score + 1", "", "`)` is missing"],
    ["Display “oops", "“", "no closing quote"],
    ["Display “{score”", "{", "has no `}`"],
    ["score = 5", "score", "`Set score to 5`"],
    ["Set 3 to 4", "3", "cannot be changed"],
  ])("%s", (card, words, advice) => {
    const [message, ...others] = messagesOf(cards(NAMES, card));
    expect([message.line, card.slice(message.from, message.to), others]).toEqual([2, words, []]);
    expect(message.text).toContain(advice);
  });

  test.each([
    ["If score\n  Display 1", "`, then` is missing"],
    ["While yes, repeat", "no cards are under it"],
    ["Display 1\n  Display 2", "does not start a block"],
    ["If yes, then\n    Display 1\n  Display 2", "does not line up"],
    ["Otherwise\n  Display 1", "just after an `If`"],
    ["Leave the innermost loop", "not inside a loop"],
    ["Return to the caller", "not inside a function"],
    [`${TWO_INPUTS}\nCall “Drw board” with 1, 2`, "Did you mean `Draw board`?"],
    [`${TWO_INPUTS}\nCall “Draw board” with 1`, "takes 2 inputs (`a`, `b`), but this call gives it 1"],
    [`${TWO_INPUTS}\nCall “Draw board” with 1, 2, 3`, "gives it 3"],
    [`${TWO_INPUTS}\nCall “Draw board” with 1 + 2, 3`, "round brackets"],
    [`${TWO_INPUTS}\n${TWO_INPUTS}`, "already defined on line 2"],
    ["If yes, then\n  Define function: Inner\n    Display 1", "cannot be inside a block"],
    ["Display 4611686018427387904", "too big"],
    ["Key: Spcae - jump", "Did you mean `Space`?"],
    [`Display ${"(".repeat(5000)}1${")".repeat(5000)}`, "Split it"],
    [`Display ${Array(5000).fill(1).join(" + ")}`, "Split it"],
    [Array.from({ length: 500 }, (_, depth) => `${" ".repeat(depth)}If yes, then`).join("\n"), "nested only"],
  ])("case %#", (program, advice) => {
    expect(messagesOf(cards(NAMES, program))).toEqual([
      expect.objectContaining({ severity: "error", text: expect.stringContaining(advice) }),
    ]);
  });

  test("all are reported in one pass, and shown with marks", () => {
    const sources = sourcesOf(
      cards(NAMES, "If scor equals 1, then", "\tDisplay snak body + scor", "Otherwise", "\tCall “Nothing”"),
    );
    const { messages, program } = compile(sources);
    expect([program, messages.map(({ line }) => line)]).toEqual([undefined, [2, 3, 3, 5]]);
    expect(formatMessages(messages.slice(1, 2), sources)).toBe(
      cards(
        "test.cards, line 3: I don't know `snak body`. Did you mean `snake body`?",
        "    Display snak body + scor",
        "            ^^^^^^^^^",
      ),
    );
  });

  test("an empty file is not a program", () => expect(messagesOf(" \n")[0].text).toContain("empty"));

  test("lost indentation is one message that shows how to mend it", () => {
    const messages = messagesOf(
      cards("0001Set n to 1", "0002If n equals 1, then", "0003Display n", "0004Otherwise", "0005Display 0"),
    );
    expect(messages).toMatchObject([
      { line: 2, text: expect.stringMatching(/lost its indentation.*\n {4}If n equals 1, then\n {6}Display n$/s) },
    ]);
  });

  test.each(["Display score.", "Set lives to 3."])("%s is a remark, with a warning", (card) => {
    expect(messagesOf(cards(NAMES, card))).toMatchObject([
      { severity: "warning", line: 2, text: expect.stringContaining("full stop") },
    ]);
  });
});

describe("faults", () => {
  test.each([
    ["Display “a” + score", "I cannot add “a” and `score` (0). To join"],
    ["Display item 0 in snake body", "There is no position 0 in `snake body` ([]): it is empty."],
    ["Display item −1 in (1, 2)", "its positions go from 0 to 1"],
    ["Display item “y” in a record with “x”: 1", "There is no key “y” in {'x': 1}"],
    ["Display 1 ÷ score", "I cannot divide 1 by `score` (0)"],
    ["Display 4611686018427387903 + 1", "too big"],
    ["Display 4294967296 × 4294967296", "too big"],
    ["Display −2147483648 × −2147483648", "too big"],
    ["Display later\nSet later to 1", "`later` has no value yet"],
    ["Set early to later\nSet later to 1", "`later` has no value yet"],
    ["Display display symbol of player", "has no `display symbol` yet"],
    ["Display row of score", "`score` (0) is not a cell, a piece or a thing, so it has no `row`"],
    ["Display “a” is less than 1", "cannot tell which"],
    ["Remove 3 from snake body", "3 is not in `snake body` ([])"],
    ["Set (a, b) to (1, 2, 3)", "among 2 names"],
    ["Display the item in snake body with the largest value: for each n, use n", "is empty"],
    ["Wait “long” seconds", "needs a number, not “long”"],
    ["Display the saved board picture", "no board yet"],
    ["Define function: Again\n  Call “Again”\nCall “Again”", "call itself for ever"],
    [
      "Add snake body to the end of snake body\nDisplay snake body equals a list containing [a list containing [1]]\nStore snake body under the name “x”",
      "hold itself",
    ],
    ["Set t to “ab”\nWhile yes, repeat\n  Update t: t + t", "memory is full"],
    ["Display a list containing [0] × 4000000000", "memory is full"],
  ])("%j", (program, message) => expect(() => printed(cards(NAMES, program))).toThrow(message));

  test("name the card and the chain of calls", () => {
    const program = cards(
      "Define function: Inner · Inputs: n",
      "  Display 1 ÷ n",
      "Define function: Outer",
      "  Call “Inner” with 0",
      "Call “Outer”",
    );
    expect(() => printed(program)).toThrow(
      cards(
        "test.cards, line 2: I cannot divide 1 by `n` (0), which is zero.",
        "    Display 1 ÷ n",
        "  called from test.cards, line 4: Call “Inner” with 0",
        "  called from test.cards, line 5: Call “Outer”",
      ),
    );
  });
});

test("a damaged program gives messages, or runs to a stop without harm to its code", () => {
  const twins = import.meta.glob("../../../host/cli/bench/twins/*.cards", {
    query: "?raw",
    import: "default",
    eager: true,
  });
  const samples = [...Object.values(twins), shippedText("menu.cards"), shippedText("templates/starter.cards")].filter(
    Boolean,
  );
  const pieces = samples.flatMap((text) => text.match(/“[^”]*”|[\w.]+|\n */g));
  // Any piece anywhere seldom compiles. A value of the wrong kind for a number usually does, and so tries the processor.
  const anyPiece = fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...'(){}[],.“”"−\0', ""));
  const oddValue = fc.constantFrom(
    "−1",
    "0",
    "4611686018427387903",
    "0.5",
    "“é”",
    "yes",
    "player",
    "(1, “a”)",
    "an empty list",
    "an empty record",
  );
  const damage = fc.oneof(
    fc.tuple(fc.constant(/(“[^”]*”|[\w.]+)/), anyPiece),
    fc.tuple(fc.constant(/(\b\d[\d.]*)/), oddValue),
  );
  let ran = 0;
  fc.assert(
    fc.property(fc.constantFrom(...samples), damage, fc.nat(), (text, [cut, piece], place) => {
      const parts = text.split(cut);
      parts[(place % (parts.length >> 1)) * 2 + 1] = piece;
      const { program, messages } = compile(sourcesOf(parts.join("")));
      expect(messages.some(({ severity }) => severity === "error")).toBe(!program);
      if (!program) return;
      const { machine } = new Player(program);
      machine.run(30_000);
      expect(Buffer.compare(machine.chip.bytes.subarray(CODE, CODE + program.code.length), program.code)).toBe(0);
      expect(
        Buffer.compare(machine.chip.bytes.subarray(CONSTANTS, CONSTANTS + program.constants.length), program.constants),
      ).toBe(0);
      ran++;
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 250) },
  );
  expect(ran).toBeGreaterThan(80);
});
