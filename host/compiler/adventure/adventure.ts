// An adventure as a card program: the library, its own cards and rules, and a last card that plays its tables.
import { Op } from "../../../assembly/processor/opcodes";
import type { Sources } from "../../machine/program";
import { takeDeclarations } from "../declarations";
import type { ParsedFile } from "../linker";
import type { Report } from "../messages";
import { makeLine, readOutline } from "../outline";
import { type Expression, constant, gather } from "../syntax";
import { type Unit, sortCards } from "../unit";
import { checkAdventure } from "./checks";
import { sortLines } from "./entries";
import { LIBRARY_FILE } from "./files";
import { readWorld } from "./read";
import { isRule, readRules } from "./rules";
import { tablesOf } from "./tables";
import type { World } from "./world";

const PLAY = "Play the adventure [tables], [routines]";

export function readAdventure(sources: Sources, report: Report): { unit: Unit; world: World } {
  const file = sources.main;
  const sorted = sortLines(file, sources.files[file], report);
  const world = readWorld(sorted, sources, report);
  const { declarations, rest } = takeDeclarations(file, readOutline(file, sorted.cards, report), report);
  readRules(rest.filter(isRule), world);

  const include = makeLine({ file, line: 1 }, `Include “${LIBRARY_FILE}”`);
  const unit = sortCards(
    file,
    { ...declarations, isAdventure: true },
    [include, ...rest.filter((line) => !isRule(line))],
    report,
  );
  for (const definition of world.routines.definitions) {
    unit.definitions.set(definition.line, definition);
    unit.outline.push(definition.line);
  }
  return { unit, world };
}

/** @param files The main file is last. */
export function finishAdventure(world: World, files: ParsedFile[]): void {
  checkAdventure(world, files);
  if (world.report.failed) return;
  const { unit, statements } = files.at(-1)!;
  const routines = world.routines.definitions.map(({ name }): Expression => ({ kind: "function", name, inputs: [] }));
  const inputs = [constant(tablesOf(world)), gather(Op.MakeList, routines)];
  statements.push({
    line: makeLine({ file: unit.file, line: 1 }, "Play the adventure"),
    action: { kind: "evaluate", value: { kind: "call", name: PLAY, inputs } },
    body: [],
  });
}
