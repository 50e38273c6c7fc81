// The headings of rules: `On arriving in Hall`, `Instead of unlocking the door with the pin`.
import { type Span, didYouMean } from "../messages";
import type { Line } from "../outline";
import { DIRECTIONS, directionNamed } from "./directions";
import { type Directory, type Named, itemsOf, keyOf } from "./directory";
import type { Rule, Verb, World } from "./world";
import { LONGEST_VERB } from "./words";

const MOMENTS: [heading: RegExp, event: string][] = [
  [/^at the (?:start|beginning)$/i, "start"],
  [/^at the end$/i, "end"],
  [/^after (?:every|each) turn(?: in (.+))?$/i, "turn"],
  [/^after a refused move(?: in (.+))?$/i, "refused move"],
  [/^on arriving(?: anywhere| (?:in|at|on) (.+))?$/i, "arriving"],
];
export const EXAMPLES = [
  "At the start",
  "At the end",
  "After every turn",
  "After a refused move",
  "On arriving anywhere",
];
const OPENINGS = ["On arriving", "Instead of"];
const COMMAND = /^(before|instead of|after) (.+)$/i;
const PREPOSITION = / (?:with|using|in|into|on|to|from|at) /gi;
const LONGEST_HEADING = 2000;

export function isRule({ tokens }: Line): boolean {
  return ["at", "on", "when", "before", "instead", "after"].includes(tokens[0]?.fixed);
}

export function readRules(lines: Line[], world: World): void {
  const verbs = verbForms(world);
  for (const line of lines) {
    if (line.children.length === 0) {
      world.report.error(line, "This rule has no cards. Indent the ones that belong to it under it.");
      continue;
    }
    const routine = world.routines.add(line, line.children);
    for (const rule of new Heading(line, verbs, world).read()) world.rules.push({ ...rule, routine });
  }
}

/** `take` and `taking`, `pick up` and `picking up`. */
function verbForms({ verbs }: World): Map<string, Verb> {
  const forms = new Map<string, Verb>();
  const add = (phrase: string, verb: Verb): void => {
    const [word] = phrase.split(" ");
    const stems = [word + word.at(-1), word.replace(/ie$/, "y").replace(/e$/, ""), word];
    for (const form of [...stems.map((stem) => `${stem}ing`), word]) forms.set(form + phrase.slice(word.length), verb);
  };
  for (const verb of verbs.values()) add(verb.name, verb);
  for (const verb of verbs.values()) for (const word of verb.words) add(word, verb);
  return forms;
}

type Trigger = Omit<Rule, "routine">;

class Heading {
  constructor(
    private readonly line: Line,
    private readonly verbs: Map<string, Verb>,
    private readonly world: World,
  ) {}

  read(): Trigger[] {
    const text = this.line.text
      .slice(0, LONGEST_HEADING)
      .replace(/\s+/g, " ")
      .replace(/ (?:#|\/\/) .*$/, "")
      .replace(/ ?[:,.]$/, "");
    for (const [heading, event] of MOMENTS) {
      const [isMoment, rooms] = heading.exec(text) ?? [];
      if (isMoment) return [{ event, nouns: [], seconds: [], rooms: this.need(rooms, this.world.rooms) }];
    }
    const [, when, command] = COMMAND.exec(text) ?? [];
    const guess = didYouMean(text, EXAMPLES) || (when ? "" : didYouMean(text.split(" ", 2).join(" "), OPENINGS));
    if (when && !guess) return this.command(when.toLowerCase(), command);
    this.world.report.error(
      this.line,
      `I don't know this rule.${guess || " Write it like `On arriving in Hall` or `After taking the lamp`."}`,
    );
    return [];
  }

  private command(when: string, command: string): Trigger[] {
    const words = command.split(" ");
    const verbs: Verb[] = [];
    do {
      const verb = this.takeVerb(words);
      if (!verb) return [];
      verbs.push(verb);
    } while (words[0]?.toLowerCase() === "or" && words.shift());

    const [objects, rooms] = this.splitRooms(words.join(" "));
    const [first, second] = this.splitNouns(objects);
    const nouns = verbs[0].name === "go" ? this.directions(objects) : this.need(first, this.world.objects);
    const seconds = this.need(second, this.world.objects);
    const where = this.need(rooms, this.world.rooms);
    return verbs.map(({ name }) => ({ event: `${when} ${name}`, nouns, seconds, rooms: where }));
  }

  private takeVerb(words: string[]): Verb | undefined {
    const { report } = this.world;
    for (let length = Math.min(LONGEST_VERB, words.length); length > 0; length--) {
      const verb = this.verbs.get(words.slice(0, length).join(" ").toLowerCase());
      // In `looking in Hall`, the `in` belongs to the room.
      const endsInRoom =
        length > 1 && words[length - 1] === "in" && this.world.rooms.find(words.slice(length).join(" "));
      if (!verb || endsInRoom) continue;
      if (verb.words.length === 0 && verb.name !== "go")
        report.warning(this.line, `This rule can never run, since the game has switched \`${verb.name}\` off.`);
      words.splice(0, length);
      return verb;
    }
    const [word = ""] = words;
    const advice = didYouMean(word, this.verbs.keys()) || " Declare it first, like `Verb: dig` for `digging`.";
    report.error(this.line, `I don't know the verb \`${word}\`.${advice}`, this.span(word));
    return undefined;
  }

  /** In `putting coin in well`, the well is a second noun if it is an object, and otherwise the room. */
  private splitRooms(text: string): [objects: string, rooms?: string] {
    if (/^in /i.test(text)) return ["", text.slice("in ".length)];
    if (this.find(text, this.world.objects)) return [text];
    const splits = [...text.matchAll(/ in /gi)].map(({ index }) => [text.slice(0, index), text.slice(index + 4)]);
    const [objects, rooms] = splits.find(([, rest]) => this.find(rest, this.world.rooms)) ?? splits.at(-1) ?? [text];
    if (rooms === undefined || this.find(rooms, this.world.objects)) return [text];
    return !this.find(rooms, this.world.rooms) && this.world.objects.findByEnding(rooms) ? [text] : [objects, rooms];
  }

  private splitNouns(text: string): [first: string, second?: string] {
    if (this.find(text, this.world.objects)) return [text];
    const splits = [...text.matchAll(PREPOSITION)].map((mark): [string, string] => [
      text.slice(0, mark.index),
      text.slice(mark.index + mark[0].length),
    ]);
    return splits.find(([first]) => this.find(first, this.world.objects)) ?? splits[0] ?? [text];
  }

  private directions(text: string): string[] {
    return itemsOf(text).flatMap((word) => {
      const direction = directionNamed(keyOf(word));
      if (!direction)
        this.world.report.error(
          this.line,
          `\`${word}\` is not a direction.${didYouMean(word, DIRECTIONS.keys())}`,
          this.span(word),
        );
      return direction ?? [];
    });
  }

  /** What one name stands for: an item of the directory, or a group of them. */
  private find(name: string, directory: Directory<Named>): Named[] | undefined {
    const item = directory.find(name);
    const members = this.world.groups.find(name)?.members.filter((member) => directory.find(member.name) === member);
    return item ? [item] : members?.length ? members : undefined;
  }

  private need(list: string | undefined, directory: Directory<Named>): string[] {
    if (!list || /^(?:anything|something)$/i.test(list)) return [];
    const { line, world } = this;
    const items =
      this.find(list, directory) ??
      itemsOf(list).flatMap(
        (name) => this.find(name, directory) ?? directory.need(name, line, this.span(name), world.groups) ?? [],
      );
    return items.map(({ name }) => name);
  }

  private span(words: string): Span {
    const from = this.line.source.lastIndexOf(words);
    return from < 0 ? {} : { from, to: from + words.length };
  }
}
