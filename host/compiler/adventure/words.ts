// The words that a player can type.
import { didYouMean } from "../messages";
import { DIRECTIONS, USUAL_DIRECTIONS } from "./directions";
import { endingsOf, keyOf } from "./directory";
import { type Entry, type Field, spanOf } from "./entries";
import { Fields } from "./fields";
import type { Thing, World } from "./world";

/** The library's parser tries no longer run of words as a verb. */
export const LONGEST_VERB = 4;
const ARTICLES = /(?<=^| )(?:an?|the|some)(?: |$)/g;

/** As the library's parser will have it. */
function asTyped(words: string): string {
  return keyOf(words).replace(ARTICLES, "").trim();
}

/** A game's verb takes its words from the library's verbs, and replaces the one whose name it has. */
export function readVerbs(standard: Entry[], own: Entry[], world: World): void {
  const { verbs, report } = world;
  const claimed = new Map<string, Field>();
  for (const entry of [...standard, ...own]) {
    const { heading } = entry;
    const words = [...new Set(heading.value.split(",").map(asTyped))].filter((word) => word !== "");
    if (words.length === 0 || words.some((word) => word.split(" ").length > LONGEST_VERB)) {
      report.error(
        heading,
        `List the verb's words with commas between, like \`Verb: dig, excavate\`.`,
        spanOf(heading),
      );
      continue;
    }
    for (const word of words) {
      const earlier = claimed.get(word);
      if (earlier?.file === heading.file) {
        const advice = `\`${word}\` has two meanings: it is also a verb on line ${earlier.line}. This one wins.`;
        report.warning(heading, advice, spanOf(heading, word));
      }
      claimed.set(word, heading);
    }
    const fields = new Fields(entry, world);
    const replaced = verbs.get(words[0]);
    const reply = fields.prose();
    verbs.set(words[0], {
      name: words[0],
      words,
      heading,
      reply: reply ?? [],
      isFree: fields.flag("free") ?? replaced?.isFree ?? false,
      needsObject: fields.flag("needs an object") ?? (!reply && Boolean(replaced?.needsObject)),
    });
  }
  for (const verb of verbs.values()) verb.words = verb.words.filter((word) => claimed.get(word) === verb.heading);
}

export function needVerb(name: string, field: Field, world: World, others: string[] = []): string | undefined {
  const key = keyOf(name);
  const verb = world.verbs.get(key) ?? [...world.verbs.values()].find(({ words }) => words.includes(key));
  if (verb) return verb.name;
  const choices = [...others, ...world.verbs.keys()];
  const advice = didYouMean(name, choices) || ` Choose from: ${choices.join(", ")}.`;
  world.report.error(field, `I don't know \`${name}\`.${advice}`, spanOf(field, name));
  return undefined;
}

export function directionWords(world: World): Map<string, string> {
  const used = new Set(USUAL_DIRECTIONS);
  for (const { exits } of world.rooms.all) for (const { direction } of exits) used.add(direction);
  const words = new Map<string, string>();
  for (const name of used) words.set(name, name).set(DIRECTIONS.get(name)!.short, name);
  return words;
}

/** An object answers to its name, its synonyms, and the last words of its name: `old brass key`, `brass key`, `key`. */
export function nounWords(world: World): Map<string, Thing[]> {
  const meanings = new Map<string, Thing[]>();
  for (const thing of world.objects.all) {
    const name = asTyped(thing.name);
    const phrases = [name, ...endingsOf(name), ...thing.synonyms.map(asTyped)];
    // A bunch of keys is a bunch, too.
    if (name.includes(" of ")) phrases.push(...endingsOf(name.split(" of ")[0]));
    for (const phrase of new Set(phrases)) {
      if (!meanings.has(phrase)) meanings.set(phrase, []);
      meanings.get(phrase)!.push(thing);
    }
  }
  meanings.delete("");
  return meanings;
}

export function warnOfDoubleMeanings(world: World): void {
  const { report } = world;
  const directions = directionWords(world);
  for (const { words, heading } of world.verbs.values()) {
    for (const word of words.filter((word) => directions.has(word)))
      report.warning(
        heading,
        `\`${word}\` has two meanings: it is also a direction. The verb wins.`,
        spanOf(heading, word),
      );
  }
  const owners = new Map<string, Thing>();
  for (const thing of world.objects.all) {
    for (const word of new Set([thing.name, ...thing.synonyms].map(asTyped))) {
      const rival = owners.get(word);
      owners.set(word, thing);
      if (!rival) continue;
      const advice = `\`${word}\` has two meanings: \`${thing.name}\`, and \`${rival.name}\` on line ${rival.at.line}. Give each its own words.`;
      report.warning(thing.at, advice);
    }
  }
}
