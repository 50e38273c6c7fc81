import { compile } from "../../compiler/compile";
import { drawMap } from "../../compiler/map/draw";
import type { Machine } from "../../machine/machine";
import type { Value } from "../../machine/value";

const TRAVEL_FILE = "library/adventure/travel.cards";

/** The map of the rooms that the player of a running adventure has been in, as SVG. */
export function drawSeenMap({ program, heap }: Machine): string {
  const valueOf = (name: string): Value | undefined => {
    const variable = program.globals.find((global) => global.file === TRAVEL_FILE && global.name === name);
    return variable && heap.value(variable.address);
  };
  const travels = { seen: (valueOf("rooms seen") ?? []) as string[], here: String(valueOf("room last seen")) };
  return drawMap(compile(program.sources).world!, program.declarations.title, travels);
}
