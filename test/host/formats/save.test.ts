import { readFileSync } from "node:fs";
import fc from "fast-check";
import { gunzipSync, gzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { compileOrRefuse } from "../../../host/compiler/compile";
import { SHIPPED_GAMES } from "../../../host/compiler/shipped";
import { openData } from "../../../host/formats/cartridge";
import { readSave, saveOf, writeSave } from "../../../host/formats/save";
import { Refusal } from "../../../host/machine/refusal";
import { Player, shipped } from "../../support/play";

const VERSION_1 = new Uint8Array(readFileSync(new URL("samples/version-1.save", import.meta.url)));
/** As in a script, so that two runs of one game cannot differ by what they have stored. */
const NO_STORAGE = new Proxy({}, { set: () => true });
const HEADER = "RUSSET SAVE 1\n";

function open(bytes, program) {
  const { sources, data, ...power } = readSave(bytes);
  return new Player(program ?? compileOrRefuse(sources), { ...power, stored: NO_STORAGE, file: openData(data) });
}

const withContents = (change) =>
  Buffer.concat([
    Buffer.from(HEADER),
    gzipSync(Buffer.from(change(Buffer.from(gunzipSync(VERSION_1.subarray(HEADER.length))).toString()))),
  ]);

test("a version 1 save opens whole, and carries on", () => {
  const player = open(VERSION_1).play({ lines: ["later"] });
  expect(player.transcript).toMatchInlineSnapshot(`
    "((390, 2.0, 4611686018427387903, {'é': [yes]}), 3, {'hall': 'A hall.', 'attic': 'An attic.'})
    [>][o]
    K X 1.5
    ? first
    first 17
    ? later
    later 901
    ? "
  `);
  expect([player.result, player.machine.frames]).toMatchInlineSnapshot(`
    [
      {
        "outcome": "lost",
        "score": 4,
      },
      2,
    ]
  `);
});

describe("a bad save is refused with the reason", () => {
  test("cut anywhere", () => {
    for (let length = 11; length < VERSION_1.length; length++)
      expect(() => readSave(VERSION_1.subarray(0, length))).toThrow(/cut short or damaged/);
  });

  test("with any bit of its contents changed", () => {
    const firstContent = HEADER.length + 10;
    for (let at = firstContent; at < VERSION_1.length; at++)
      expect(() => readSave(VERSION_1.with(at, VERSION_1[at] ^ 1))).toThrow(/damaged/);
  });

  test("from a newer version", () =>
    expect(() => readSave(VERSION_1.with(12, "2".charCodeAt(0)))).toThrow(/newer Russet/));

  test("or else it runs, whatever it holds", () => {
    const junk = fc.constantFrom(
      "null",
      "-1",
      "1e99",
      '"x"',
      "[]",
      "{}",
      "[[[]]]",
      '{"whole":"9"}',
      '{"record":[[[],1]]}',
      "false",
    );
    fc.assert(
      fc.property(fc.nat(), junk, (place, value) => {
        const mutate = (text) => {
          const parts = text.split(/(\d+|"[a-z]+"(?!:)|null|false)/);
          return parts.with((place % (parts.length >> 1)) * 2 + 1, value).join("");
        };
        const attempt = () => {
          try {
            const { machine } = open(withContents(mutate));
            for (let run = 0; run < 10; run++) machine.run(1000);
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }
        };
        expect(attempt).not.toThrow();
      }),
      { numRuns: 150 },
    );
  });
});

const COMMANDS = ["n", "s", "e", "w", "u", "d", "take all", "look", "light", "yes", "undo"];

test.each(SHIPPED_GAMES.map(({ name }) => name))(
  "saving %s at any point and carrying on equals playing straight through",
  (name) => {
    const program = shipped(name);
    const typesLines = new Player(program).play().stop.question?.kind === "line";
    const input = fc.array(fc.constantFrom(...(typesLines ? COMMANDS : "wasdwasd \n\nzrfo")), {
      maxLength: 150,
      size: "max",
    });
    const play = (player, typed) => player.play(typesLines ? { lines: typed } : { keys: typed.join("") });
    const stateOf = ({ screen, result, machine }) => [screen, result, machine.frames, JSON.stringify(machine.log)];
    fc.assert(
      fc.property(input, input, fc.nat(), (before, after, seed) => {
        const { machine } = play(new Player(program, { seed, stored: NO_STORAGE }), before);
        const resumed = play(open(writeSave(saveOf(machine, [])), program), after);
        expect(stateOf(resumed)).toEqual(
          stateOf(play(new Player(program, { seed, stored: NO_STORAGE }), [...before, ...after])),
        );
      }),
      { numRuns: 6 },
    );
  },
);
