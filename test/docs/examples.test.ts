import { describe, expect, test } from "vitest";
import { compile } from "../../host/compiler/compile";
import { OPERANDS, STATEMENTS } from "../../host/compiler/grammar";
import { Player, sourcesOf } from "../support/play";

const PAGES = import.meta.glob(["../../docs/*.md", "../../README.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const EXAMPLE =
  /^```(cards|adventure)\n(.*?)^```\n(?:(?:(?!```).)*?^```input\n(.*?)^```\n)?(?:(?:(?!```).)*?^```output\n(.*?)^```\n)?/gms;

describe.each(Object.entries(PAGES).filter(([, text]) => text.match(EXAMPLE)))("%s", (_, text) => {
  const examples = [...text.matchAll(EXAMPLE)].map(([, kind, source, input = "", output = ""]) => ({
    kind,
    source,
    input,
    output,
  }));
  test.each(examples)("example %# runs as it says", ({ kind, source, input, output }) => {
    const { program, messages } = compile(sourcesOf(source, {}, `example.${kind}`));
    expect(messages).toEqual([]);
    const { transcript } = new Player(program).play({
      lines: input.split("\n").slice(0, -1),
      keys: ["Return", "Right", "Up", "Space"],
      frames: 200,
    });
    const inOrder = output.split("\n").map((line) => line.replace(/[^\w ]/g, "\\$&"));
    expect(transcript).toMatch(new RegExp(inOrder.join("[^]*")));
  });
});

test("every card is in the reference", () => {
  const plain = (text) => text.toLowerCase().replaceAll("'", "’");
  const reference = plain(Object.values(PAGES).join("\n"));
  // Endings and spellings that the reference gives once for many cards.
  const wordings = [...STATEMENTS, ...OPERANDS].map(({ wording }) =>
    wording.replace(/ in \[ink\].*| squares?$/, "").replace("Otherwise,", "Otherwise"),
  );
  const isListed = (wording) => {
    const pieces = plain(wording)
      .split(/\[.*?\]/)
      .map((piece) => piece.replace(/[()+]/g, "\\$&"));
    return new RegExp(pieces.join("[^`]+")).test(reference);
  };
  expect(wordings.filter((wording) => !isListed(wording))).toEqual([]);
});
