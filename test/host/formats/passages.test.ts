import { expect, test } from "vitest";
import { readPassages } from "../../../host/formats/passages";
import { bytesOf, open, plain, refusalOf, SAMPLES } from "./samples";

function read(text, others = {}) {
  const passages = readPassages("sample", text, (name) => others[name] && bytesOf(others[name]));
  return Object.fromEntries([...passages].map(([name, passage]) => [name, passage.text]));
}

test("passages become a list of names and a record of texts", () => {
  const cave = "It is dark.\nWater drips.";
  expect(plain(open(SAMPLES.passages).value)).toEqual({
    name: "sample",
    kind: "passages",
    names: ["cave", "pit", "hall", "deep pit"],
    passages: { cave, pit: cave, hall: "Wide.", "deep pit": cave },
  });
});

test("names that are numbers keep their order", () => {
  expect(plain(open("$2\nTwo\n$1\nOne\n").value).names).toEqual(["2", "1"]);
});

test("empty lines are skipped, a line of spaces is text, and a passage may be empty", () => {
  expect(read("$a  \n\none\n \n two\n$A\n")).toEqual({ a: "one\n\n two", A: "" });
});

test("a ditto may follow a ditto, have a space after its quote, or be curled", () => {
  const passages = read('$a\nSame\n$b\n"\n$c\n"\n$d\n" a\n$e\n”\n$f\n“Halt!”');
  expect(passages).toEqual({ a: "Same", b: "Same", c: "Same", d: "Same", e: "Same", f: "“Halt!”" });
});

test("nothing is cut", () => {
  const [name, line] = ["n".repeat(500), "w".repeat(5000)];
  const passages = read(Array.from({ length: 300 }, (_, at) => `$${name}${at}\n${line}\n`).join(""));
  expect(Object.keys(passages)).toHaveLength(300);
  expect(passages[`${name}299`]).toBe(line);
});

test("a chain carries on in the next file and never comes back", () => {
  const others = { second: 'two\r\n$b\r\n"a\r\n> ./third', third: "$c\nEnd" };
  expect(read("$a\none\n>second\n$ignored", others)).toEqual({ a: "one\ntwo", b: "one\ntwo", c: "End" });
});

test.each([
  ["$a\n$a\nmore", /^sample, line 2: There is already a passage called “a”, on line 1/],
  ['$a\n"b\n$b', /^sample, line 2: .*no earlier passage/],
  ['$a\n"a', /^sample, line 2: .*ditto of itself/],
  ['$a\n"', /^sample, line 2: .*first passage/],
  ['"\n$a', /^sample, line 1: A ditto needs/],
  ["stray\nwords\n$a", /^sample, line 1: .*before the first passage[^\n]*$/],
  ['$a\n$b\n"\ntext', /^sample, line 4: .*is a ditto/],
  ['$a\n$b\ntext\n"', /^sample, line 4: .*both text and a ditto/],
  ['$a\n$b\n"\n"a', /^sample, line 4: .*already has a ditto/],
  ["$\ntext", /^sample, line 1: .*no name/],
  ["$a\n>absent", /^sample, line 2: .*“absent”, is missing/],
  ["$a\n>loop", /^loop, line 2: .*cycle/],
  ["$b\n>loop", /^loop, line 1: .*on line 1 of sample.*\nloop, line 2/],
])("%j is refused", (text, message) => {
  expect(refusalOf(() => read(text, { loop: "$b\n>sample" }))).toMatch(message);
});
