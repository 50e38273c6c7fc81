import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openDataFile } from "../../host/formats/open";
import { corpusPath, hasCorpus } from "../support/corpus";
import { Player, shipped } from "../support/play";

function browse(content, ...lines) {
  const file = openDataFile("cave.text", Buffer.from(content));
  return new Player(shipped("browse"), { file }).play({ lines });
}

const CAVE = '$Hall\nA big hall.\nIt echoes.\n$hall\nA small hall.\n$back hall\n"Hall\n$empty\n$quit\nNever shown.\n';

test("a name shows its text, and letter case matters", () => {
  const { transcript } = browse(CAVE, "hall", "back hall  ", "HALL", "empty");
  expect(transcript).toContain("> hall\nhall\nA small hall.\n");
  expect(transcript).toContain("back hall\nA big hall.\nIt echoes.\n");
  expect(transcript).toContain("> HALL\nThere is no such passage.");
  expect(transcript).toContain("> empty\nempty\n\n> ");
});

test("? lists the names, an empty line asks again, and quit ends", () => {
  const { transcript, stop } = browse(CAVE, "", "?x", "quit", "Hall");
  expect(transcript).toMatch(/> \n\n> \?x\nHall\nhall\nback hall\nempty\nquit\n\n> quit\n$/);
  expect(stop.kind).toBe("ended");
});

test("without a file it says what to open", () => {
  expect(new Player(shipped("browse")).play().transcript).toContain("Open a passage file");
});

test.skipIf(!hasCorpus).each(["adventure2.text", "adventure3.text"])("every passage of %s can be read", (name) => {
  const text = readFileSync(corpusPath("makedesc", name), "utf8");
  const lines = text.split("\n").map((line) => line.trimEnd());
  const names = lines.filter((line) => line.startsWith("$")).map((line) => line.slice(1));
  const { transcript, screen } = browse(text, ...names);
  expect(lines.filter((line) => !/^[$"]/.test(line) && !transcript.includes(line))).toEqual([]);
  expect(screen[0]).toHaveLength(80);
});
