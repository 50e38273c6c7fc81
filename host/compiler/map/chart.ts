// What a map shows, before anything has a position.
import { DIRECTIONS } from "../adventure/directions";
import type { Named } from "../adventure/directory";
import type { Exit, Room, World } from "../adventure/world";

/** A room that ends the game is drawn afresh beside each way in, once it has more of them than this. */
const MOST_WAYS_TO_ONE_ENDING = 3;
const LONGEST_NAME = 200;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export interface Spot {
  name: string;
  shape: "hexagon" | "oval";
  look: "plain" | "marked" | "won" | "lost";
  /** Lines under the name. */
  objects: string[];
  remarks: string[];
  problems: number[];
}

/** All the ways between two rooms. Each end lists the directions that leave from it. */
export interface Path {
  ends: [End, End];
  isConditional: boolean;
}

export interface End {
  spot: Spot;
  directions: string[];
  labels: string[];
}

export interface Chart {
  spots: Spot[];
  paths: Path[];
  footnotes: string[];
}

/** What a player knows. Their map has only these rooms, under the names that they saw, and gives no secret away. */
export interface Travels {
  seen: string[];
  here: string;
}

export function chartOf(world: World, travels?: Travels): Chart {
  const seen = new Set(travels?.seen);
  const rooms = world.rooms.all.filter(({ name }) => !travels || seen.has(name));
  const spots = new Map(
    rooms.map((room) => [room, spotOf(room, travels ? travels.here : world.start?.name, !travels)]),
  );
  const chart: Chart = { spots: [], paths: [], footnotes: [] };
  if (!travels) chart.footnotes.push(...markContents(world, spots));

  const conditions = new Map<string, string>();
  const labelOf = ({ direction, condition, door }: Exit): string => {
    const { short } = DIRECTIONS.get(direction)!;
    const lock = door?.key ? `, locked with ${door.key.title}` : "";
    const wording = [door && `through ${door.title}${lock}`, condition?.wording].filter(Boolean).join(", ");
    if (travels || wording === "") return short;
    if (!conditions.has(wording)) conditions.set(wording, footnoteMark(conditions.size));
    return `${short} [${conditions.get(wording)}]`;
  };

  const waysIn = new Map<Room | undefined, number>();
  for (const { to } of rooms.flatMap(({ exits }) => exits)) waysIn.set(to, (waysIn.get(to) ?? 0) + 1);
  const isRepeated = (room: Room): boolean =>
    room.ending !== "" && room.exits.length === 0 && waysIn.get(room)! > MOST_WAYS_TO_ONE_ENDING;
  chart.spots = rooms.filter((room) => !isRepeated(room)).map((room) => spots.get(room)!);

  const pathsFrom = new Map<Spot, Path[]>(chart.spots.map((spot) => [spot, []]));
  for (const room of rooms) {
    const from = spots.get(room)!;
    const remark = (opening: string, exits: Exit[]): void => {
      if (exits.length > 0) from.remarks.push(`${opening}: ${[...new Set(exits.map(labelOf))].join(", ")}`);
    };
    const leadsOn = ({ direction }: Exit): boolean =>
      room.exits.some((exit) => exit.direction === direction && exit.to);
    remark(
      "loops",
      room.exits.filter(({ to }) => to === room),
    );
    if (!travels)
      remark(
        "refused",
        room.exits.filter((exit) => !exit.to && (exit.condition || !leadsOn(exit))),
      );
    else if (room.listsExits)
      remark(
        "unexplored",
        room.exits.filter(({ to }) => to && !spots.has(to)),
      );

    for (const exit of room.exits) {
      if (!exit.to || exit.to === room || !spots.has(exit.to)) continue;
      const to = isRepeated(exit.to) ? { ...spots.get(exit.to)! } : spots.get(exit.to)!;
      if (isRepeated(exit.to)) chart.spots.push(to);
      const joins = ({ ends }: Path): boolean => ends.every(({ spot }) => spot === from || spot === to);
      let path = pathsFrom.get(from)!.find(joins) ?? pathsFrom.get(to)?.find(joins);
      if (!path) {
        path = { ends: [endAt(from), endAt(to)], isConditional: false };
        chart.paths.push(path);
        pathsFrom.get(from)!.push(path);
      }
      const end = path.ends.find(({ spot }) => spot === from)!;
      end.directions.push(exit.direction);
      end.labels.push(labelOf(exit));
      path.isConditional ||= !travels && Boolean(exit.condition ?? exit.door);
    }
  }
  for (const [wording, mark] of conditions) chart.footnotes.push(`[${mark}] ${wording}`);
  return chart;
}

function endAt(spot: Spot): End {
  return { spot, directions: [], labels: [] };
}

function footnoteMark(index: number): string {
  return LETTERS[index % LETTERS.length] + (Math.floor(index / LETTERS.length) || "");
}

function spotOf(room: Room, marked: string | undefined, isForAuthor: boolean): Spot {
  return {
    name: (isForAuthor ? room.name : room.title).slice(0, LONGEST_NAME),
    shape: room.looksAlike ? "oval" : "hexagon",
    look: room.name === marked ? "marked" : room.ending || "plain",
    objects: [],
    remarks: [],
    problems: [],
  };
}

/** Writes objects and problems into their rooms. Returns a footnote for each problem. */
function markContents(world: World, spots: Map<Named, Spot>): string[] {
  const problemsOf = new Map<Named, string>();
  const footnotes = world.problems.all.map(({ name, description, places }, index) => {
    for (const place of places) {
      spots.get(place)?.problems.push(index + 1);
      problemsOf.set(place, `${problemsOf.get(place) ?? " –"} ?${index + 1}`);
    }
    return `?${index + 1} ${name}${description && `: ${description}`}`;
  });
  for (const thing of world.objects.all) {
    for (const home of thing.kind === "door" ? [] : thing.homes) {
      let place = home;
      while (place !== "player" && "homes" in place) place = place.homes[0] ?? "player";
      const holder = place === home || home === "player" ? "" : ` (in ${home.name})`;
      const blocks = thing.blocks.map(({ direction }) => DIRECTIONS.get(direction)!.short).join(", ");
      const line = `${thing.name}${holder}${blocks && ` (blocks ${blocks})`}${problemsOf.get(thing) ?? ""}`;
      if (place !== "player") spots.get(place)!.objects.push(line.slice(0, LONGEST_NAME));
    }
  }
  return footnotes;
}
