// An adventure's declarations, once they have been read.
import type { Report } from "../messages";
import { Directory, type Named } from "./directory";
import type { Field } from "./entries";
import { Passages } from "./passages";
import { Routines } from "./routines";

/** A card expression that a declaration depends on. */
export interface Condition {
  /** Its routine, from 1; negative if it must not hold. */
  test: number;
  /** As its author wrote it. */
  wording: string;
}

/** Pieces of text, each shown if its condition holds. */
export type Prose = { text: string; condition?: Condition }[];

export type Ending = "won" | "lost" | "";

export interface Exit {
  direction: string;
  /** Absent if the way is refused. */
  to?: Room;
  refusal?: string;
  door?: Thing;
  condition?: Condition;
  isOneWay?: boolean;
}

export interface Room extends Named {
  /** What the player sees it called. */
  title: string;
  description: Prose;
  /** Whether it has its group's description, as the rooms of a maze do. */
  looksAlike: boolean;
  short: string;
  exits: Exit[];
  listsExits: boolean;
  isDark: boolean;
  points: number;
  ending: Ending;
}

/** An object of any kind. */
export interface Thing extends Named {
  kind: string;
  /** "a lamp" and "the lamp". */
  mention: string;
  title: string;
  synonyms: string[];
  description: Prose;
  here: string;
  homes: (Room | Thing | "player")[];
  isFixed: boolean;
  points: number;
  ending: Ending;
  key?: Thing;
  isLocked: boolean;
  isOpen: boolean;
  isLit: boolean;
  blocks: { direction: string; condition?: Condition }[];
  follows: { condition?: Condition }[];
  remarks: Prose;
  wish?: Thing;
  thanks: string;
}

export interface Group extends Named {
  members: Named[];
}

export interface Problem extends Named {
  description: string;
  /** Where the map marks it. */
  places: Named[];
  points: number;
  ending: Ending;
  condition?: Condition;
}

export interface Verb {
  name: string;
  /** None if the game has switched it off. */
  words: string[];
  heading: Field;
  reply: Prose;
  isFree: boolean;
  needsObject: boolean;
}

export interface Rule {
  event: string;
  /** Each is empty if any will do. */
  nouns: string[];
  seconds: string[];
  rooms: string[];
  routine: number;
}

export class World {
  readonly rooms: Directory<Room>;
  readonly objects: Directory<Thing>;
  readonly groups: Directory<Group>;
  readonly problems: Directory<Problem>;
  readonly passages: Passages;
  readonly routines = new Routines();
  readonly verbs = new Map<string, Verb>();
  readonly rules: Rule[] = [];
  /** The library's features that the game has switched off. */
  readonly without = new Set<string>();
  start?: Room;
  intro: Prose = [];
  help: Prose = [];
  turns = "actions";
  /** A long description comes again on every visit whose number is a multiple of this; 0 for never. */
  longEvery = 0;
  maximumScore?: number;

  constructor(readonly report: Report) {
    this.rooms = new Directory("room", report);
    this.objects = new Directory("object", report);
    this.groups = new Directory("group", report);
    this.problems = new Directory("problem", report);
    this.passages = new Passages(report);
  }
}
