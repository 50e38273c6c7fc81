// The first reading of an adventure, which sorts its lines into entries, settings and cards.
import { refusePastMaxLines } from "../../formats/text";
import { splitLines } from "../../machine/text";
import { LETTERS } from "../tokens";
import type { Place } from "../../machine/program";
import { type Report, type Span, didYouMean } from "../messages";
import { widthOf } from "../outline";
import { directionNamed } from "./directions";

/** A `Label: value` line with any lines that continue it. A line of prose has no label. */
export interface Field extends Place {
  /** In lower case. An exit's is its direction in full, and that of `If …:` is "if". */
  label: string;
  value: string;
  source: string;
  /** The column where the value starts. */
  from: number;
  /** Whether a blank line comes before it. */
  apart: boolean;
}

/** A heading such as `Room: Hall`, and the lines under it. */
export interface Entry {
  heading: Field;
  fields: Field[];
  /** The entry that it is indented under. */
  parent?: Entry;
}

export interface Sorted {
  entries: Entry[];
  settings: Field[];
  /** The file with only its rules and cards, each still on its own line. */
  cards: string;
}

const PROSE = ["description", "if", "otherwise", "text"];
const ROOM = [...PROSE, "called", "short", "dark", "points", "ending", "list exits"];
const OBJECT = [...PROSE, "in", "also", "here", "fixed", "points", "ending"];
const LOCKABLE = [...OBJECT, "key", "open", "locked"];
/** Each kind of entry, and the labels that it takes. A room takes directions too. */
export const LABELS = new Map(
  Object.entries({
    room: ROOM,
    "every room": ROOM,
    group: [...ROOM, "members"],
    object: OBJECT,
    scenery: OBJECT,
    lamp: [...OBJECT, "lit"],
    door: LOCKABLE,
    container: LOCKABLE,
    being: [...OBJECT, "blocks", "follows", "says", "wants", "thanks"],
    verb: [...PROSE, "free", "needs an object"],
    problem: ["description", "in", "points", "ending", "solved when"],
    passage: PROSE,
    intro: PROSE,
    help: PROSE,
  }),
);
const SETTINGS = ["start", "passages", "commands", "without", "turns", "long descriptions", "maximum score"];
const DECLARATIONS = ["title", "about", "menu", "setting"];
export const HEADINGS = [...LABELS.keys(), ...SETTINGS, ...DECLARATIONS];
const MAX_ADVENTURE_LINES = 750_000;
const ALL_LABELS = new Set([...LABELS.values()].flat());
/** These hold sentences, which may go on over lines that are indented further. */
const SENTENCES = new Set(["", "description", "if", "otherwise", "short", "here", "says", "thanks", "intro", "help"]);

const UNFINISHED = new RegExp(`[${LETTERS},]$`);
export const LABELLED = new RegExp(String.raw`^([${LETTERS}]+(?:\s+[${LETTERS}]+){0,2})\s*:\s*`);
const CONDITIONAL = /^if\s(?=.*:)/i;
const TOP_CARD = /^(?:set\s(?=.*\sto\s).*[^.!?]$|define\s[\w\s]+:|include\s*["“'‘])/i;
const RULE = /^(?:at\s+the\s+(?:start|beginning|end)\W*$|on\s+arriving\b|(?:instead\s+of|before|after)\s)/i;
const SURE_RULE = /^(?:at|on|instead\s+of|after\s+(?:every|each|a\s+refused)|\w+\s+\w+ing)\b[^.!?]*$/i;
/** Several words after the colon and some punctuation, with none of the words that an exit or a list has. */
const RUNS_ON = /^[^:]*:(?=.*[.;!?])(?!.*(?:["“]|\b(?:through|if|unless|way)\b))(?:\s+\S+){4}/;
const COMMENT = /\s(?:#|\/\/)\s.*$/;

interface Row extends Place {
  source: string;
  text: string;
  start: number;
  indent: number;
  apart: boolean;
}

export const capitalised = (words: string): string => words.replace(/^./, (letter) => letter.toUpperCase());

/** The columns of a field's value, or of some words in it. */
export function spanOf({ source, from, value }: Field, words = value): Span {
  const start = source.indexOf(words, from);
  return start < 0 || words === "" ? {} : { from: start, to: start + words.length };
}

export function sortLines(file: string, text: string, report: Report): Sorted {
  refusePastMaxLines(text, MAX_ADVENTURE_LINES);
  const sources = splitLines(text);
  const first = rowFrom(file, sources, 0);
  const sorter = new Sorter(first?.indent ?? 0, sources.length, report);
  for (let row = first; row;) {
    const next = rowFrom(file, sources, row.line);
    sorter.take(row, next, row === first);
    row = next;
  }
  return { entries: sorter.entries, settings: sorter.settings, cards: sorter.cards.join("\n") };
}

/** The next line that is neither blank nor a comment. */
function rowFrom(file: string, sources: string[], firstIndex: number): Row | undefined {
  for (let index = firstIndex; index < sources.length; index++) {
    const source = sources[index];
    const text = source.trim();
    if (text === "" || text[0] === "#" || text.startsWith("//")) continue;
    const start = source.indexOf(text[0]);
    const apart = index > firstIndex && sources[index - 1].trim() === "";
    return { file, line: index + 1, source, text, start, indent: widthOf(source.slice(0, start)), apart };
  }
  return undefined;
}

class Sorter {
  readonly entries: Entry[] = [];
  readonly settings: Field[] = [];
  readonly cards: string[];
  /** The entries that the next line may belong to. A flat one has lines that are not indented. */
  private open: { entry: Entry; indent: number; isFlat?: boolean }[] = [];
  /** What becomes of the lines that are indented further than the last one. */
  private deeper?: { indent: number; take(row: Row): void };
  private last?: { field: Field; indent: number };
  private readonly labelsByTyping = new Map<string, string>();

  constructor(
    private margin: number,
    lines: number,
    private readonly report: Report,
  ) {
    this.cards = Array<string>(lines).fill("");
  }

  take(row: Row, next: Row | undefined, isFirst: boolean): void {
    if (this.deeper && row.indent > this.deeper.indent) return this.deeper.take(row);
    this.deeper = undefined;
    this.margin = Math.min(this.margin, row.indent);
    while (this.open.length > 1 && row.indent <= this.open.at(-1)!.indent) this.open.pop();

    const match = row.text.includes(":") ? LABELLED.exec(row.text) : null;
    const opening = match?.[0] ?? "";
    const typed = match?.[1] ?? "";
    const label = this.labelsByTyping.get(typed) ?? this.learnLabel(typed);
    const owner = this.open.at(-1);
    const isInside = owner !== undefined && row.indent > owner.indent;
    const mayBeProse = owner !== undefined && (isInside || owner.isFlat !== false);
    const hasBody = next !== undefined && next.indent > row.indent;
    const isHeading = !(mayBeProse && this.isMidSentence(row, typed));

    if (isHeading && LABELS.has(label)) return this.begin(row, fieldOf(row, label, opening.length));
    if (!isInside && SETTINGS.includes(label)) return this.addSetting(row, fieldOf(row, label, opening.length));
    if (!isInside && DECLARATIONS.includes(label)) return this.addDeclaration(row);
    // Prose can start like a rule, so the more the place suggests prose, the more it takes to be one.
    const signsNeeded = Number(mayBeProse) + Number(isInside);
    const isRule = RULE.test(row.text) && Number(hasBody) + Number(SURE_RULE.test(row.text)) >= signsNeeded;
    if (isRule || (!isInside && TOP_CARD.test(row.text))) return this.addCards(row);

    const known = owner && this.labelFor(owner.entry, label);
    if (owner && (known || mayBeProse)) {
      owner.isFlat ??= !isInside;
      if (known && isHeading) return this.addField(row, fieldOf(row, known, opening.length));
      if (!this.reportLabel(row, typed, owner.entry, isInside)) this.addProse(row, owner.entry);
    } else if (isFirst && !typed) {
      this.report.warning(row, "This line is taken as a heading. Write `Title: …` to name the game.");
    } else if (!typed && hasBody && /^(?:at|on|when|instead)\s/i.test(row.text)) {
      this.addCards(row);
    } else {
      this.reportStray(row, typed);
    }
  }

  /** Labels are compared over and over, which is quickest if each is the very string that the tables hold. */
  private learnLabel(typed: string): string {
    const tidied = typed.toLowerCase().replace(/\s+/g, " ");
    const label = [...HEADINGS, ...ALL_LABELS].find((known) => known === tidied) ?? tidied;
    this.labelsByTyping.set(typed, label);
    return label;
  }

  private labelFor({ heading }: Entry, label: string): string | undefined {
    if (LABELS.get(heading.label)!.includes(label)) return label;
    return heading.label === "room" ? directionNamed(label) : undefined;
  }

  /** Wrapped prose may happen to put a word and a colon at the start of a line. */
  private isMidSentence(row: Row, typed: string): boolean {
    const before = this.last?.field;
    const isUnfinished = before?.label === "" && !row.apart && UNFINISHED.test(before.value);
    return isUnfinished && typed === typed.toLowerCase() && RUNS_ON.test(row.text);
  }

  private begin(row: Row, heading: Field): void {
    if (row.indent <= (this.open[0]?.indent ?? 0)) this.open = [];
    const entry: Entry = { heading, fields: [], parent: this.open.at(-1)?.entry };
    if (SENTENCES.has(heading.label) && heading.value) entry.fields.push({ ...heading, label: "" });
    this.entries.push(entry);
    this.open.push({ entry, indent: row.indent });
    this.last = undefined;
  }

  private addSetting(row: Row, setting: Field): void {
    this.settings.push(setting);
    this.close(row, (more) => (setting.value += ` ${more.text}`));
  }

  private addDeclaration(row: Row): void {
    this.cards[row.line - 1] = row.source;
    this.close(row, (more) => (this.cards[row.line - 1] += ` ${more.text}`));
  }

  private addCards(row: Row): void {
    const keep = (card: Row): void => void (this.cards[card.line - 1] = card.source);
    if (row.indent > this.margin) {
      this.report.error(row, "A rule stands on its own. Move it, and its cards with it, to the left margin.");
      this.deeper = { indent: row.indent, take: () => undefined };
      return;
    }
    keep(row);
    this.close(row, keep);
  }

  private close({ indent }: Row, take: (row: Row) => void): void {
    this.open = [];
    this.deeper = { indent, take };
  }

  private addField(row: Row, field: Field): void {
    this.open.at(-1)!.entry.fields.push(field);
    this.last = { field, indent: row.indent };
  }

  private addProse(row: Row, { heading }: Entry): void {
    if (CONDITIONAL.test(row.text) && LABELS.get(heading.label)!.includes("if"))
      return this.addField(row, fieldOf(row, "if", "if ".length));
    const { field, indent = 0 } = this.last ?? {};
    const isOpen = field && /,$|^["“][^"”]*$/.test(field.value);
    if (field?.label && (isOpen || (SENTENCES.has(field.label) && row.indent > indent)))
      field.value += `${row.apart ? "\n\n" : " "}${row.text}`;
    else this.addField(row, fieldOf(row, "", 0));
  }

  /** Reports a label that is misspelt or belongs elsewhere. Any other words before a colon are prose. */
  private reportLabel(row: Row, typed: string, { heading }: Entry, isInside: boolean): boolean {
    const label = typed.toLowerCase();
    if (!typed || CONDITIONAL.test(row.text) || this.isMidSentence(row, typed)) return false;
    const labels = LABELS.get(heading.label)!;
    const guess = didYouMean(typed, [...labels, ...(isInside ? [] : HEADINGS)].map(capitalised));
    const span = { from: row.start, to: row.start + typed.length };
    if (SETTINGS.includes(label) || DECLARATIONS.includes(label))
      this.report.error(row, `\`${typed}\` is about the whole game. Move it to the left margin.`, span);
    else if (ALL_LABELS.has(label) || (label.length > 1 && directionNamed(label)))
      this.report.error(row, `\`${typed}\` does not belong under \`${heading.source.trim()}\`.`, span);
    else if (guess) this.report.error(row, `I don't know \`${typed}\`.${guess}`, span);
    else return false;
    return true;
  }

  private reportStray(row: Row, typed: string): void {
    const [firstWord] = row.text.split(/\s/);
    const advice = typed
      ? `I don't know \`${typed}\`.${didYouMean(typed, HEADINGS.map(capitalised)) || " An entry starts with a heading like `Room:`, `Object:`, `Door:` or `Verb:`."}`
      : LABELS.has(firstWord.toLowerCase())
        ? `Put a colon after \`${firstWord}\`.`
        : "This line belongs to nothing. Indent it under an entry like `Room: Hall` or a rule like `At the start`, or start it with `#` if it is a note.";
    this.report.error(row, advice, { from: row.start, to: row.start + (typed || firstWord).length });
    this.close(row, () => undefined);
  }
}

function fieldOf({ file, line, source, text, start, apart }: Row, label: string, skip: number): Field {
  const rest = text.slice(skip);
  const isSentence = SENTENCES.has(label) || /^["“]/.test(rest);
  return {
    file,
    line,
    label,
    source,
    apart,
    from: start + skip,
    value: isSentence ? rest : rest.replace(COMMENT, "").trimEnd(),
  };
}
