import { Op } from "../../assembly/processor/opcodes";
import { deviceCardNumber } from "../machine/cards/all";
import { END_THE_PROGRAM } from "../machine/cards/console";
import type { Program, Sources } from "../machine/program";
import { Label } from "./code";
import { Frame } from "./frame";
import { type Callable, type FileScope, Linker, type ParsedFile, namesGiven } from "./linker";
import type { Report } from "./messages";
import { Statements } from "./statements";
import { spell } from "./tokens";

/** @param files Libraries before the files that include them, so the main file is last. */
export function generate(sources: Sources, files: ParsedFile[], report: Report): Program {
  const linker = new Linker(files, report);
  const { code, constants } = linker;
  const main = files.at(-1)!.unit;
  // A library's top-level cards are a function that runs once, though several files may include it.
  const starters = new Map(
    files.slice(0, -1).map(({ unit }) => [unit.file, { slot: constants.addFunction(), started: linker.allocate(1) }]),
  );

  for (const { unit } of files.toReversed()) {
    const scope = linker.scopes.get(unit.file)!;
    const starter = starters.get(unit.file);
    const entry = code.address;
    const locals = [...namesGiven(scope.statements, "for")].filter((name) => !scope.globals.has(name));
    const frame = new Frame(linker, scope, unit === main ? "the main program" : unit.file, locals);
    if (unit === main)
      for (const { started } of starters.values()) code.emit(Op.Move, started, constants.slotFor(false));
    if (starter) emitRunOnce(linker, starter.started);
    new Statements(frame, (file) => starters.get(file)?.slot).block(scope.statements);
    if (starter) finishFunction(frame, starter.slot, entry, 0);
    else code.emit(Op.Device, frame.temporary(), deviceCardNumber(END_THE_PROGRAM));
    for (const callable of scope.ownFunctions) compileFunction(linker, scope, callable);
  }

  return {
    sources,
    declarations: main.declarations,
    code: code.bytes(),
    constants: constants.bytes(),
    variablesEnd: linker.variablesEnd,
    cards: linker.cards,
    deviceCards: linker.deviceCards,
    functions: linker.functions,
    globals: linker.namedGlobals(),
    properties: linker.properties(),
  };
}

function emitRunOnce({ code, constants }: Linker, started: number): void {
  const firstTime = new Label();
  code.emit(Op.JumpIfNo, firstTime, started);
  code.emit(Op.Return, constants.slotFor(null));
  code.place(firstTime);
  code.emit(Op.Move, started, constants.slotFor(true));
}

/** Inputs and loop variables hide globals; any other name is local only if there is no global of that name. */
function compileFunction(linker: Linker, scope: FileScope, { definition, statement, slot }: Callable): void {
  const inputs = definition.inputs.map((input) => spell(input.name));
  const assigned = [...namesGiven(statement.body, "assign")].filter((name) => !scope.globals.has(name));
  const frame = new Frame(
    linker,
    scope,
    definition.name,
    new Set([...inputs, ...namesGiven(statement.body, "for"), ...assigned]),
  );
  const entry = linker.code.address;
  frame.beginCard(statement.line);
  new Statements(frame).block(statement.body);
  finishFunction(frame, slot, entry, inputs.length);
}

function finishFunction(frame: Frame, slot: number, entry: number, inputs: number): void {
  const { code, constants } = frame.linker;
  code.emit(Op.Return, constants.slotFor(null));
  constants.describeFunction(slot, entry, inputs, frame.finish());
}
