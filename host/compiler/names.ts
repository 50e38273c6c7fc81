// The first reading of a file, which finds its names. The grammar alone cannot tell where a name ends.
import { Op } from "../../assembly/processor/opcodes";
import { OPENINGS } from "./compounds";
import { Matcher } from "./matcher";
import type { Report } from "./messages";
import type { Line } from "./outline";
import { type Token, isName, outerPositions, spell, splitAtCommas } from "./tokens";
import { PUBLISHED, Vocabulary } from "./vocabulary";

interface Assignment {
  line: Line;
  target: Token[];
  value: Token[];
}

const MAX_TARGET_WORDS = 50;
/** How many `to`s a name can hold. */
const MAX_SPLITS = 8;
const NOT_A_THING = /^(?:\d|empty text|an empty |a list |the list |a record )/;

export function collectNames(lines: Line[], vocabulary: Vocabulary, report: Report): void {
  const loopVariables = lines.flatMap((line) => loopVariablesOf(line.tokens));
  for (const name of loopVariables) vocabulary.names.add(name);
  for (const line of lines) for (const name of thingPropertiesOf(line.tokens)) vocabulary.properties.add(name);
  const mayBeThings = new Set(vocabulary.names.all);

  const assignments = chooseSplits(
    lines.map(possibleAssignments).filter((splits) => splits.length > 0),
    vocabulary,
  );
  const owners = learnTargets(assignments, vocabulary);

  const isPlain = ({ value }: Assignment): boolean =>
    value[0]?.fixed === "" || NOT_A_THING.test(spell(value.slice(0, 3)));
  const plainNames = new Set(assignments.filter(isPlain).map(({ target }) => spell(target)));
  for (const { line, target, owner } of owners) {
    const soundsLikeName = target[0].fixed === "number" && target[1].fixed === "of" && owner.endsWith("s");
    if (!soundsLikeName && (mayBeThings.has(owner) || !plainNames.has(owner))) continue;
    report.warning(
      line,
      `Because \`${owner}\` is a name too, \`${spell(target)}\` means a property of it, not a name of its own. Rename one of them.`,
      { from: target[0].from, to: target.at(-1)!.to },
    );
  }
}

/** A loop's variable ends at the first `in`; in `for each N, use`, at the comma. */
function loopVariablesOf(tokens: Token[]): Token[][] {
  const names: Token[][] = [];
  for (let index = 0; index < tokens.length; index++) {
    if (tokens[index].fixed !== "for" || tokens[index + 1]?.fixed !== "each") continue;
    const start = index + 2;
    const ends = (at: number): boolean =>
      tokens[at].fixed === "in" || (tokens[at].fixed === "," && tokens[at + 1]?.fixed === "use");
    for (index = start + 1; index < tokens.length && !ends(index);) index++;
    if (index < tokens.length) names.push(...partsOf(tokens.slice(start, index)).filter(isName));
  }
  return names;
}

/** In `a thing with column: 1, row: 2`, the words before each colon. */
function thingPropertiesOf(tokens: Token[]): Token[][] {
  const opens = (at: number): boolean => OPENINGS.thing.every((word, offset) => tokens[at + offset]?.fixed === word);
  const names: Token[][] = [];
  let start = -1;
  for (let index = 0; index < tokens.length; index++) {
    if (tokens[index].fixed === OPENINGS.thing[0] && opens(index)) start = index + OPENINGS.thing.length;
    else if (start >= 0 && tokens[index].fixed === ",") start = index + 1;
    else if (start >= 0 && tokens[index].fixed === ":") names.push(tokens.slice(start, index));
  }
  return names.filter(isName);
}

/** The parts of `(a, (b, c))`, or the whole of anything else. */
function partsOf(target: Token[], depth = 0): Token[][] {
  const isBracketed = target[0]?.fixed === "(" && target.at(-1)!.fixed === ")" && depth < MAX_TARGET_WORDS;
  return isBracketed ? splitAtCommas(target.slice(1, -1)).flatMap((part) => partsOf(part, depth + 1)) : [target];
}

function possibleAssignments(line: Line): Assignment[] {
  const { tokens } = line;
  const verb = tokens[0]?.fixed;
  if (verb !== "set" && verb !== "update") return [];
  if (PUBLISHED.statements.find(tokens, 0)[0].end > 1) return [];
  const splits = outerPositions(tokens, verb === "set" ? "to" : ":").slice(0, verb === "set" ? MAX_SPLITS : 1);
  return splits
    .filter((split, index) => index === 0 || tokens[split + 1]?.fixed !== ",")
    .map((split) => ({ line, target: tokens.slice(1, split), value: tokens.slice(split + 1) }));
}

/**
 * A `Set` card splits at the first `to` after which the rest is a whole expression. That depends on the names, which
 * depend on the splits, so the rest is tried with every name that any split would make.
 */
function chooseSplits(cards: Assignment[][], vocabulary: Vocabulary): Assignment[] {
  if (cards.every((splits) => splits.length === 1)) return cards.flat();
  const hopeful = new Vocabulary(vocabulary.phrasebooks[1]);
  for (const name of vocabulary.names.all) hopeful.names.addSpelled(name);
  for (const name of vocabulary.properties.all) hopeful.properties.addSpelled(name);
  for (const [name, arity] of vocabulary.functions) hopeful.functions.set(name, arity);
  learnTargets(cards.flat(), hopeful);
  const isWhole = ({ value }: Assignment): boolean => new Matcher(value, hopeful).expression() !== undefined;
  return cards.map((splits) => (splits.length > 1 && splits.find(isWhole)) || splits[0]);
}

/**
 * `A of B` is a property if B is an operand made of known names, and otherwise one name, so the simplest targets are
 * learnt first. Returns the properties whose owner is just a name.
 */
function learnTargets(
  assignments: Assignment[],
  vocabulary: Vocabulary,
): { line: Line; target: Token[]; owner: string }[] {
  const doubtOf = (target: Token[]): number =>
    target.filter((token) => token.fixed === "of" || token.fixed === "in").length;
  const targets = assignments
    .flatMap(({ line, target }) => partsOf(target).map((part) => ({ line, target: part, doubt: doubtOf(part) })))
    .sort((a, b) => a.doubt - b.doubt);
  return targets.flatMap(({ line, target, doubt }) => {
    if (doubt > 0 && isItem(target, vocabulary)) return [];
    for (const split of doubt > 0 ? outerPositions(target, "of") : []) {
      const owner = isName(target.slice(0, split)) && new Matcher(target.slice(split + 1), vocabulary).operand();
      if (!owner) continue;
      vocabulary.properties.add(target.slice(0, split));
      return owner.kind === "name" ? { line, target, owner: owner.name } : [];
    }
    if (isName(target) && target.length <= MAX_TARGET_WORDS && !isMistypedItem(target, vocabulary))
      vocabulary.names.add(target);
    return [];
  });
}

function isItem(target: Token[], vocabulary: Vocabulary): boolean {
  const item = target[0].fixed === "item" && new Matcher(target, vocabulary).operand();
  return Boolean(item && item.kind === "operation" && item.op === Op.GetItem);
}

/** `item 3 in scroes` could be a name, but taking it for one would hide the slip. */
function isMistypedItem(target: Token[], vocabulary: Vocabulary): boolean {
  if (target[0].fixed !== "item") return false;
  return outerPositions(target, "in").some((split) => new Matcher(target.slice(1, split), vocabulary).operand());
}
