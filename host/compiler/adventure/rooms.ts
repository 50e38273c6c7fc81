import { didYouMean } from "../messages";
import { scan } from "../tokens";
import { DIRECTIONS, directionNamed } from "./directions";
import { unquoted } from "./directory";
import { type Entry, type Field, capitalised, spanOf } from "./entries";
import { Fields, isExit, splitCondition } from "./fields";
import type { Exit, Room, World } from "./world";

/** What a room says of itself, or a group says of its rooms. */
export type Traits = Partial<
  Pick<Room, "title" | "description" | "short" | "listsExits" | "isDark" | "points" | "ending">
>;

const QUOTE = /^["“'‘]/;
const ONE_WAY = /[\s,(]one[\s-]way\)?(?=,|$)/i;
const DOOR = /[\s,]through\s/i;
const EXIT_LIKE = /^([a-z]+)(?:\s*[:=-]\s*|\s(?:to\s|is\s)?)(.{1,80})$/i;

export function newRoom({ heading }: Entry): Room {
  const name = unquoted(heading.value);
  return {
    name,
    at: heading,
    title: name,
    description: [],
    looksAlike: false,
    short: "",
    exits: [],
    listsExits: true,
    isDark: false,
    points: 0,
    ending: "",
  };
}

export function readTraits(entry: Entry, world: World): Traits {
  const fields = new Fields(entry, world);
  const traits = {
    title: fields.text("called"),
    description: fields.prose(),
    short: fields.text("short"),
    listsExits: fields.flag("list exits"),
    isDark: fields.flag("dark"),
    points: fields.points(),
    ending: fields.ending(),
  };
  return Object.fromEntries(Object.entries(traits).filter(([, value]) => value !== undefined));
}

/** What the room says itself comes before what its groups have given it. */
export function readRoom(room: Room, entry: Entry, world: World): void {
  const traits = readTraits(entry, world);
  const description = traits.description ?? world.passages.use(room.name)?.prose;
  const shared = room.description[0]?.text;
  room.looksAlike = shared !== undefined && (description?.[0]?.text.startsWith(shared) ?? true);
  Object.assign(room, traits, description && { description });
  if (!description && !room.looksAlike && world.passages.hasFile)
    world.report.warning(room.at, `\`${room.name}\` has no description, and no passage has its name.`);

  for (const [index, field] of entry.fields.entries()) {
    if (field.label === "") reportExitInProse(field, world);
    if (!isExit(field)) continue;
    if (room.exits.some(({ direction, condition }) => direction === field.label && !condition))
      world.report.error(field, `This room already has a way ${field.label}. Remove one, or give the first an \`if\`.`);
    const exit = readExit(field, world);
    room.exits.push(exit);
    if (exit.door && exit.to) exit.door.homes.push(room, exit.to);
    const next = entry.fields[index + 1];
    if (next?.label !== "otherwise") continue;
    if (exit.condition) room.exits.push({ direction: field.label, refusal: unquoted(next.value) });
    else world.report.error(next, "The exit above has no `if` or `unless`, so there is no otherwise.");
  }
}

/** `Hall, through the oak door, one way, if …`, or a refusal in quotes. */
function readExit(field: Field, world: World): Exit {
  const { label: direction, value } = field;
  const plain = world.rooms.find(value);
  if (plain) return { direction, to: plain };

  const quoteEnd = QUOTE.test(value) ? (scan(value).tokens[0]?.to ?? value.length) : 0;
  const { head, condition } = splitCondition(field, world, quoteEnd);
  const isRefusal = quoteEnd >= head.length && /[\s.!?]/.test(head) && !world.rooms.find(head);
  if (isRefusal) return { direction, condition, refusal: head.replace(/^.|["”'’]$/g, "") };

  const [name, doorName] = head
    .replace(ONE_WAY, "")
    .split(DOOR)
    .map((part) => part.replace(/,\s*$/, "").trim());
  const to = world.rooms.find(name.replace(/^to\s/i, "")) ?? world.rooms.need(name, field, spanOf(field, name));
  const door = doorName === undefined ? undefined : world.objects.need(doorName, field, spanOf(field, doorName));
  if (door && door.kind !== "door")
    world.report.error(
      field,
      `Only a door can be gone through. Declare it as \`Door: ${door.name}\`.`,
      spanOf(field, doorName),
    );
  return { direction, to, door, condition, isOneWay: ONE_WAY.test(head) };
}

/** A line that ends with a room's name and starts like a direction is a slip, not a description. */
function reportExitInProse(field: Field, world: World): void {
  const [, word, rest] = EXIT_LIKE.exec(field.value) ?? [];
  if (!word || rest.endsWith(".") || !world.rooms.find(rest.split(",")[0])) return;
  const directions = [...DIRECTIONS.keys()].map(capitalised);
  if (directionNamed(word) && /^[A-Z]/.test(word))
    world.report.error(field, `Write an exit with a colon, like \`${word}: ${rest}\`.`);
  else if (field.value.includes(":")) {
    const advice = didYouMean(word, directions) || ` The directions are ${directions.join(", ")}.`;
    world.report.error(field, `\`${word}\` is not a direction.${advice}`, spanOf(field, word));
  }
}

/** An exit gets a way back, unless the far room has one already or uses that direction for something else. */
export function addWaysBack(rooms: Room[]): void {
  const written = new Map(rooms.map((room) => [room, [...room.exits]]));
  for (const [room, exits] of written) {
    for (const { direction, to, door, isOneWay } of exits) {
      if (!to || to === room || isOneWay || to.ending) continue;
      const { opposite } = DIRECTIONS.get(direction)!;
      const back = written.get(to)!.filter((exit) => exit.to === room);
      // A door is in the way from both sides, though only one may say so.
      for (const exit of back) if (exit.direction === opposite) exit.door ??= door;
      if (back.length === 0 && !to.exits.some((exit) => exit.direction === opposite))
        to.exits.push({ direction: opposite, to: room, door });
    }
  }
}
