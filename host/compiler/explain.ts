// Says why a card cannot be read. A suggestion is made only if the card reads further with it.
import { distance } from "fastest-levenshtein";
import { OPERATORS } from "./grammar";
import { OPENINGS } from "./compounds";
import { MAX_DEPTH, Matcher } from "./matcher";
import { type Report, type Span, isNearMiss } from "./messages";
import type { Line } from "./outline";
import { type Phrase, SLOT_MARK, Slot } from "./phrase";
import { type Token, scan, spell } from "./tokens";
import type { Vocabulary } from "./vocabulary";

/** Tries to read the tokens as whatever the line should hold. */
export type Attempt = (matcher: Matcher) => unknown;

interface Repair {
  from: number;
  limit: number;
  meant: string;
}

const MISTAKES_PER_CARD = 3;
const LONGEST_SLIP = 8;
const REPAIRS_TRIED = 40;
const COMPARISONS = OPERATORS.map((operator) => operator.words.join(" "));
/** What people bring from other languages, and our words for it. */
const HABITS = new Map(
  Object.entries({
    "=": "equals",
    "= =": "equals",
    is: "equals",
    "is equal to": "equals",
    "! =": "differs from",
    "is not": "differs from",
    "does not equal": "differs from",
    "<": "is less than",
    ">": "is greater than",
    "is more than": "is greater than",
    "< =": "is at most",
    "> =": "is at least",
    "is less than or equal to": "is at most",
    "is greater than or equal to": "is at least",
    "is not equal to": "differs from",
    plus: "+",
    minus: "−",
    times: "×",
    "divided by": "÷",
    true: "yes",
    false: "no",
    else: "Otherwise",
    elif: "Otherwise if",
    print: "Display",
    say: "Display",
    show: "Display",
    let: "Set",
    break: "Leave the innermost loop",
    continue: "Skip to the next turn of the innermost loop",
    return: "Return to the caller with result:",
    "length of": "number of items in",
  }),
);

export function explain(line: Line, tokens: Token[], attempt: Attempt, vocabulary: Vocabulary, report: Report): void {
  if (report.isFull) return;
  /** How many tokens are left unread, or -1 if the card is sound. */
  const unread = (trial: Token[]): number => {
    const matcher = new Matcher(trial, vocabulary, true);
    return attempt(matcher) ? -1 : trial.length - matcher.furthest;
  };

  for (let round = 0; round < MISTAKES_PER_CARD; round++) {
    const matcher = new Matcher(tokens, vocabulary, true);
    if (attempt(matcher)) return;
    if (matcher.tooDeep)
      return report.error(line, `This card has over ${MAX_DEPTH} terms or brackets in a row. Split it into several.`);
    const current = tokens;
    const progress = (repair: Repair): number => unread(mend(current, repair));
    const repairs = isEquation(tokens) ? [] : slips(tokens, matcher.furthest, vocabulary);
    const needed = (repair: Repair): number => current.length - Math.max(matcher.furthest + 1, repair.limit);
    const repair = repairs.find((slip) => progress(slip) < 0) ?? repairs.find((slip) => progress(slip) <= needed(slip));
    const missing = missingWords(matcher).find(
      (words) => progress({ from: matcher.furthest, limit: matcher.furthest, meant: words }) < 0,
    );
    if (missing && !(repair && progress(repair) < 0)) {
      return report.error(
        line,
        `\`${missing}\` is missing ${matcher.furthest < tokens.length ? "here" : "at the end of this card"}.`,
        spanOf(line, tokens, matcher.furthest, matcher.furthest + 1),
      );
    }
    if (!repair) return report.error(line, ...describe(line, tokens, matcher, unread, vocabulary));
    const span = spanOf(line, tokens, repair.from, repair.limit);
    report.error(
      line,
      `I don't know \`${line.source.slice(span.from, span.to)}\`. Did you mean \`${repair.meant}\`?`,
      span,
    );
    tokens = mend(tokens, repair);
  }
}

/** `score = 5`, but not `If score = 5, then`. */
function isEquation(tokens: Token[]): boolean {
  const equals = tokens.findIndex((token) => token.fixed === "=");
  return equals > 0 && !/^(?:if|while|otherwise|set|let|display|return)$/.test(tokens[0].fixed);
}

function spanOf(line: Line, tokens: Token[], from: number, limit: number): Span {
  return { from: tokens[from]?.from ?? line.end, to: tokens[limit - 1]?.to ?? line.end };
}

function mend(tokens: Token[], { from, limit, meant }: Repair): Token[] {
  const columns = { from: tokens[from]?.from ?? 0, to: tokens[limit - 1]?.to ?? 0 };
  return tokens.toSpliced(from, limit - from, ...scan(meant).tokens.map((token) => ({ ...token, ...columns })));
}

function missingWords({ wanted }: Matcher): string[] {
  return wanted.flatMap((words) =>
    Array.isArray(words) && words.length > 0 ? words.join(" ").replace(/ ([,:;])/g, "$1") : [],
  );
}

/** Runs of words near the failure that are nearly something known, the likeliest first. */
function slips(tokens: Token[], failure: number, vocabulary: Vocabulary): Repair[] {
  const known = knownWordings(vocabulary);
  const found: (Repair & { unlikeness: number })[] = [];
  for (let from = Math.max(failure - LONGEST_SLIP, 0); from <= failure; from++) {
    for (let limit = Math.max(from + 1, failure); limit <= Math.min(from + LONGEST_SLIP, tokens.length); limit++) {
      const run = tokens.slice(from, limit);
      if (run.some((token) => token.fixed === "")) break;
      const typed = spell(run);
      const habit = HABITS.get(typed.toLowerCase());
      if (habit) found.push({ from, limit, meant: habit, unlikeness: 1 / typed.length });
      for (const meant of known) {
        // A slip is in the letters: dropping a bracket or a sign is no mend.
        if (
          meant === typed ||
          !isNearMiss(typed, meant) ||
          (run.at(-1)!.kind !== "word" && !meant.endsWith(run.at(-1)!.text))
        )
          continue;
        found.push({ from, limit, meant, unlikeness: distance(typed, meant) / meant.length });
      }
    }
  }
  return found.sort((a, b) => a.unlikeness - b.unlikeness).slice(0, REPAIRS_TRIED);
}

function allPhrases({ phrasebooks }: Vocabulary): Phrase<unknown>[] {
  return phrasebooks.flatMap((book) => [...book.allStatements, ...book.allOperands]);
}

const wordingsOf = new WeakMap<Vocabulary, Set<string>>();

function knownWordings(vocabulary: Vocabulary): Set<string> {
  if (!wordingsOf.has(vocabulary)) wordingsOf.set(vocabulary, listWordings(vocabulary));
  return wordingsOf.get(vocabulary)!;
}

function listWordings(vocabulary: Vocabulary): Set<string> {
  const fixed = allPhrases(vocabulary).flatMap((phrase) =>
    phrase.wording.split(SLOT_MARK).filter((_, index) => index % 2 === 0),
  );
  const openings = Object.values(OPENINGS).map((words) => words.join(" "));
  const { names, properties } = vocabulary;
  return new Set([
    ...names.all,
    ...properties.all,
    ...fixed.map((words) => words.trim()),
    ...openings,
    ...COMPARISONS,
    "Call",
    "with",
  ]);
}

/** The message when no small change mends the card. */
function describe(
  line: Line,
  tokens: Token[],
  matcher: Matcher,
  unread: (trial: Token[]) => number,
  vocabulary: Vocabulary,
): [string, Span] {
  const { furthest, wanted } = matcher;
  if (furthest === 0 && wanted.length === 0)
    return [describeOpening(line, tokens, vocabulary), spanOf(line, tokens, 0, 1)];
  const wantsValue = wanted.some((want) => !Array.isArray(want));
  if (furthest >= tokens.length) {
    const rest = wantsValue ? "a value" : `\`${missingWords(matcher)[0]}\``;
    return [`This card stops too soon: ${rest} should come next.`, spanOf(line, tokens, furthest, furthest)];
  }

  let limit = furthest + 1;
  while (tokens[furthest].kind === "word" && tokens[limit]?.kind === "word") limit++;
  // The unknown name is the shortest run of words that a value could stand in for.
  for (let end = furthest + 1; wantsValue && end < Math.min(limit, furthest + LONGEST_SLIP); end++) {
    if (unread(mend(tokens, { from: furthest, limit: end, meant: "player" })) < tokens.length - end) limit = end;
  }
  const span = spanOf(line, tokens, furthest, limit);
  const words = line.source.slice(span.from, span.to);
  if (wanted.includes(Slot.Target) && !wanted.includes(Slot.Operand))
    return [`\`${words}\` cannot be changed. Give a name, a property or an item here.`, span];
  if (wantsValue && tokens[furthest].kind === "word") {
    return [
      `I don't know \`${words}\`. Give it a value first, like \`Set ${words} to 0\`, or put it in quotes if it is text.`,
      span,
    ];
  }
  if (wantsValue) return [`A value should come here, not \`${words.startsWith("}") ? "}" : words}\`.`, span];
  if (
    COMPARISONS.includes(tokens[furthest].fixed) ||
    COMPARISONS.some((comparison) => words.startsWith(`${comparison} `))
  ) {
    return [`\`${words}\` cannot come here. Put round brackets around the calculation that it belongs to.`, span];
  }
  const expected = [...new Set(missingWords(matcher))].slice(0, 3).map((choice) => `\`${choice}\``);
  return [`I don't understand \`${words}\` here. I expected ${expected.join(" or ") || "the card to end"}.`, span];
}

function describeOpening(line: Line, tokens: Token[], vocabulary: Vocabulary): string {
  const equals = tokens.findIndex((token) => token.fixed === "=");
  if (isEquation(tokens))
    return `Give a name its value like this: \`Set ${spell(tokens.slice(0, equals))} to ${line.source.slice(tokens[equals].to, line.end).trim()}\`.`;
  if (/^def/.test(tokens[0].fixed))
    return "Define a function like this: `Define function: Move the ball · Inputs: speed`.";
  const typed = line.text.slice(0, 80).toLowerCase();
  const [nearest] = vocabulary.phrasebooks
    .flatMap((book) => book.allStatements)
    .filter((phrase) => isNearMiss(tokens[0].fixed, phrase.head[0]))
    .map((phrase) => phrase.wording.replace(/\[[EOTN]\]/g, "…"))
    .sort((a, b) => distance(typed, a.toLowerCase()) - distance(typed, b.toLowerCase()));
  return nearest
    ? `I don't know this card. Did you mean \`${nearest}\`?`
    : `No card starts with \`${line.source.slice(tokens[0].from, tokens[0].to)}\`. If this line is a note or a title, start it with \`#\`.`;
}
