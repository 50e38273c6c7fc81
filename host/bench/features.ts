// Every feature that does not need Node, at its usual size and at ten times that.
import { compile, compileOrRefuse } from "../compiler/compile";
import { drawMap } from "../compiler/map/draw";
import { shippedGame } from "../compiler/shipped";
import { gatherSources, shippedSources } from "../compiler/sources";
import { PATTERN_WRITERS, patternFormats } from "../formats/life/formats";
import { type Data, identify } from "../formats/open";
import { readSave, saveOf, writeSave } from "../formats/save";
import type { Firmware } from "../machine/chip";
import type { InputLog } from "../machine/input-log";
import { populationOf } from "../machine/life/cells";
import { Machine } from "../machine/machine";
import type { Program } from "../machine/program";
import { render } from "../machine/screen/render";
import { Script } from "../machine/script";
import { seededRandom } from "./random";
import type { Bench, Row } from "./row";
import { adventureOf, collectionOf, minefieldOf, passagesOf, programOf, slcOf, soupsOf } from "./samples";
import { type Job, scalingRow } from "./scaling";

const SIX_MINUTES = 6 * 60 * 60;
const TEXT_FORMATS = ["rle", "mc", "cells"] as const;
/** Never ends or starts afresh, so the whole of its log must be played. */
const WANDERER = `Set (column, row) to (20, 12)
Repeat until an instruction leaves this loop
  Set key to the key just pressed
  If key, then
    Write “ ” at column column, row row
    Set column to remainder of ((column + (key equals “D”) − (key equals “A”)) ÷ 40)
    Set row to remainder of ((row + (key equals “S”) − (key equals “W”)) ÷ 24)
    Write “☺” at column column, row row
  Wait for the next frame`;

export function featureRows({ firmware }: Bench): Row[] {
  return [
    scalingRow("compile/cards", 5000, "cards", (cards) => compiling("big.cards", programOf(cards), cards)),
    scalingRow("compile/adventure", 1000, "rooms", (rooms) => compiling("big.adventure", adventureOf(rooms), rooms)),
    ...TEXT_FORMATS.map((format) =>
      scalingRow(`read/${format}`, 2, "soups of 512²", (soups) => reading(PATTERN_WRITERS[format](soupsOf(soups)))),
    ),
    scalingRow("read/sokoban", 1000, "levels", (levels) => reading(collectionOf(levels))),
    scalingRow("read/slc", 1000, "levels", (levels) => reading(slcOf(levels))),
    scalingRow("read/minesweeper", 100_000, "squares", (squares) => reading(minefieldOf(squares))),
    scalingRow("read/passages", 2000, "passages", (passages) => reading(passagesOf(passages))),
    ...[...TEXT_FORMATS, "png" as const].map((format) =>
      scalingRow(`write/${format}`, 2, "soups of 512²", (soups) => writing(format, soups)),
    ),
    scalingRow("draw", 6, "screens", (screens) => drawing(firmware, screens)),
    scalingRow("map", 500, "rooms", mapping),
    scalingRow("print", 5000, "lines", (lines) => printing(firmware, lines)),
    scalingRow("save/write", SIX_MINUTES, "frames", (frames) => saving(firmware, frames)),
    scalingRow("save/open", SIX_MINUTES, "frames", (frames) => opening(firmware, frames)),
    scalingRow("rewind", 30, "steps back", (steps) => rewinding(firmware, steps)),
  ];
}

type Work = ReturnType<Job>;

/** For work with no count of its own to give. It throws if it fails. */
const doing = (size: number, work: () => unknown): Work => ({ run: () => (work(), size) });

function compiling(name: string, text: string, size: number): Work {
  return doing(size, () => compileOrRefuse(gatherSources(name, text)));
}

function mapping(rooms: number): Work {
  const { world } = compile(gatherSources("big.adventure", adventureOf(rooms)));
  return doing(rooms, () => drawMap(world!, "Big"));
}

function countOf(data: Data): number {
  if (data.kind === "life") return Number(populationOf(data.pattern.cells));
  if (data.kind === "sokoban") return data.collection.levels.length;
  return data.kind === "passages" ? data.passages.size : data.layout.width * data.layout.height;
}

function reading(content: Uint8Array | string): Work {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const run = (): number => {
    const file = identify("sample", bytes);
    return "read" in file ? countOf(file.read()) : NaN;
  };
  return { run };
}

function writing(format: keyof typeof PATTERN_WRITERS, soups: number): Work {
  const pattern = soupsOf(soups);
  return doing(soups, () => PATTERN_WRITERS[format](pattern));
}

function play(firmware: Firmware, program: Program, script: Script, log?: InputLog): Machine {
  const machine = new Machine({ firmware, program, outside: script, seed: 1n, patternFormats, log });
  script.play(machine, () => (machine.timeline.record(), false));
  return machine;
}

const compiled = (text: string): Program => compileOrRefuse(gatherSources("sample.cards", text));

/** With a key every quarter of a second or so. */
function wander(firmware: Firmware, frames: number): Machine {
  const random = seededRandom();
  const script = new Script({ frames });
  script.answer = (): string | null => (random() < 1 / 15 ? "WASD"[Math.floor(random() * 4)] : null);
  return play(firmware, compiled(WANDERER), script);
}

function drawing(firmware: Firmware, screens: number): Work {
  const pacman = compileOrRefuse(shippedSources(shippedGame("pacman")!.file));
  const { chip } = play(firmware, pacman, new Script({ keys: "\n", frames: 10 }));
  const look = { monitor: "colour", flash: false } as const;
  const picture = render(chip.bytes, look);
  return doing(screens, () => Array.from({ length: screens }, () => render(chip.bytes, look, picture)));
}

function printing(firmware: Firmware, lines: number): Work {
  const program = compiled(
    `For each n in whole numbers from 1 through ${lines}, repeat\n  Display “This is line {n}, which is long enough to wrap.”`,
  );
  return doing(lines, () => play(firmware, program, new Script()));
}

function saving(firmware: Firmware, frames: number): Work {
  const machine = wander(firmware, frames);
  return doing(frames, () => writeSave(saveOf(machine, [])));
}

function opening(firmware: Firmware, frames: number): Work {
  const bytes = writeSave(saveOf(wander(firmware, frames), []));
  const run = (): number => {
    const { sources, log } = readSave(bytes);
    return play(firmware, compileOrRefuse(sources), new Script({ frames: 0 }), log).frames;
  };
  return { run };
}

/** From the end of six minutes' play, a frame at a time. */
function rewinding(firmware: Firmware, steps: number): Work {
  const machine = wander(firmware, SIX_MINUTES);
  const run = (): number => {
    for (let step = 1; step <= steps; step++) {
      machine.timeline.seek(SIX_MINUTES - step);
      machine.timeline.pursue();
    }
    return SIX_MINUTES - machine.moment;
  };
  return { run };
}
