import type { Place } from "../../machine/program";
import { type Report, type Span, didYouMean } from "../messages";
import { type Field, capitalised, spanOf } from "./entries";

export interface Named {
  name: string;
  at: Place;
}

const LONGEST_ENDING = 4;
/** Most names need no tidying, and a large game looks up a great many. */
const PLAIN = /^\w+(?: \w+){0,9}$/;
export const ARTICLE = /^(an?|the|some)\s+/i;

export function unquoted(text: string): string {
  return /^["“”'‘]([^"“”]*)["”'’]$/.exec(text)?.[1] ?? text;
}

/** The same for all the ways of typing a name. */
export function keyOf(name: string): string {
  if (PLAIN.test(name) && !ARTICLE.test(name)) return name.toLowerCase();
  const bare = unquoted(name.trim().replace(/\.$/, ""));
  return bare.toLowerCase().replace(ARTICLE, "").replace(/\s+/g, " ").replaceAll("’", "'");
}

/** The last word of a name, its last two, and so on. */
export function endingsOf(name: string): string[] {
  const words = name.split(" ").slice(-LONGEST_ENDING);
  return words.map((_, start) => words.slice(start).join(" "));
}

/** The items of `a, b or c`. */
export function itemsOf(list: string): string[] {
  return list
    .split(/,\s*(?:and|or)\s|,|\s(?:and|or)\s/i)
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

/** All the rooms, or all the objects, and so on, by name and in the file's order. */
export class Directory<Item extends Named> {
  private readonly items = new Map<string, Item>();
  private readonly byEnding = new Map<string, Item | undefined>();

  constructor(
    readonly kind: string,
    private readonly report: Report,
  ) {}

  get all(): Item[] {
    return [...this.items.values()];
  }

  /** Returns whether the name was a new one. */
  add(item: Item, heading: Field): boolean {
    const key = keyOf(item.name);
    const twin = this.items.get(key);
    if (key === "") this.report.error(heading, `Give this ${this.kind} a name after the colon.`);
    else if (!twin) this.items.set(key, item);
    else {
      const advice = `\`${twin.name}\` is already the name of the ${this.kind} on line ${twin.at.line}. Rename one of them.`;
      this.report.error(heading, advice, spanOf(heading));
    }
    return key !== "" && !twin;
  }

  find(name: string): Item | undefined {
    return this.items.get(keyOf(name));
  }

  /** As a player may, an author may call the `old brass key` just `key`, if nothing else ends that way. */
  findByEnding(name: string): Item | undefined {
    if (this.byEnding.size === 0) {
      for (const [key, item] of this.items)
        for (const ending of endingsOf(key)) this.byEnding.set(ending, this.byEnding.has(ending) ? undefined : item);
    }
    return this.byEnding.get(keyOf(name));
  }

  /** @param others Further names that would have done, to suggest. */
  need(name: string, place: Place, span: Span, others?: Directory<Named>): Item | undefined {
    const item = this.find(name) ?? (this.kind === "object" ? this.findByEnding(name) : undefined);
    if (item || this.report.isFull) return item;
    const typed = unquoted(name);
    const names = [...this.all, ...(others?.all ?? [])].map((other) => other.name);
    const longer = (this.findByEnding(name) ?? others?.findByEnding(name))?.name;
    const advice =
      didYouMean(typed, names) ||
      (longer ? ` Did you mean \`${longer}\`?` : ` Add \`${capitalised(this.kind)}: ${typed}\`, or name another.`);
    const fault =
      typed === "" ? `Name the ${this.kind} here.` : `There is no ${this.kind} called \`${typed}\`.${advice}`;
    this.report.error(place, fault, span);
    return undefined;
  }
}
