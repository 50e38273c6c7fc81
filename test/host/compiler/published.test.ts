import { describe, expect, test } from "vitest";
import { Player, messagesOf, printed } from "../../support/play";

const cards = (...lines) => lines.join("\n");
const RUN_ONLY = "Run these cards only when called.";
const BOARD = cards("Set board width to 4", "Set board height to 2", "Set board cells to Create empty board cells");

describe("expressions", () => {
  test.each([
    ["2 + 3 × 4 − 1", "13"],
    ["10 − 3 − 2", "5"],
    ["2 −1", "1"],
    ["−3 × −2", "6"],
    ["0.1 + 0.2", "0.30000000000000004"],
    ["0.5 + 0.5", "1.0"],
    ["0.00001 × 1", "1e-05"],
    ["9007199254740992 + 1", "9007199254740993"],
    ["3037000499 × 1518500249", "4611686013944624251"],
    ["remainder of (−7 ÷ 3)", "2"],
    ["remainder of (7 ÷ −3)", "-2"],
    ["remainder of (−7.5 ÷ 2)", "0.5"],
    ["absolute value of −4 + 1", "5"],
    ["not 1 equals 2 and 2 is at most 2", "yes"],
    ["no or 0 or “last”", "last"],
    ["no and item 9 in an empty list", "no"],
    ["1 equals 1.0", "yes"],
    ["“apple” is less than “pear”", "yes"],
    ["(1, 2) is less than (1, 3)", "yes"],
    ["(1, (2, “x”)) is in a list containing [3, (1, (2, “x”))]", "yes"],
    ["a record with “a”: 1, “b”: 2 equals a record with “b”: 2, “a”: 1", "yes"],
    ["(1, 2) equals a list containing [1, 2]", "no"],
    ["“ell” is in “hello”", "yes"],
    ["“a ↵ b”", "a\nb"],
    ["“a\\nb”", "a\\nb"],
    ["“at {item “x” in a record with “x”: 7}!”", "at 7!"],
    ["“ é ”, with surrounding spaces removed, converted to uppercase", "É"],
    ["“\tq ”, with surrounding spaces removed + 1 written as text", "q1"],
    ["number of items in “naïve🙂”", "6"],
    ["item 0 in item 1 in a list containing [1, (2, 3)]", "2"],
    ["the position of 3 in a list containing [1, 3, 3]", "1"],
    ["all of (1, 2, 3) except the first item", "(2, 3)"],
    ["all of an empty list except the last item", "[]"],
    ["the list of (n × n) for each n in whole numbers from 1 up to, but not including, 4", "[1, 4, 9]"],
    ["the list of p for each p in each position and item in “ab”, starting at position 5", "[(5, 'a'), (6, 'b')]"],
    ["at least one result is yes in the list of n equals 2 for each n in (1, 2)", "yes"],
    ["at least one result is yes in a list containing [0, empty text, no]", "no"],
    ["the item in (3, −7, 7) with the largest value: for each n, use absolute value of n", "-7"],
    ["the item in (3, −3, 7) with the smallest value: for each n, use (n × n)", "3"],
    ["a random number from 0 up to, but not including, 1", "0.5665615751722809"],
    ["a random number from 0 up to, but not including, 1 is less than 0.4", "no"],
    [
      "(a randomly chosen item from a list containing [9], a random whole number from 1 through 100, inclusive)",
      "(9, 75)",
    ],
  ])("%s", (expression, shown) => expect(printed(`Display ${expression}`)).toBe(`${shown}\n`));
});

describe("names", () => {
  test.each([
    ["may hold `to`", ["Set turns to wait to 3", "Set copy to turns to wait", "Display copy"], "3"],
    ["may hold `in` and `for`", ["Set time for tea in hours to 4", "Display time for tea in hours + 1"], "5"],
    [
      "may hold `of`",
      [
        "Set number of mines to 2",
        "Set mine list to (1, 2, 3)",
        "Display number of mines + number of items in mine list",
      ],
      "5",
    ],
    [
      "may look like comparisons",
      ["Set move is accepted to 1", "Set move to 2", "Display (move is accepted, move is at least 2)"],
      "(1, yes)",
    ],
    ["may start like an item", ["Set item count to 2", "Display item item count in (5, 6, 7)"], "7"],
    ["may hold a hyphen", ["Set power-up time to 5", "Display power-up time − 1"], "4"],
    ["differ by letter case", ["Set (x, X) to (1, 2)", "Display x − X"], "-1"],
    [
      "win over added phrases",
      ["Set the next key to 1", "Set a new thing to 2", "Display the next key + a new thing"],
      "3",
    ],
    ["win over `this list`", ["Set this list to 4", "Set other to this list", "Display other"], "4"],
    ["are apart from properties", ["Set row to 5", "Display row + row of player"], "5"],
    [
      "can be properties with `of`",
      [BOARD, "Set c to item 0 in board cells", "Set number of eggs of c to 2", "Display number of eggs of c"],
      "2",
    ],
  ])("%s", (_, lines, shown) => expect(printed(cards(...lines))).toBe(`${shown}\n`));

  test("a name that turns another into a property gets a warning", () => {
    const [warning] = messagesOf(cards("Set mines to an empty list", "Set number of mines to 12"));
    expect(warning).toMatchObject({ severity: "warning", line: 2, text: expect.stringContaining("property") });
  });
});

describe("functions and scope", () => {
  test("top-level names are global, and the rest belong to one call", () => {
    const program = cards(
      `Define function: Descend · Inputs: depth · ${RUN_ONLY}`,
      "  Set mine to depth",
      "  For each hidden in a list containing [depth], repeat",
      "    Update total: (total + 1)",
      "    If depth is greater than 0, then",
      "      Call “Descend” with (depth − 1)",
      "    Display “{mine}{hidden}”",
      "If yes, then",
      "  Set (total, hidden) to (0, “kept”)",
      "Call “Descend” with 2",
      "Display “{total} {hidden}”",
    );
    expect(printed(program)).toBe("00\n11\n22\n3 kept\n");
  });

  test("a top-level loop's variable is not global, even if it is updated", () => {
    const program = cards(
      `Define function: Meddle · ${RUN_ONLY}`,
      "  Set n to 100",
      "For each n in (1, 2), repeat",
      "  Update n: (n × 2)",
      "  Call “Meddle”",
      "  Display n",
    );
    expect(printed(program)).toBe("2\n4\n");
  });

  test("a call takes operands while it has inputs left", () => {
    const program = cards(
      `Define function: One · Inputs: a · ${RUN_ONLY}`,
      "  Return to the caller with result: a",
      `Define function: Two · Inputs: a, b (default: 10) · ${RUN_ONLY}`,
      "  Return to the caller with result: (a + b)",
      "Display (the result of calling “One” with 1, 2)",
      "Display (the result of calling “Two” with 1, 2)",
      "Display the result of calling “Two” with 1",
      "Display the result of calling “One” with (1, 2)",
    );
    expect(printed(program)).toBe("(1, 2)\n3\n11\n(1, 2)\n");
  });

  test("values are worked out from left to right, even if a call changes a name", () => {
    const program = cards(
      "Set n to 1",
      `Define function: Bump · ${RUN_ONLY}`,
      "  Update n: (n + 10)",
      "  Return to the caller with result: n",
      "Display n + the result of calling “Bump” + n",
    );
    expect(printed(program)).toBe("23\n");
  });

  test("a function can pass its own inputs to itself in another order", () => {
    const program = cards(
      `Define function: Swap · Inputs: a, b, n · ${RUN_ONLY}`,
      "  If n equals 0, then",
      "    Return to the caller with result: (a, b)",
      "  Return to the caller with result: the result of calling “Swap” with b, a, (n − 1)",
      "Display the result of calling “Swap” with 1, 2, 20001",
    );
    expect(printed(program)).toBe("(2, 1)\n");
  });
});

describe("statements", () => {
  test("assignment works out every value, then assigns from left to right", () => {
    const program = cards(
      "Set (a, b, list) to (0, 1, a list containing [7, 8])",
      "Set (a, b) to (b, a)",
      "Set (b, item b in list) to (1, 9)",
      "Display (a, b, list)",
    );
    expect(printed(program)).toBe("(1, 1, [7, 9])\n");
  });

  test("lists are shared, and a loop sees them grow", () => {
    const program = cards(
      "Set first to a list containing [1]",
      "Set (same, other) to (first, a copy of first)",
      "For each n in first, repeat",
      "  If n is less than 4, then",
      "    Add (n + 1) to the end of same",
      "Insert 2 at position 4 in first",
      "Remove 2 from first",
      "Display (first, other)",
    );
    expect(printed(program)).toBe("([1, 3, 4, 2], [1])\n");
  });

  test("a remark may open like a statement", () => {
    const program = cards(
      "Place mines randomly and count the # of “neighbours.",
      "Set the # of mines.",
      "Key: the snake grows.",
      "Display 1",
    );
    expect([messagesOf(program), printed(program)]).toEqual([[], "1\n"]);
  });

  test("typed input is echoed as it is, and never interpolated", () => {
    const program = "Display “<{the player’s answer after asking “? ”}>”";
    expect(printed(program, { lines: [" {1} ^C"] })).toBe("?  {1} ^C\n< {1} ^C>\n");
  });

  test("Ctrl+C abandons the calls inside the innermost interruptible block", () => {
    const program = cards(
      `Define function: Doze · Inputs: n · ${RUN_ONLY}`,
      "  Wait 1 seconds",
      "  Display “woke {n}”",
      "For each n in (1, 2, 3), repeat",
      "  Run these instructions; allow the player to interrupt",
      "    If n equals 3, then",
      "      Leave the innermost loop",
      "    Call “Doze” with n",
      "  If the player presses Ctrl+C",
      "    Display “stopped {n}”",
      "    Display the player’s answer after asking empty text",
      "Wait 1 seconds",
      "End the program",
      "Display “never”",
    );
    const player = new Player(program).play({ lines: ["^C", "a", "b"] });
    expect([player.transcript, player.machine.interruptible]).toEqual(["stopped 1\na\na\nwoke 2\n", false]);
  });
});

describe("the board", () => {
  test("draws the player over the last piece, over the cell", () => {
    const program = cards(
      BOARD,
      "Load the board from “field.txt”",
      "Add a moving piece with symbol “A” at column 2, row 0",
      "Add a moving piece with symbol “B” at column 2, row 0",
      "Display (the player can move forward 2 square(s), the player can move forward 3 square(s))",
      "Move the player forward 3 square(s)",
      "Move the player forward 1 square(s)",
      "Display (the player stands on an egg, the player stands on a diamond)",
      "Remove the diamond under the player",
      "Set the player’s starting position to column 0, row 0",
      "Redraw the board from its current pieces",
    );
    const files = { "field.txt": "A title\r\n\r\n[#][M][o][G]  \r\n[>][X][o][#]" };
    expect(printed(program, { files })).toBe("(yes, no)\n(no, yes)\n[>][ ][B][G]\n[ ][ ][o][#]\n");
  });

  test("cells are equal only to themselves", () => {
    expect(printed(cards(BOARD, "Display the position of item 5 in board cells in board cells"))).toBe("5\n");
  });
});
