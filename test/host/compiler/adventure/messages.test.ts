import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shippedText } from "../../../../host/compiler/shipped";
import { gatherSources } from "../../../../host/compiler/sources";
import { compile } from "../../../../host/compiler/compile";
import { Adventurer, adventureSources, compileAdventure } from "../../../support/adventure";
import { adventureOf } from "../../../../host/bench/samples";

const BASE = "Room: Hall\n  North: Study\nRoom: Study\nObject: lamp\n  In: Hall\n";
const STARTER = shippedText("templates/starter.adventure");
const WIN_STARTER = "e, take key, wn, open door, n, take matches, u, light beacon";

/** Each message as its severity, the words that it marks, and its text. */
function messagesFor(text, files) {
  const lines = text.split("\n");
  return compileAdventure(text, files).messages.map(({ severity, line, from, to, text: said }) =>
    [severity, from === undefined ? "" : lines[line - 1].slice(from, to), said].join("|"),
  );
}

test.each([
  ["Room: Attic\n  Down: Hal", "error|Hal|There is no room called `Hal`. Did you mean `Hall`?"],
  ["Room: Attic\n  Down: Garden", "error|Garden|There is no room called `Garden`. Add `Room: Garden`"],
  ["Room: Attic\n  Dwon: Hall", "`Dwon` is not a direction. Did you mean `Down`?"],
  ["Room: Attic\n  Down Hall", "Write an exit with a colon, like `Down: Hall`."],
  ["Room: Attic\n  Down: Hall\n  Down: Study", "already has a way down"],
  ["Room: Attic\n  Down: Hall, through lamp", "error|lamp|Only a door"],
  ["Room: Attic\n  Down: Hall, if the player caries “lamp”", "Did you mean `the player carries`?"],
  ["Room: Attic\n  Down: Hall\n  Otherwise: No.", "no `if` or `unless`"],
  ["Room: Attic\n  Drak: yes", "error|Drak|I don't know `Drak`. Did you mean `Dark`?"],
  ["Room: Attic\n  Dark: very", "error|very|`Dark` cannot be `very`."],
  ["Room: Attic\n  Points: ten", "error|ten|Give a whole number"],
  ["Room: Attic\n  Key: lamp", "error|Key|`Key` does not belong under `Room: Attic`."],
  ["Room: the hall", "already the name of the room on line 1"],
  ["Rom: Attic\n  Dusty.", "error|Rom|I don't know `Rom`. Did you mean `Room`?"],
  ["Room Attic", "Put a colon after `Room`."],
  ["Object: coin\n  In: lamp", "`lamp` cannot hold anything"],
  ["Container: box\n  In: box", "`box` is inside itself"],
  ["Start: Stdy", "error|Stdy|There is no room called `Stdy`. Did you mean `Study`?"],
  ["Without: inventroy", "Did you mean `inventory`?"],
  ["Instead of tkaing lamp\n  Say 1", "error|tkaing|I don't know the verb `tkaing`. Did you mean `taking`?"],
  ["Instead of taking lanp in Hall\n  Say 1", "error|lanp|There is no object called `lanp`. Did you mean `lamp`?"],
  ["On arriving in Stud\n  Say 1", "error|Stud|There is no room called `Stud`."],
  ["On ariving in Hall\n  Say 1", "Did you mean `On arriving`?"],
  ["After evry turn\n  Say 1", "Did you mean `After every turn`?"],
  ["On arriving in Hall", "This rule has no cards."],
  ["Room: Attic\n  On arriving in Attic\n    Say 1", "Move it, and its cards with it, to the left margin."],
  ['At the start\n  Destroy "lanp"', 'error|"lanp"|There is no object called `lanp`. Did you mean `lamp`?'],
  ["At the start\n  Destroy lamp", "put it in quotes"],
  ['At the start\n  Recite "tale"', "There is no passage called `tale`."],
  ["Passages: gone.text", "I cannot find `gone.text`."],
  ["Passages: ../secret.text", "only files in its own folder"],
  ['Passage: lamp\n  Say "Hello"', "warning||This looks like a card"],
  ["When the player enters Hall\n  Say 1", "I don't know this rule."],
  ["Room: Attic\n  If raining: Wet.", "error|raining|I don't know `raining`. Give it a value first"],
  ["Problem: riddle\n  Solved when:", "This card stops too soon"],
  ["Room: Attic", "warning||`Attic` cannot be reached from `Hall`."],
  ["Passage: tale\n  Once.", "warning||`tale` is a passage that is never shown."],
  ["Object: coin", "warning||`coin` is nowhere"],
  ["Problem: riddle", "warning||`riddle` can never be solved."],
  ["Object: torch\n  In: Hall\n  Also: lamp", "warning||`lamp` has two meanings"],
  ["Verb: rub, wipe\nVerb: clean, wipe", "warning|wipe|`wipe` has two meanings"],
  ["Verb: whistle, w", "has two meanings: it is also a direction"],
])("%j gets one message", (lines, expected) => {
  expect(messagesFor(BASE + lines)).toEqual([expect.stringContaining(expected)]);
});

test("every mistake is reported in one pass, on its own line", () => {
  const { messages } = compileAdventure("Room: A\n  Up: B\n  Dark: 3\nAt the start\n  Sya 1\n  Solve “x”\nDor: gate");
  expect(messages.map(({ line }) => line)).toEqual([2, 3, 5, 6, 7]);
});

test.each(["", "Title: Nothing"])("%j needs a room", (text) => {
  expect(messagesFor(text)).toEqual([expect.stringContaining("An adventure needs a room.")]);
});

test("a room that a rule leads to, and a passage whose name is put together, are in use", () => {
  const rule = 'At the start\n  Move the player to "attic"\n  Recite "tale {1}"';
  expect(messagesFor(`${BASE}Room: Attic\nPassage: tale 1\n  Once.\n${rule}`)).toEqual([]);
});

test.each([
  "A sign says: KEEP OUT.",
  "Note: the floor is wet.",
  "Before you stands a statue.",
  "After raining all day, it has stopped.",
  "Set in the wall is a door to nowhere.",
  "If you listen, you hear water.",
  "3 steps lead nowhere. {Really} #1 “odd",
  "A path leads to the\nnorth: it is steep, and wet.",
])("%j is prose, indented or not", (prose) => {
  for (const indent of ["", "  "]) {
    const { world, messages } = compileAdventure(`Room: Hall\n${prose.replace(/^/gm, indent)}`);
    expect(messages).toEqual([]);
    expect(world.start.description[0].text).toBe(prose.replace("\n", " "));
  }
});

test.each([
  ["Windows line ends and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["old Mac line ends", (text) => text.replaceAll("\n", "\r")],
  ["tabs and trailing spaces", (text) => text.replaceAll("  ", "\t").replaceAll("\n", "  \n")],
  ["straight quotes", (text) => text.replace(/[“”]/g, '"')],
  ["capitals", (text) => text.toUpperCase()],
  ["small letters", (text) => text.toLowerCase()],
  ["an indent throughout", (text) => text.replace(/^/gm, "    ")],
  ["unindented entries", (text) => text.replace(/^ +(?=[^]*^Instead)/gm, "")],
  ["double spacing", (text) => text.replaceAll("\n", "\n\n")],
  ["loose colons and full stops", (text) => text.replace(/(North|In|Key|Ending|Points): (.*)/g, "$1 :$2.")],
])("the starter is won when saved with %s", (_, change) => {
  expect(new Adventurer(change(STARTER)).ending(WIN_STARTER)).toEqual(["won", 50]);
});

test("an adventure is known by its rooms when its name does not say", () => {
  expect(compile(gatherSources("Pasted text", STARTER)).world.rooms.all).toHaveLength(5);
});

describe("passage files", () => {
  const GAME = "Passages: text/one.text\nRoom: Hall\n  Up: Attic\nRoom: Attic\n  Text: loft\n";
  const files = { "text/one.text": "$HALL\nA long\nhall.\n>two.text\n", "text/two.text": "$loft\nDusty.\n" };

  test("describe rooms, and travel with the sources when chained", () => {
    const sources = adventureSources(GAME, files);
    expect(sources.files).toMatchObject(files);
    const player = new Adventurer(compile(sources).program);
    expect(player.transcript + player.type("u")).toMatch(/A long hall\.[^]*Dusty\./);
  });

  test("have their mistakes and unused passages placed in their own files", () => {
    const placesWith = (text) =>
      compileAdventure(GAME, { ...files, "text/two.text": text }).messages.map(({ file, line }) => [file, line]);
    expect(placesWith('$loft\n"cellar')).toEqual([["text/two.text", 2]]);
    expect(placesWith("$loft\nDusty.\n$spare\nUnused.")).toEqual([["text/two.text", 3]]);
  });
});

test("10,000 rooms and 20,000 passages can be played across", () => {
  const player = new Adventurer(adventureOf(10_000));
  expect(player.type("e".repeat(99), "x token 99")).toContain("stamped with the number 99,");
  expect(player.ending("take token 99", "s".repeat(99))).toEqual(["won", 1]);
});

test("an adventure past the limit is refused before it is read", () => {
  const { messages } = compile(adventureSources(BASE + "Room: Again\n".repeat(750_000)));
  expect(messages.map(({ text }) => text)).toEqual([expect.stringContaining("over 750,000 lines")]);
});

test("a mutated game gives messages or a program, and nothing else", () => {
  const samples = [STARTER, shippedText("adventure-2.adventure")].map((text) => text.split(/(?<=[\s:,])/));
  const odd = fc.constantFrom(
    "",
    ":",
    "\n",
    "\n  ",
    "“",
    '"',
    "{",
    ",",
    "if ",
    "in ",
    "or ",
    "__proto__",
    "\0",
    "Room: ",
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.oneof(odd, fc.nat())), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(fc.constantFrom(0, 0, 0, 1), edits, (sample, changes) => {
      const pieces = [...samples[sample]];
      for (const [at, cut, piece] of changes)
        pieces.splice(at % pieces.length, cut, typeof piece === "string" ? piece : pieces[piece % pieces.length]);
      const { program, messages } = compileAdventure(pieces.join(""));
      expect(messages.some(({ severity }) => severity === "error")).toBe(!program);
      expect(messages.filter(({ file }) => file !== "test.adventure")).toEqual([]);
    }),
    { numRuns: 100 },
  );
});
