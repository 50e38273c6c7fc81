// Compiles a text as it is typed, away from both the page and the running game.
import { DIRECTIONS } from "../../compiler/adventure/directions";
import { HEADINGS, LABELS, capitalised } from "../../compiler/adventure/entries";
import { EXAMPLES } from "../../compiler/adventure/rules";
import type { World } from "../../compiler/adventure/world";
import { compile } from "../../compiler/compile";
import { OPERATORS } from "../../compiler/grammar";
import { LIBRARY } from "../../compiler/includes";
import { drawMap } from "../../compiler/map/draw";
import type { Phrase } from "../../compiler/phrase";
import type { Vocabulary } from "../../compiler/vocabulary";
import type { CheckRequest, Checked, Words } from "../workbench/protocol";

/** The compiler reads these by rules of their own, so they are in no phrasebook. */
const OTHER_STATEMENTS = [
  "Define card: [its words]",
  "Define phrase: [its words]",
  "Define function: [name]",
  `Include “${LIBRARY}[name]”`,
  "Title: [name]",
  "About: [a sentence]",
  "Key: [key] - [what it does]",
];
const OTHER_OPERANDS = [
  "a list containing [[items]]",
  "a record with “[key]”: [value]",
  "a thing with [property]: [value]",
  ...OPERATORS.flatMap(({ words }) => (words.join("").length > 3 ? words.join(" ") : [])),
];
const RULES = [...EXAMPLES, "On arriving in [room]", "Before [doing]", "Instead of [doing]", "After [doing]"];

function wordsOf({ phrasebooks, names, properties, functions }: Vocabulary): Words {
  const statements = phrasebooks.flatMap((book) => book.allStatements);
  const operands = phrasebooks.flatMap((book) => book.allOperands);
  const wordings = (phrases: Phrase<unknown>[]): string[] =>
    phrases.map(({ wording, isSuffix }) => (isSuffix ? wording.replace(/^\[.*?\]\W*/, "") : wording));
  const phrases = new Set([...statements, ...operands].map(({ wording }) => wording.toLowerCase()));
  const called = [...functions].filter(([name]) => !phrases.has(name.toLowerCase()));
  const calls = called.map(([name, { least }]) => `“${name}”${least > 0 ? " with [inputs]" : ""}`);
  return {
    statements: [...wordings(statements), ...calls.map((call) => `Call ${call}`), ...OTHER_STATEMENTS],
    operands: [...wordings(operands), ...calls.map((call) => `the result of calling ${call}`), ...OTHER_OPERANDS],
    names: [...new Set([...names.all, ...properties.all])],
  };
}

function adventureWordsOf({ rooms, objects, groups, problems }: World): Checked["adventure"] {
  const asLabels = (words: string[]): string[] => words.map((word) => `${capitalised(word)}: `);
  const labels = [...LABELS].map(([kind, own]): [string, string[]] => [
    kind,
    asLabels([...own.filter((label) => label !== "if"), ...(kind === "room" ? DIRECTIONS.keys() : [])]),
  ]);
  return {
    headings: [...asLabels(HEADINGS), ...RULES],
    labels: new Map(labels),
    names: [rooms, objects, groups, problems].flatMap(({ all }) => all.map(({ name }) => name)),
  };
}

self.onmessage = ({ data: { sources, wantsMap } }: MessageEvent<CheckRequest>) => {
  const { program, messages, vocabularies, world } = compile(sources);
  const checked: Checked = {
    messages,
    words: new Map([...vocabularies].map(([file, vocabulary]) => [file, wordsOf(vocabulary)])),
    adventure: world && adventureWordsOf(world),
    map: wantsMap && program && world ? drawMap(world, program.declarations.title) : undefined,
  };
  self.postMessage(checked);
};
