import { didYouMean } from "../messages";
import { DIRECTIONS, directionNamed } from "./directions";
import { ARTICLE, itemsOf, keyOf, unquoted } from "./directory";
import { type Entry, type Field, spanOf } from "./entries";
import { Fields, splitCondition } from "./fields";
import type { Thing, World } from "./world";

export const OBJECT_KINDS = ["object", "scenery", "lamp", "door", "container", "being"];
const FIXED_KINDS = ["scenery", "door", "being"];
const PLAYER = ["player", "inventory"];
const MAX_NESTING = 100;

export function newObject({ heading }: Entry): Thing {
  const written = unquoted(heading.value);
  const name = written.replace(ARTICLE, "");
  const isProper = heading.label === "being" && name === written && /^\p{Lu}/u.test(name);
  const article = ARTICLE.exec(written)?.[1].toLowerCase() ?? (/^[aeiou]/i.test(name) ? "an" : "a");
  return {
    name,
    at: heading,
    kind: heading.label,
    mention: isProper ? name : `${article} ${name}`,
    title: isProper ? name : `the ${name}`,
    synonyms: [],
    description: [],
    here: "",
    homes: [],
    isFixed: FIXED_KINDS.includes(heading.label),
    points: 0,
    ending: "",
    isLocked: false,
    isOpen: false,
    isLit: false,
    blocks: [],
    follows: [],
    remarks: [],
    thanks: "",
  };
}

export function readObject(thing: Thing, entry: Entry, world: World): void {
  const fields = new Fields(entry, world);
  const objectIn = (label: string): Thing | undefined => {
    const field = fields.one(label);
    return field && world.objects.need(field.value, field, spanOf(field));
  };
  thing.description = fields.prose() ?? world.passages.use(thing.name)?.prose ?? [];
  thing.synonyms = fields.all("also").flatMap(({ value }) => itemsOf(value));
  thing.here = fields.text("here") ?? "";
  thing.isFixed = fields.flag("fixed") ?? thing.isFixed;
  thing.points = fields.points() ?? 0;
  thing.ending = fields.ending() ?? "";
  thing.key = objectIn("key");
  thing.isOpen = fields.flag("open") ?? false;
  thing.isLocked = (fields.flag("locked") ?? thing.key !== undefined) && !thing.isOpen;
  thing.isLit = fields.flag("lit") ?? false;
  thing.wish = objectIn("wants");
  thing.thanks = fields.text("thanks") ?? "";
  thing.blocks = fields.all("blocks").flatMap((field) => readBlocks(field, world));
  thing.follows = fields.all("follows").flatMap((field) => readFollows(field, world));
  thing.remarks = fields.all("says").map((field) => {
    const { head, condition } = splitCondition(
      field,
      world,
      /^["“][^"”]*["”]/.exec(field.value)?.[0].length ?? Infinity,
    );
    return { text: unquoted(head), condition };
  });

  const homes = fields.all("in").flatMap((field) => readHomes(field, world));
  const around = entry.parent?.heading;
  const enclosing = around && (around.label === "room" ? world.rooms : world.objects).find(around.value);
  thing.homes = [...new Set([...thing.homes, ...(homes.length === 0 && enclosing ? [enclosing] : homes)])];
}

function readHomes(field: Field, world: World): Thing["homes"] {
  const find = (name: string): Thing["homes"][number] | undefined =>
    world.rooms.find(name) ?? world.objects.find(name) ?? (PLAYER.includes(keyOf(name)) ? "player" : undefined);
  const whole = find(field.value);
  if (whole) return [whole];
  return (field.value ? itemsOf(field.value) : [""]).flatMap(
    (name) => find(name) ?? world.rooms.need(name, field, spanOf(field, name), world.objects) ?? [],
  );
}

function readBlocks(field: Field, world: World): Thing["blocks"] {
  const { head, condition } = splitCondition(field, world);
  return itemsOf(head).flatMap((word) => {
    const direction = directionNamed(keyOf(word));
    if (direction) return { direction, condition };
    const advice = didYouMean(word, DIRECTIONS.keys()) || " Write it like `Blocks: north`.";
    world.report.error(field, `\`${word}\` is not a direction.${advice}`, spanOf(field, word));
    return [];
  });
}

function readFollows(field: Field, world: World): Thing["follows"] {
  const { head, condition } = splitCondition(field, world);
  if (keyOf(head) === "yes" || (head === "" && condition)) return [{ condition }];
  if (keyOf(head) !== "no") world.report.error(field, "Write `Follows: yes`, or `Follows: if …`.", spanOf(field));
  return [];
}

/** Only containers and beings hold things, and nothing may hold itself. */
export function checkHolders(world: World): void {
  const holdersOf = (thing: Thing): Thing[] =>
    thing.homes.filter((home): home is Thing => home !== "player" && "kind" in home);
  const depths = new Map<Thing, number>();
  const depthOf = (thing: Thing, steps: number): number => {
    if (steps > MAX_NESTING) return Infinity;
    if (!depths.has(thing)) {
      depths.set(thing, Infinity);
      depths.set(
        thing,
        holdersOf(thing).reduce((most, holder) => Math.max(most, 1 + depthOf(holder, steps + 1)), 0),
      );
    }
    return depths.get(thing)!;
  };
  for (const thing of world.objects.all) {
    const solid = holdersOf(thing).find(({ kind }) => kind !== "container" && kind !== "being");
    if (solid)
      world.report.error(
        thing.at,
        `\`${solid.name}\` cannot hold anything. Declare it as \`Container: ${solid.name}\`.`,
      );
    else if (depthOf(thing, 0) > MAX_NESTING)
      world.report.error(thing.at, `\`${thing.name}\` is inside itself, or inside over ${MAX_NESTING} containers.`);
  }
}
