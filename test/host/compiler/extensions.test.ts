import { describe, expect, test } from "vitest";
import { STATEMENTS } from "../../../host/compiler/grammar";
import { pair } from "../../../host/machine/value";
import { Player, messagesOf, printed } from "../../support/play";

const cards = (...lines) => lines.join("\n");

describe("as people type it", () => {
  const CLEAN = [
    "Set total to 0",
    "Define function: Add up · Inputs: n · Run these cards only when called.",
    "  While n is greater than 0, repeat",
    "    Update total: (total + n × 2)",
    "    Update n: (n − 1)",
    "Call “Add up” with 3",
    "Display “{total} ↵ {column of player}”",
    "Set the player’s starting position to column 1, row 1",
  ];
  const number = (index) => String(index + 1).padStart(4, "0");
  const each = (change) => CLEAN.map(change).join("\n");

  const FORMS = {
    numbered: each((line, index) => `${number(index)} ${line}`),
    glued: each((line, index) => number(index) + line),
    "numbered with a tab": each((line, index) => `${number(index)}\t${line}`),
    "numbered, and all indented": each((line, index) => `   ${number(index)} ${line}`),
    "numbered under a title": `My game\n\n${each((line, index) => `${number(index)} ${line}`)}`,
    "partly numbered": each((line, index) =>
      index === 4 ? `     ${line}` : index === 3 ? line : `${number(index)} ${line}`,
    ),
    tabs: each((line) => line.replaceAll("  ", "\t")),
    "three spaces": each((line) => line.replaceAll("  ", "   ")),
    "no-break spaces": each((line) => line.replace(/^ +/, (blanks) => "\u00a0".repeat(blanks.length))),
    "all indented": each((line) => `    ${line}`),
    "trailing spaces and blank lines": each((line) => `${line}  \t\n`),
    "a BOM and CRLF": `\uFEFF${CLEAN.join("\r\n")}\r\n`,
    CR: CLEAN.join("\r"),
    "a plain keyboard": each((line) =>
      line
        .replace(/[“”]/g, '"')
        .replace("’", "'")
        .replace("−", "-")
        .replace("×", "*")
        .replace(" ↵ ", "\\n")
        .replaceAll("·", "-"),
    ),
    "single quotes": each((line) => line.replace(/[“”]/g, "'")),
    capitals: each((line) => line.toUpperCase()),
    "small letters": each((line) => line.toLowerCase()),
    comments: each((line) => `# about it\n${line}  # and more.\n      // so`),
  };

  test.each(Object.entries(FORMS))("%s", (_, text) =>
    expect([messagesOf(text), printed(text)]).toEqual([[], "12\n0\n"]),
  );
});

test.each([
  ["7 / 2", "3.5"],
  ["quotient of (-7 / 2)", "-4"],
  ["(7 / 2), rounded down + 2.5, rounded + 0.1, rounded up", "7"],
  ["(the larger of 1 and 2.5, the smaller of 1 and 2.5)", "(2.5, 1)"],
  ["(square root of 9, sine of 180 degrees, cosine of 60 degrees)", "(3.0, 0.0, 0.5)"],
  ['the part of "naïve" from 1 up to, but not including, -1', "aïv"],
  ["(the last item in (1, 2), the part of (1, 2, 3) from 1 onwards)", "(2, (2, 3))"],
  ['"a,b" split at "," joined with "-" with "b" replaced by "$&"', "a-$&"],
  ['("abc" starts with "ab", "abc" ends with "b", the words of " a  b ")', "(yes, no, ['a', 'b'])"],
  ['7 padded on the left to 3 + "é" padded on the right to 2 + "|" * 2', "  7é ||"],
  ['(" 12 " read as a number + 1, "1x" can be read as a number)', "(13, no)"],
  ['(the code of "A", the character with code 233, "É", converted to lowercase)', "(65, 'é', 'é')"],
  ['"{" + "}" + "{}"', "{}{}"],
  ["the list of n for each n in whole numbers from 1 through 5 where (n is greater than 3)", "[4, 5]"],
  ["the keys of a record with 1: 2, “a”: 3", "[1, 'a']"],
  ["speed of a thing with top speed: 2, speed: 1", "1"],
])("%s", (expression, shown) => expect(printed(`Display ${expression}`)).toBe(`${shown}\n`));

test("choices, counting and tables", () => {
  const program = cards(
    "Set sizes to this list",
    "  1, 5,",
    "  # a big one",
    "  (2 + 3) * 10",
    "Set total to 0",
    "For each size in sizes, repeat",
    "  If size is less than 2, then",
    "    Decrease total",
    "  Otherwise if size is less than 10, then",
    "    Repeat size times",
    "      Increase total by 2",
    "  Otherwise",
    "    Remove the item at position 0 from sizes",
    'Display "{total} {sizes}" and stay on the line',
  );
  expect(printed(program)).toBe("9 [5, 50]");
});

test("a function is a value", () => {
  const program = cards(
    "Define function: Double - Inputs: n",
    "  Return to the caller with result: n * 2",
    'Set job to the function "Double"',
    "Display the result of calling job with 4",
  );
  expect(printed(program)).toBe("8\n");
});

test("no added card could be taken for an assignment", () => {
  expect(STATEMENTS.filter((phrase) => !phrase.published && /^(set|update)$/.test(phrase.head[0]))).toEqual([]);
});

describe("libraries", () => {
  const files = {
    "parts/counter.cards": cards(
      'Include "shared"',
      "Share: count",
      "Set (count, secret) to (0, 1)",
      "Define shared card: Count up",
      "  Increase count by secret",
      "Define function: Hidden",
      "  Display 0",
    ),
    "parts/shared.cards": cards(
      'Display "once"',
      "Define shared phrase: twice [n]",
      "  Return to the caller with result: 2 * n",
    ),
  };

  test("run once, and keep their names to themselves", () => {
    const program = cards(
      'Include "parts/counter"',
      'Include "parts/shared.cards"',
      "Set secret to 100",
      "Count up",
      "Display twice count + secret",
    );
    expect(printed(program, { files })).toBe("once\n102\n");
  });

  test.each([
    ['Include "parts/counter"\nCall "Hidden"', /no function called `Hidden`/],
    ['Include "parts/counter"\nDisplay secret', /don't know `secret`/],
    ['Include "test"', /includes this file/],
    ['Include "parts/../../secret"', /own folder/],
    ['Include "/etc/passwd"', /own folder/],
    ['Include "C:\\games\\x"', /own folder/],
    ['Include "missing"', /cannot find `missing.cards`/],
  ])("%j is refused", (program, reason) => expect(messagesOf(program, files)[0].text).toMatch(reason));
});

describe("the console", () => {
  test("declarations are read back", () => {
    const program = cards(
      "Title: Maze #2",
      "About: Get out.",
      "key: space - jump",
      "Setting: Level (default: 3)",
      "Display (the game's title, the game's description, the game's keys, the setting 'level')",
    );
    expect(printed(program)).toBe("('Maze #2', 'Get out.', [('Space', 'jump')], 3)\n");
    expect(printed(program, { settings: { level: 9 } })).toContain(", 9)");
  });

  test("a polling game gets one key a frame, and a click leaves its place", () => {
    const program = cards(
      "Repeat until an instruction leaves this loop",
      "  Display (the key just pressed, the key just pressed, the pointer's column, the pointer's row)",
      "  Wait for the next frame",
    );
    expect(printed(program, { keys: "a?\n" })).toBe("('A', '', 0, 0)\n('/', '', 0, 0)\n('Return', '', 0, 0)\n");
    expect(printed(program, { keys: [["Click", 15, 17]], frames: 2 })).toBe("('Click', '', 2, 2)\n('', '', 2, 2)\n");
  });

  test("stored values come back as they went", () => {
    const stored = {};
    const value = "(2.0, 4611686018427387903, a record with (1, 2): a list containing [no, 'é'])";
    const program = cards("Display the value stored under 'best', or else 0", `Store ${value} under the name 'best'`);
    expect([printed(program, { stored }), printed(program, { stored })]).toEqual([
      "0\n",
      "(2.0, 4611686018427387903, {(1, 2): [no, 'é']})\n",
    ]);
  });

  test("starting afresh keeps the value, the frames and the result, and empties the log", () => {
    const program = cards(
      "Display the value carried over",
      "Wait for a key",
      "Wait 2 seconds",
      "Report the result 'won' with score 3",
      "Start afresh with (the number of frames so far, the time in seconds)",
    );
    const { transcript, machine } = new Player(program).play({ keys: "ab" });
    expect(transcript).toBe("no\n(1, 2)\n(2, 4)\n");
    expect(machine.log).toMatchObject({
      entries: [],
      beginning: { frames: 2, carried: pair(2, 4), result: { outcome: "won", score: 3 } },
    });
  });
});

test("a name after a comma is not taken for an added suffix", () => {
  const program =
    "Set x to 2.7\nSet rounded to x, rounded\nDisplay (x, rounded)\nDisplay a list containing [x, rounded + 1]\nDisplay (x, rounded down)";
  expect(printed(program)).toBe("(2.7, 3)\n[2.7, 4]\n2\n");
});
