// The world as one constant of nested pairs, in the order in which roms/library/adventure unpacks it.
import type { Constant } from "../syntax";
import { DIRECTIONS } from "./directions";
import { directionWords, nounWords } from "./words";
import type { Condition, Prose, Room, Rule, Thing, World } from "./world";

const testOf = (condition?: Condition): bigint => BigInt(condition?.test ?? 0);
const piecesOf = (prose: Prose): Constant => prose.map(({ text, condition }) => [text, testOf(condition)]);

export function tablesOf(world: World): Constant {
  const verbs = [...world.verbs.values()];
  const places = [
    optionRows(world),
    world.rooms.all.map(roomRow),
    world.objects.all.map(objectRow),
    world.groups.all.map(({ name, members }) => [name, members.map((member) => member.name)]),
    [...world.passages.byName].map(([name, { prose }]) => [name, piecesOf(prose)]),
  ];
  const words = [
    verbs.map(({ name, reply, isFree, needsObject }) => [name, [piecesOf(reply), isFree, needsObject]]),
    verbs.flatMap((verb) => verb.words.map((word) => [word, verb.name])),
    [...directionWords(world)],
    [...nounWords(world)].map(([word, things]) => [word, things.map(({ name }) => name)]),
  ];
  const problems = world.problems.all.map(({ name, points, ending, condition }) => [
    name,
    BigInt(points),
    ending,
    testOf(condition),
  ]);
  return [places, words, problems, ruleRows(world.rules)];
}

function optionRows(world: World): Constant {
  return [
    ["start", world.start?.name ?? ""],
    ["intro", piecesOf(world.intro)],
    ["help", piecesOf(world.help)],
    ["turns", world.turns],
    ["long descriptions", BigInt(world.longEvery)],
    ["maximum", BigInt(world.maximumScore ?? pointsOnOffer(world))],
    ...[...world.without].map((feature) => [`without ${feature}`, true]),
  ];
}

/** Whatever loses the game is no part of a perfect one. */
function pointsOnOffer({ rooms, objects, problems }: World): number {
  return [...rooms.all, ...objects.all, ...problems.all]
    .filter(({ points, ending }) => points > 0 && ending !== "lost")
    .reduce((total, { points }) => total + points, 0);
}

function roomRow(room: Room): Constant {
  const exits = room.exits.map(({ direction, condition, to, door, refusal = "" }) => [
    direction,
    testOf(condition),
    to?.name ?? "",
    door?.name ?? "",
    refusal,
  ]);
  const ways = room.listsExits
    ? [...DIRECTIONS.keys()].filter((way) => room.exits.some(({ direction, to }) => to && direction === way))
    : [];
  const { name, title, description, short, isDark, points, ending } = room;
  return [name, [title, piecesOf(description), short, exits, ways.join(", "), isDark, BigInt(points), ending]];
}

function objectRow(thing: Thing): Constant {
  const { kind, isFixed, points, ending, key, isLocked, isOpen, isLit } = thing;
  return [
    thing.name,
    [thing.mention, thing.title, piecesOf(thing.description), thing.here],
    [kind, isFixed, BigInt(points), ending, key?.name ?? "", isLocked, isOpen, isLit],
    [
      thing.blocks.map(({ direction, condition }) => [direction, testOf(condition)]),
      thing.follows.map(({ condition }) => testOf(condition)),
      piecesOf(thing.remarks),
      thing.wish?.name ?? "",
      thing.thanks,
    ],
    thing.homes.map((home) => (home === "player" ? "" : home.name)),
  ];
}

/** Rules run in the file's order, but only one `Instead of` rule runs, so there the most particular comes first. */
function ruleRows(rules: Rule[]): Constant {
  const particulars = ({ event, nouns, seconds, rooms }: Rule): number =>
    event.startsWith("instead") ? [nouns, seconds, rooms].filter((names) => names.length > 0).length : 0;
  const byEvent = new Map<string, Constant[]>(rules.map(({ event }) => [event, []]));
  for (const { event, nouns, seconds, rooms, routine } of rules.toSorted((a, b) => particulars(b) - particulars(a)))
    byEvent.get(event)!.push([nouns, seconds, rooms, BigInt(routine)]);
  return [...byEvent];
}
