import { expect, test } from "vitest";
import { open, plain, refusalOf, ROOM, SAMPLES } from "./samples";

const read = (content, name) => plain(open(content, name).value);

test("a collection becomes a record of levels", () => {
  expect(read(SAMPLES.sokoban)).toEqual({
    name: "sample",
    kind: "sokoban",
    title: "Rooms",
    skipped: [],
    levels: [
      { number: 1, title: "One", rows: ["#####", "#@$.#", "#####"], width: 5, height: 3, solution: "R" },
      { number: 2, title: "Two", rows: ["######", "#@ $.#", "######"], width: 6, height: 3, solution: "" },
    ],
  });
});

test.each([
  " ####\n## +#\n# $*#\n#####",
  "    ####  \n   ## +#\n   # $*#\n   #####",
  "\t ####\n\t## +#\n\t# $*#\n\t#####",
  "------\n_####_\n##-P#_\n#-bB#_\n#####_\n------",
  "\u00a0####\n##\u00a0+#\n#\u00a0$*#\n#####",
  " ####\n\n## +#\n\n# $*#\n\n#####\n",
  "-4#|2#-+#|\n#-$*#|5#",
  "-2(2(#))|##-+#|#-$*#|5#",
  "#########\n# Title #\n#########\n\n#1\n ####\n## +#\n# $*#\n#####\nTitle: a#1",
])("%j is one and the same level", (text) => {
  expect(read(text).levels).toMatchObject([{ number: 1, rows: [" ####", "## +#", "# $*#", "#####"] }]);
});

test("an empty row and decoration outside the walls stay in their level", () => {
  expect(read(`${ROOM}\n-\n * *`).levels[0].rows).toEqual([...ROOM.split("\n"), "", " * *"]);
});

test.each([
  `; Set\n\n; A\n\n${ROOM}\n\n; B\n\n${ROOM}\n`,
  `; Set\n\n${ROOM}\n; A\n\n${ROOM}\n; B\n`,
  `A\n${ROOM}\nB\n${ROOM}`,
  `${ROOM}\n\nA\n\n${ROOM}\n\nB`,
  `Title: Set\n\n${ROOM}\nID: 1\nTitle: A\n${ROOM}\ntitle: B\n`,
  `Title: A\nAuthor: Me\n${ROOM}\n\nTitle: B\n\n${ROOM}\n`,
  `:: remark\nA\n${ROOM}\nAuthor: Me\nComment:\nHard\nComment-End:\n\nB\n:: remark\n${ROOM}\nSolution\nR`,
])("the titles of %j are A and B", (text) => {
  expect(read(text).levels.map((level) => level.title)).toEqual(["A", "B"]);
});

test.each([
  ["Solution/Moves 12/2\nuR1\n0l\n\nSolution/Pushes\nd", "uRllllllllll"],
  ["; Solution: 2(ur)*D", "ururD"],
  ["savegame\nuu", ""],
  ["Solution: unknown\nAuthor: Me", ""],
  ["Solution\n999999999r", ""],
])("the notes %j give the solution %j", (notes, solution) => {
  expect(read(`${ROOM}\n${notes}`).levels[0].solution).toBe(solution);
});

test.each([
  ["#####\n# $.#\n#####", "no player"],
  ["######\n#@@$.#\n######", "2 players"],
  ["#####\n#@  #\n#####", "no boxes"],
  ["####\n#  #\n####", "no player"],
  ["######\n#@$$.#\n######", "2 boxes but 1 goal"],
  ["## ##\n#@$.#\n#####", "row 1, column 3"],
  ["#####\n#@$.#\n# x #\n#   #\n#####", "“x” is not a Sokoban square"],
  ["######\n#@\t$.#\n######", "a tab"],
  ["999(999(999#))|#@$.#|5#", "over 500 squares"],
  ["2(5#|#@$.#|5#", "brackets"],
])("the broken level %j is named, and the next keeps its number", (broken, reason) => {
  const { levels, skipped } = read(`; A\n${ROOM}\n\n; B\n${broken}\n\n; C\n${ROOM}\n`);
  expect(levels).toMatchObject([
    { number: 1, title: "A" },
    { number: 3, title: "C" },
  ]);
  expect(skipped).toEqual([expect.stringContaining("Level 2, “B”, on line 7 is skipped")]);
  expect(skipped[0]).toContain(reason);
});

test("a file with nothing to play is refused with the reasons", () => {
  expect(refusalOf(() => read("#####\n# $.#\n#####"))).toMatch(/No level.*\n.*no player/);
});

test("SLC honours entities and its declared encoding, also after it has been saved as UTF-8", () => {
  const xml = SAMPLES.slc
    .replace("?>", ' encoding="ISO-8859-1"?>\n<!DOCTYPE SokobanLevels SYSTEM "x.dtd">')
    .replace("Rooms", "Café");
  for (const encoding of ["latin1", "utf8"]) {
    expect(read(Buffer.from(xml, encoding))).toMatchObject({
      title: "Café",
      levels: [{ title: "A & B", rows: ROOM.split("\n") }],
    });
  }
});

test("broken XML is refused with its line", () => {
  expect(refusalOf(() => read(SAMPLES.slc.replace("</Level>", "")))).toMatch(/line 7: The XML is broken/);
  expect(refusalOf(() => read(`<SokobanLevels>${"<a>".repeat(50_000)}`))).toMatch(/nested too deeply/);
});

test.each(["\n", "\n\n"])("levels of one line each stay apart, with %j between them", (gap) => {
  const { levels, skipped } = read(["5#|#@$.#|5#", "6#|#@$.-#|6#", "7#|#@$.2-#|7#", ""].join(gap));
  expect([levels.map((level) => level.width), skipped]).toEqual([[5, 6, 7], []]);
});
