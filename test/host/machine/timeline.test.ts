import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DISPLAY_END, TEXT_PAGE } from "../../../assembly/memory-map";
import { compileOrRefuse } from "../../../host/compiler/compile";
import { inspect, stepBack, watchCards } from "../../../host/machine/debugger";
import { SNAPSHOT_BUDGET } from "../../../host/machine/timeline";
import { Player, printed, sourcesOf } from "../../support/play";

const cards = (...lines) => lines.join("\n");

/** Polls, waits, draws random numbers, makes garbage and starts afresh. */
const GAME = compileOrRefuse(
  sourcesOf(
    cards(
      "Set trail to the value carried over or an empty list",
      "Repeat until an instruction leaves this loop",
      "  Set key to the key just pressed",
      "  If key equals “P”, then",
      "    Set key to the next key",
      "  Otherwise if key equals “N”, then",
      "    Start afresh with the part of trail from −3 onwards",
      "  Add “{key}{a random whole number from 0 through 99, inclusive}” to the end of trail",
      "  Display the part of trail from −4 onwards",
      "  Wait for the next frame",
    ),
  ),
);
const keys = fc.stringMatching(/^[abcp]{1,80}$/, { size: "max" });
const displayOf = ({ machine }) => Buffer.from(machine.chip.bytes.subarray(TEXT_PAGE, DISPLAY_END)).toString("base64");
const atOnce = () => 0;

test("memory copied into a fresh instance has the same future", () => {
  const original = new Player(GAME, { seed: 5 }).play({ keys: "abpca" });
  original.machine.run(1);
  const copy = new Player(GAME, { seed: 99 });
  copy.machine.chip.bytes.set(original.machine.chip.bytes);
  copy.machine.log = structuredClone(original.machine.log);
  for (const player of [original, copy]) player.play({ keys: "bpacnab", frames: 5000 });
  expect(copy.screen).toEqual(original.screen);
  expect(copy.global("trail")).toEqual(original.global("trail"));
});

test("a log plays back the same screens", () => {
  const screensOf = (player, typed, frames) =>
    Array.from({ length: frames }, (_, frame) =>
      displayOf(player.play({ keys: typed.slice(2 * frame, 2 * frame + 2), frames: 1 })),
    );
  fc.assert(
    fc.property(keys, fc.nat(), (typed, seed) => {
      const first = new Player(GAME, { seed });
      const screens = screensOf(first, `${typed}aa`, Math.ceil(typed.length / 2));
      const { machine } = first;
      const second = new Player(GAME, { log: JSON.parse(JSON.stringify(machine.log)) });
      const replayed = screens.map(() => (second.machine.run(1e6), displayOf(second)));
      expect(replayed).toEqual(screens);
    }),
    { numRuns: 20 },
  );
});

describe("the timeline", () => {
  /** Plays a frame at a time, as the page does, and gives the display at each frame's moment. */
  function playRecording(player, typed) {
    const displays = new Map();
    for (const key of typed) {
      player.play({ keys: `${key}a`, frames: 1 }).machine.timeline.record(atOnce);
      displays.set(player.machine.moment, displayOf(player));
    }
    return displays;
  }

  test("goes to any moment, back or forth, across fresh starts", () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[aaabbbpn]{60,120}$/), fc.array(fc.nat(), { minLength: 5 }), (typed, picks) => {
        const player = new Player(GAME);
        const displays = [...playRecording(player, typed)];
        const { transcript } = player;
        for (const pick of picks) {
          const [moment, display] = displays[pick % displays.length];
          player.machine.timeline.seek(moment);
          player.machine.timeline.pursue();
          expect([player.machine.moment, displayOf(player)]).toEqual([moment, display]);
        }
        expect(player.transcript).toBe(transcript);
      }),
      { numRuns: 15 },
    );
  });

  test("plays on from a branch as if the rest had never been", () => {
    const rewound = new Player(GAME);
    const moments = [...playRecording(rewound, `abnab${"c".repeat(50)}nb`).keys()];
    const { timeline } = rewound.machine;
    timeline.seek(moments[4]);
    timeline.pursue();
    timeline.branch();
    playRecording(rewound, "bbna");
    const straight = new Player(GAME);
    playRecording(straight, "abnabbbna");
    expect([displayOf(rewound), rewound.machine.log, timeline.latest]).toEqual([
      displayOf(straight),
      straight.machine.log,
      straight.machine.moment,
    ]);
  });

  test("keeps within its budget, and can still reach the start", () => {
    const player = new Player(
      cards(
        "Set ballast to a list containing [0] × 100000",
        "While yes, repeat",
        "  Display the number of frames so far",
        "  Wait for the next frame",
      ),
    );
    const { timeline } = player.machine;
    for (let stretch = 0; stretch < 120; stretch++) {
      player.play({ frames: 1800 });
      timeline.record(atOnce);
    }
    expect(timeline.bytes).toBeGreaterThan(SNAPSHOT_BUDGET / 2);
    expect(timeline.bytes).toBeLessThanOrEqual(SNAPSHOT_BUDGET);
    timeline.seek(2);
    timeline.pursue();
    expect(player.screen.slice(0, 3).map((row) => row.trim())).toEqual(["0", "1", ""]);
  });

  test("takes back answers, with the random numbers that followed them", () => {
    const program = cards(
      "Set rolls to an empty list",
      "While yes, repeat",
      "  If the player’s answer after asking “{rolls}?” equals “undo”, then",
      "    Take back the last answer",
      "    Display “Too early.”",
      "  Otherwise",
      "    Add a random whole number from 1 through 100, inclusive to the end of rolls",
    );
    const undone = new Player(program).play({ lines: ["a", "b", "c", "undo", "undo", "d"] });
    const straight = new Player(program).play({ lines: ["a", "d"] });
    expect([undone.screen, undone.machine.log]).toEqual([straight.screen, straight.machine.log]);
    expect(printed(program, { lines: ["a", "undo", "undo"] })).toBe(
      "[]?a\n[57]?undo\n[Taken back.]\n[]?undo\nToo early.\n[]?",
    );
  });
});

describe("the debugger", () => {
  const PROGRAM = cards(
    "Define function: Sum · Inputs: n",
    "  If n equals 0, then",
    "    Return to the caller with result: 0",
    "  Return to the caller with result: n + the result of calling “Sum” with (n − 1)",
    "Set total to 0",
    "Repeat 100000 times",
    "  Increase total",
    "For each n in (1, 2), repeat",
    "  Increase total by the result of calling “Sum” with n",
    "  Wait for the next frame",
    "Display the player’s answer after asking (total + 1)",
  );
  const forwards = (machine) => {
    for (;;) {
      const { kind } = machine.run(50_000);
      if (kind !== "budget" && kind !== "frame") return kind;
    }
  };

  test("steps back through the very states that it stepped forwards through", () => {
    const { machine } = new Player(PROGRAM);
    watchCards(machine, ({ line }) => line === 9);
    forwards(machine);
    watchCards(machine, () => true);
    const states = [inspect(machine)];
    while (forwards(machine) === "card") states.push(inspect(machine));
    expect(states.slice(0, 5).map(({ calls }) => calls.map(({ line }) => line))).toEqual([
      [9],
      [2, 9],
      [4, 9],
      [2, 4, 9],
      [3, 4, 9],
    ]);
    expect(states[3]).toMatchObject({
      locals: [{ name: "n", value: "0" }],
      globals: [{ name: "total", value: "100000" }],
    });
    for (const state of states.toReversed()) expect([stepBack(machine), inspect(machine)]).toEqual([true, state]);
  });

  test("steps back from a card that is not watched, past its earlier turns", () => {
    const { machine } = new Player(PROGRAM);
    watchCards(machine, ({ line }) => line === 2);
    forwards(machine);
    forwards(machine);
    watchCards(machine, ({ line }) => line === 9);
    expect([stepBack(machine), inspect(machine).locals]).toEqual([true, [{ name: "n", value: "1" }]]);
    expect(inspect(machine).calls.map(({ line }) => line)).toEqual([9]);
  });

  test("stays at the first card", () => {
    const { machine } = new Player(PROGRAM);
    watchCards(machine, () => true);
    forwards(machine);
    expect([stepBack(machine), inspect(machine).calls[0].line]).toEqual([false, 5]);
  });
});
