// Turns an adventure's entries into its world. Every name is declared before any is looked up, so order is free.
import type { Sources } from "../../machine/program";
import type { Report } from "../messages";
import { type Directory, type Named, itemsOf, keyOf, unquoted } from "./directory";
import { type Entry, type Field, type Sorted, capitalised, sortLines, spanOf } from "./entries";
import { Fields, choiceIn, numberIn } from "./fields";
import { VERBS_FILE } from "./files";
import { OBJECT_KINDS, checkHolders, newObject, readObject } from "./objects";
import { addWaysBack, newRoom, readRoom, readTraits } from "./rooms";
import { needVerb, readVerbs } from "./words";
import { type Group, type Problem, World } from "./world";

const FEATURES = ["ways back", "status line", "nouns", "two nouns", "it", "all", "hiding in the dark"];
const CLOCKS = new Map(["moves", "actions", "everything"].map((clock) => [clock, clock]));

export function readWorld({ entries, settings }: Sorted, sources: Sources, report: Report): World {
  const world = new World(report);
  const ofKind = (...kinds: string[]): Entry[] => entries.filter(({ heading }) => kinds.includes(heading.label));
  const declare = <Item extends Named>(
    directory: Directory<Item>,
    from: Entry[],
    make: (entry: Entry) => Item,
  ): [Item, Entry][] =>
    from
      .map((entry): [Item, Entry] => [make(entry), entry])
      .filter(([item, entry]) => directory.add(item, entry.heading));
  const rooms = declare(world.rooms, ofKind("room"), newRoom);
  const objects = declare(world.objects, ofKind(...OBJECT_KINDS), newObject);
  const groups = declare(world.groups, ofKind("group"), (entry) => ({ ...nameOf(entry), members: [] }));
  declare(world.problems, ofKind("problem"), (entry) => readProblem(entry, world));

  for (const setting of settings) if (setting.label === "passages") world.passages.load(setting, sources);
  for (const entry of ofKind("passage"))
    world.passages.add(nameOf(entry).name, entry.heading).prose = new Fields(entry, world).prose() ?? [];
  world.intro = ofKind("intro").flatMap((entry) => new Fields(entry, world).prose() ?? []);
  world.help = ofKind("help").flatMap((entry) => new Fields(entry, world).prose() ?? []);
  readVerbs(sortLines(VERBS_FILE, sources.files[VERBS_FILE] ?? "", report).entries, ofKind("verb"), world);
  readSettings(settings, world);

  for (const entry of ofKind("every room")) {
    const traits = readTraits(entry, world);
    for (const [room] of rooms) Object.assign(room, traits);
  }
  for (const [group, entry] of groups) readGroup(group, entry, world);
  for (const [room, entry] of rooms) readRoom(room, entry, world);
  for (const [thing, entry] of objects) readObject(thing, entry, world);
  checkHolders(world);
  if (!world.without.has("ways back")) addWaysBack(world.rooms.all);

  world.start ??= rooms[0]?.[0];
  if (rooms.length === 0)
    report.error({ file: sources.main, line: 1 }, "An adventure needs a room. Add one, like `Room: Hall`.");
  return world;
}

function nameOf({ heading }: Entry): Named {
  return { name: unquoted(heading.value), at: heading };
}

/** The rooms and objects that a field lists. */
function listedIn(field: Field, { rooms, objects }: World): Named[] {
  const find = (name: string): Named | undefined => rooms.find(name) ?? objects.find(name);
  return (find(field.value) ? [field.value] : itemsOf(field.value)).flatMap(
    (name) => find(name) ?? rooms.need(name, field, spanOf(field, name), objects) ?? [],
  );
}

function readProblem(entry: Entry, world: World): Problem {
  const fields = new Fields(entry, world);
  const test = fields.one("solved when");
  return {
    ...nameOf(entry),
    description: fields.prose()?.[0].text ?? "",
    places: fields.all("in").flatMap((field) => listedIn(field, world)),
    points: fields.points() ?? 0,
    ending: fields.ending() ?? "",
    condition: test && world.routines.condition(test, test.from),
  };
}

function readGroup(group: Group, entry: Entry, world: World): void {
  group.members = new Fields(entry, world).all("members").flatMap((field) => listedIn(field, world));
  if (world.rooms.find(group.name) ?? world.objects.find(group.name))
    world.report.error(group.at, `\`${group.name}\` is already a room or an object. Give the group another name.`);
  else if (!entry.fields.some(({ label }) => label === "members"))
    world.report.error(group.at, "Say what is in this group, like `Members: Hall, Attic`.");
  const traits = readTraits(entry, world);
  for (const member of group.members) if (world.rooms.find(member.name) === member) Object.assign(member, traits);
}

function readSettings(settings: Field[], world: World): void {
  const { report, verbs } = world;
  const given = new Map<string, Field>();
  for (const setting of settings) {
    const { label, value } = setting;
    const earlier = given.get(label);
    given.set(label, setting);
    if (earlier && label !== "without" && label !== "passages") {
      report.error(setting, `\`${capitalised(label)}\` is already given on line ${earlier.line}. Keep one.`);
    } else if (label === "start") {
      world.start = world.rooms.need(value, setting, spanOf(setting));
    } else if (label === "turns") {
      world.turns = choiceIn(setting, CLOCKS, world) ?? world.turns;
    } else if (label === "maximum score") {
      world.maximumScore = numberIn(setting, world);
    } else if (label === "long descriptions") {
      const [isKnown, always, period = 0] = /^(?:(always)|once|every (\d{1,9}) visits?)$/.exec(keyOf(value)) ?? [];
      if (!isKnown)
        report.error(setting, "Choose `once`, `always`, or the likes of `every 4 visits`.", spanOf(setting));
      world.longEvery = always ? 1 : Number(period);
    } else if (label === "commands") {
      const kept = itemsOf(value).map((name) => needVerb(name, setting, world));
      for (const verb of verbs.values())
        if (verb.heading.file === VERBS_FILE && !kept.includes(verb.name)) verb.words = [];
    } else if (label === "without") {
      for (const name of itemsOf(value)) switchOff(name, setting, world);
    }
  }
}

function switchOff(name: string, setting: Field, world: World): void {
  if (FEATURES.includes(keyOf(name))) return void world.without.add(keyOf(name));
  const verb = needVerb(name, setting, world, FEATURES);
  if (verb) world.verbs.get(verb)!.words = [];
}
