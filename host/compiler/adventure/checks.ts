// What can be known about an adventure only once its cards have been parsed.
import { Op } from "../../../assembly/processor/opcodes";
import { LIBRARY } from "../includes";
import type { ParsedFile } from "../linker";
import type { Span } from "../messages";
import type { Line } from "../outline";
import type { Action, Expression, Statement } from "../syntax";
import { spell } from "../tokens";
import type { Named } from "./directory";
import { warnOfDoubleMeanings } from "./words";
import type { Room, World } from "./world";

/** A large game with one exit missing could otherwise give thousands. */
const MAX_WARNINGS_OF_A_KIND = 50;

type Finder = (name: string, line: Line, span: Span, world: World) => Named | undefined;

/** The library's cards say what each input must name by what they call it. */
const FINDERS = new Map<string, Finder>(
  Object.entries({
    room: (name, line, span, { rooms }) => rooms.need(name, line, span),
    destination: (name, line, span, { rooms }) => rooms.need(name, line, span),
    area: (name, line, span, { rooms, groups }) => groups.find(name) ?? rooms.need(name, line, span, groups),
    place: (name, line, span, { rooms, objects }) =>
      rooms.find(name) ?? objects.find(name) ?? rooms.need(name, line, span, objects),
    object: (name, line, span, { objects }) => objects.need(name, line, span),
    group: (name, line, span, { groups }) => groups.need(name, line, span),
    problem: (name, line, span, { problems }) => problems.need(name, line, span),
    passage: (name, line, span, { passages }) => passages.need(name, line, span),
  } satisfies Record<string, Finder>),
);

/** What a game's cards name. */
class Mentions {
  /** Every text that is spelled out, other than as an input that must name something. */
  readonly texts = new Set<string>();
  readonly named = new Set<Named>();
  readonly destinations = new Set<Named>();
  /** The openings of passage names that are put together while the game runs. */
  readonly passageOpenings: string[] = [];

  constructor(
    private readonly inputKinds: Map<string, string[]>,
    private readonly world: World,
  ) {}

  read(statements: Statement[]): void {
    for (const { line, action, body } of statements) {
      for (const expression of expressionsOf(action)) this.visit(expression, line);
      this.read(body);
    }
  }

  private visit(expression: Expression, line: Line, kind = ""): void {
    if (expression.kind === "constant" && typeof expression.value === "string") {
      const name = expression.value;
      const token = line.tokens.find(({ fixed, text }) => fixed === "" && text === name);
      const found = FINDERS.get(kind)?.(name, line, token ?? {}, this.world);
      if (!found) return void this.texts.add(name);
      // The library looks names up exactly, however this one was typed.
      expression.value = found.name;
      (kind === "destination" ? this.destinations : this.named).add(found);
      return;
    }
    const [first] = expression.inputs;
    if (kind === "passage" && expression.kind === "gather" && expression.op === Op.Join && first.kind === "constant")
      this.passageOpenings.push(String(first.value));
    const kinds = expression.kind === "call" ? this.inputKinds.get(expression.name ?? "") : undefined;
    for (const [index, input] of expression.inputs.entries()) this.visit(input, line, kinds?.[index]);
  }
}

function expressionsOf(action: Action): Expression[] {
  if (action.kind === "assign") return [action.target, action.value];
  if (action.kind === "instruct") return action.inputs;
  if (action.kind === "for") return [action.collection];
  return "value" in action ? [action.value] : "condition" in action ? [action.condition] : [];
}

/** Checks the names in a game's own cards, and then that all it declares has a use. */
export function checkAdventure(world: World, files: ParsedFile[]): void {
  const isLibrary = ({ unit }: ParsedFile): boolean => unit.file.startsWith(LIBRARY);
  const inputKinds = new Map<string, string[]>();
  for (const file of files) {
    for (const { name, inputs, shared } of file.unit.definitions.values()) {
      if (!isLibrary(file)) inputKinds.delete(name);
      else if (shared)
        inputKinds.set(
          name,
          inputs.map((input) => spell(input.name)),
        );
    }
  }
  const mentions = new Mentions(inputKinds, world);
  for (const file of files) if (!isLibrary(file)) mentions.read(file.statements);
  warnOfDoubleMeanings(world);
  // After a mistake, these would mostly be its echoes.
  if (!world.report.failed) warnOfUnused(world, mentions);
}

function warnOfUnused(world: World, { texts, named, destinations, passageOpenings }: Mentions): void {
  const warn = (items: Named[], advice: string): void => {
    const unused = items.filter(({ name }) => !texts.has(name));
    for (const [index, { name, at }] of unused.slice(0, MAX_WARNINGS_OF_A_KIND).entries()) {
      const more = index === MAX_WARNINGS_OF_A_KIND - 1 ? unused.length - MAX_WARNINGS_OF_A_KIND : 0;
      world.report.warning(at, `\`${name}\` ${advice}${more > 0 ? ` The same goes for ${more} more.` : ""}`);
    }
  };

  const rooms = world.rooms.all;
  const reached = new Set<Room>(rooms.filter((room) => room === world.start || destinations.has(room)));
  for (const { exits } of reached) for (const { to } of exits) if (to) reached.add(to);
  warn(
    rooms.filter((room) => !reached.has(room)),
    `cannot be reached from \`${world.start?.name}\`. Give it a way in from a room that can.`,
  );
  warn(
    world.objects.all.filter((thing) => thing.homes.length === 0 && !named.has(thing)),
    "is nowhere, and no rule brings it in. Give it a line like `In: Hall`, or for a door, an exit `through` it.",
  );
  warn(
    world.problems.all.filter((problem) => !problem.condition && !named.has(problem)),
    "can never be solved. Give it a `Solved when:` line, or `Solve` it in a rule.",
  );
  warn(
    [...world.passages.byName.values()].filter(
      ({ name, isUsed }) => !isUsed && !passageOpenings.some((opening) => name.startsWith(opening)),
    ),
    "is a passage that is never shown. `Recite` it in a rule, or remove it.",
  );
}
