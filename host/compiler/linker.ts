// What all of a game's functions have in common: the code, the constants, and where each shared name lives.
import { CODE, VARIABLES } from "../../assembly/memory-map";
import { CELL_PROPERTIES, SLOT } from "../../assembly/processor/layout";
import { Op } from "../../assembly/processor/opcodes";
import { BOARD_NAMES, BOARD_PROPERTIES } from "../machine/board";
import type { CardInfo, FunctionInfo, Variable } from "../machine/program";
import { Refusal } from "../machine/refusal";
import { Code, TOO_BIG } from "./code";
import { Constants } from "./constants";
import type { Definition } from "./definitions";
import type { Report } from "./messages";
import type { Expression, Statement } from "./syntax";
import type { Unit } from "./unit";

export interface ParsedFile {
  unit: Unit;
  statements: Statement[];
  /** The files that it includes, directly or not. */
  libraries: Unit[];
}

export interface Callable {
  definition: Definition;
  statement: Statement;
  /** The slot that holds the function as a value. */
  slot: number;
  /** The slot that holds each input's default. */
  defaults: (number | undefined)[];
}

/** The globals and functions that one file can name. */
export interface FileScope {
  file: string;
  statements: Statement[];
  globals: Map<string, number>;
  functions: Map<string, Callable>;
  ownFunctions: Callable[];
}

export class Linker {
  readonly code = new Code();
  readonly constants = new Constants();
  readonly cards: CardInfo[] = [];
  readonly deviceCards = new Set<number>();
  readonly functions: FunctionInfo[] = [];
  readonly scopes = new Map<string, FileScope>();
  variablesEnd = VARIABLES;
  private readonly globals: Variable[] = [];
  private readonly unnamed = new Set<number>();
  private readonly propertyNumbers = new Map<string, number>(
    BOARD_PROPERTIES.slice(0, CELL_PROPERTIES).map((name, number) => [name, number]),
  );

  /** @param files Libraries before the files that include them. */
  constructor(
    files: ParsedFile[],
    readonly report: Report,
  ) {
    const board = new Map<string, number>(BOARD_NAMES.map((name) => [name, this.addGlobal(name, "")]));
    for (const slot of board.values()) this.unnamed.add(slot);
    for (const file of files) this.scopes.set(file.unit.file, this.scopeOf(file, board));
  }

  /** Returns the first of `count` new slots. */
  allocate(count: number): number {
    this.variablesEnd += count * SLOT;
    if (this.variablesEnd > CODE) throw new Refusal(TOO_BIG);
    return this.variablesEnd - count * SLOT;
  }

  propertyNumber(name: string): number {
    if (!this.propertyNumbers.has(name)) this.propertyNumbers.set(name, this.propertyNumbers.size);
    return this.propertyNumbers.get(name)!;
  }

  /** By number. The board needs its properties whether or not the program names them. */
  properties(): string[] {
    for (const name of BOARD_PROPERTIES) this.propertyNumber(name);
    return [...this.propertyNumbers.keys()];
  }

  noteUse(global: number): void {
    this.unnamed.delete(global);
  }

  /** Leaves out the board's names that the program never mentions. */
  namedGlobals(): Variable[] {
    return this.globals.filter(({ address }) => !this.unnamed.has(address));
  }

  private addGlobal(name: string, file: string): number {
    const address = this.allocate(1);
    this.globals.push({ name, file, address });
    return address;
  }

  private scopeOf({ unit, statements, libraries }: ParsedFile, board: Map<string, number>): FileScope {
    const scope: FileScope = {
      file: unit.file,
      statements,
      globals: new Map(board),
      functions: new Map(),
      ownFunctions: [],
    };
    for (const library of libraries) {
      const { globals, ownFunctions } = this.scopes.get(library.file)!;
      for (const name of library.shared.keys()) if (globals.has(name)) scope.globals.set(name, globals.get(name)!);
      for (const callable of ownFunctions)
        if (callable.definition.shared) scope.functions.set(callable.definition.name, callable);
    }
    const [looped, set] = [namesGiven(statements, "for"), namesGiven(statements, "set")];
    for (const name of namesGiven(statements, "assign")) {
      // Updating a loop's variable does not make it global.
      if (looped.has(name) && !set.has(name)) continue;
      if (!scope.globals.has(name)) scope.globals.set(name, this.addGlobal(name, unit.file));
    }
    for (const [name, line] of unit.shared) {
      if (!scope.globals.has(name))
        this.report.error(
          line,
          `\`${name}\` can be shared only if a \`Set\` card outside every function gives it a value.`,
        );
    }
    for (const statement of statements) {
      const definition = unit.definitions.get(statement.line);
      if (definition) this.addFunction(scope, definition, statement);
    }
    return scope;
  }

  private addFunction(scope: FileScope, definition: Definition, statement: Statement): void {
    const twin = scope.functions.get(definition.name)?.definition.line;
    if (twin?.file === scope.file)
      this.report.error(
        statement.line,
        `\`${definition.name}\` is already defined on line ${twin.line}. Rename one of them.`,
      );
    const initials = statement.action.kind === "define" ? statement.action.defaults : [];
    const defaults = definition.inputs.map((input, index) => {
      const initial = initials[index];
      return initial?.kind === "constant" ? this.constants.slotFor(initial.value) : input.initial && this.allocate(1);
    });
    const callable = { definition, statement, slot: this.constants.addFunction(), defaults };
    scope.functions.set(definition.name, callable);
    scope.ownFunctions.push(callable);
  }
}

/** The names that these cards assign, assign with `Set`, or loop with, leaving out the functions that they define. */
export function namesGiven(
  statements: Statement[],
  by: "assign" | "set" | "for",
  names = new Set<string>(),
): Set<string> {
  for (const { line, action, body } of statements) {
    if (action.kind === "assign" && (by === "assign" || (by === "set" && line.tokens[0]?.fixed === "set")))
      namesIn(action.target, names);
    if (action.kind === "for" && by === "for") namesIn(action.variable, names);
    if (body.length > 0 && action.kind !== "define") namesGiven(body, by, names);
  }
  return names;
}

/** The names that a target assigns. */
export function namesIn(target: Expression, names = new Set<string>()): Set<string> {
  if (target.kind === "name") names.add(target.name);
  if (target.kind === "gather" && target.op === Op.MakePair) for (const part of target.inputs) namesIn(part, names);
  return names;
}
