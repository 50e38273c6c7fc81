import { didYouMean } from "../messages";
import { scan } from "../tokens";
import { DIRECTIONS } from "./directions";
import { keyOf, unquoted } from "./directory";
import { type Entry, type Field, capitalised, spanOf } from "./entries";
import { opposite } from "./routines";
import type { Condition, Ending, Prose, World } from "./world";

const ENDINGS = new Map<string, Ending>([
  ["won", "won"],
  ["win", "won"],
  ["lost", "lost"],
  ["lose", "lost"],
  ["died", "lost"],
]);
const YES_OR_NO = new Map([
  ["yes", true],
  ["no", false],
]);
const CARD_LIKE = /^(?:Say|Display|Solve|Recite) ["“][^"”]*["”]$|^If .*, then$|^(?:Win|Lose) the game$/;
const MAX_POINTS_DIGITS = 9;
const CONDITION = /(?:^|[\s,])(if|unless|when|while|until)\s/i;

export function choiceIn<Choice>(field: Field, choices: Map<string, Choice>, world: World): Choice | undefined {
  const choice = choices.get(keyOf(field.value));
  if (choice === undefined) {
    const guess = didYouMean(field.value, choices.keys()) || ` Choose from: ${[...choices.keys()].join(", ")}.`;
    world.report.error(field, `\`${capitalised(field.label)}\` cannot be \`${field.value}\`.${guess}`, spanOf(field));
  }
  return choice;
}

export function numberIn(field: Field, world: World): number {
  const [, sign, digits = ""] = /^([-−–+]?)(\d+)(?: points?)?\.?$/i.exec(field.value) ?? [];
  if (digits !== "" && digits.length <= MAX_POINTS_DIGITS) return /[-−–]/.test(sign) ? -digits : Number(digits);
  const advice = `Give a whole number of up to ${MAX_POINTS_DIGITS} digits, like \`${capitalised(field.label)}: 10\`.`;
  world.report.error(field, advice, spanOf(field));
  return 0;
}

/** Splits a value such as `north, unless …` at its condition, which is looked for from the position `start`. */
export function splitCondition(field: Field, world: World, start = 0): { head: string; condition?: Condition } {
  const mark = CONDITION.exec(field.value.slice(start));
  if (!mark) return { head: field.value };
  const at = start + mark.index;
  if (!field.source.startsWith(field.value, field.from)) {
    world.report.error(field, "Keep a line with a condition all on one line.");
    return { head: field.value.slice(0, at) };
  }
  const condition = world.routines.condition(field, field.from + at + mark[0].length);
  const head = field.value.slice(0, at).replace(/,\s*$/, "").trim();
  return { head, condition: /unless|until/i.test(mark[1]) ? opposite(condition) : condition };
}

/** Reads the values of one entry. Each reader gives undefined if the entry has no such line. */
export class Fields {
  constructor(
    readonly entry: Entry,
    private readonly world: World,
  ) {}

  all(label: string): Field[] {
    return this.entry.fields.filter((field) => field.label === label);
  }

  one(label: string): Field | undefined {
    if (!this.entry.fields.some((field) => field.label === label)) return undefined;
    const [first, second] = this.all(label);
    if (second)
      this.world.report.error(second, `\`${capitalised(label)}\` is already given on line ${first.line}. Keep one.`);
    return first;
  }

  text(label: string): string | undefined {
    const field = this.one(label);
    return field && unquoted(field.value);
  }

  flag(label: string): boolean | undefined {
    const field = this.one(label);
    return field && choiceIn(field, YES_OR_NO, this.world);
  }

  points(): number | undefined {
    const field = this.one("points");
    return field && numberIn(field, this.world);
  }

  ending(): Ending | undefined {
    const field = this.one("ending");
    return field && choiceIn(field, ENDINGS, this.world);
  }

  /** The plain lines, with the `Text`, `If` and `Otherwise` lines among them. */
  prose(): Prose | undefined {
    const prose: Prose = [];
    const add = (text: string, { apart }: Field, condition?: Condition): void => {
      const last = prose.at(-1);
      const gap = apart && last ? "\n\n" : "";
      if (last && !last.condition && !condition) last.text += (gap || " ") + text;
      else prose.push({ text: gap + text, condition });
    };
    let before: Field | undefined;
    for (const field of this.entry.fields) {
      if (field.label === "" && CARD_LIKE.test(field.value))
        this.world.report.warning(
          field,
          "This looks like a card, but here it is prose. Cards go under a rule, like `On arriving in Hall`.",
        );
      if (field.label === "") add(field.value, field);
      else if (field.label === "description") add(unquoted(field.value), field);
      else if (field.label === "if") this.conditional(field, add);
      else if (field.label === "text") {
        const passage = this.world.passages.need(unquoted(field.value), field, spanOf(field));
        for (const { text, condition } of passage?.prose ?? []) add(text, field, condition);
      } else if (field.label === "otherwise" && before?.label === "if") {
        const condition = prose.at(-1)?.condition;
        add(unquoted(field.value), field, condition && opposite(condition));
      } else if (field.label === "otherwise" && !(before && isExit(before))) {
        this.world.report.error(
          field,
          "`Otherwise:` must come just after an `If …:` line or an exit with a condition.",
        );
      }
      before = field;
    }
    return prose.length > 0 ? prose : undefined;
  }

  private conditional(field: Field, add: (text: string, field: Field, condition: Condition) => void): void {
    const colon = scan(field.source, field.from).tokens.find((token) => token.fixed === ":");
    if (!colon) return this.world.report.error(field, "Write this like `If the player carries “lamp”: Gold glints.`");
    const text = unquoted(field.value.slice(colon.to - field.from).trim());
    add(text, field, this.world.routines.condition(field, field.from, colon.from));
  }
}

export function isExit({ label }: Field): boolean {
  return DIRECTIONS.has(label);
}
