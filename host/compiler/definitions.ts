// The cards that define a function, a card or a phrase. They are read before the rest, which may use them.
import { functionName } from "./compounds";
import type { Report } from "./messages";
import type { Line } from "./outline";
import { type Phrase, SLOT_MARK, Slot, makePhrase } from "./phrase";
import type { Action, Expression } from "./syntax";
import { type Token, isName, scan, spell, splitAtCommas } from "./tokens";

export interface Definition {
  line: Line;
  /** For a card or a phrase, its wording. */
  name: string;
  shared: boolean;
  inputs: { name: Token[]; initial?: Token[] }[];
  statement?: Phrase<Action>;
  operand?: Phrase<Expression>;
}

const DEFINE = /^define\s+(shared\s+)?(function|card|phrase)\s*:\s*/i;
const SEPARATOR = /\s*[·•|*;,.–—-]?\s*/.source;
const RUN_ONLY = new RegExp(
  String.raw`${SEPARATOR}run\s+these\s+cards\s+only\s+when\s+called\.?\s*(?:#.*|//.*)?$`,
  "i",
);
const INPUTS = new RegExp(String.raw`${SEPARATOR}\binputs?\s*:`, "i");
const COMMENT = /\s+(?:#|\/\/)\s.*$/;
const LONGEST_DEFINITION = 2000;

export function isDefinition(line: Line): boolean {
  return line.tokens[0]?.fixed === "define" && DEFINE.test(line.text);
}

export function readDefinition(line: Line, report: Report): Definition {
  const [opening, shared, kind] = DEFINE.exec(line.text)!;
  if (line.text.length > LONGEST_DEFINITION)
    report.error(line, `A \`Define\` card can be at most ${LONGEST_DEFINITION} characters long.`);
  const rest = line.text.slice(opening.length, LONGEST_DEFINITION);
  const heading = rest.replace(RUN_ONLY.test(rest) ? RUN_ONLY : COMMENT, "");
  const definition: Definition = { line, name: functionName(heading), shared: Boolean(shared), inputs: [] };
  if (kind.toLowerCase() === "function") readInputs(definition, heading, line.start + opening.length, report);
  else readWording(definition, kind.toLowerCase() === "card", report);

  const names = definition.inputs.map((input) => spell(input.name));
  if (new Set(names).size < names.length) report.error(line, "Two inputs have the same name. Give each its own.");
  if (definition.name === "") report.error(line, "This needs a name, like `Define function: Draw the board`.");
  return definition;
}

function readInputs(definition: Definition, heading: string, column: number, report: Report): void {
  const { line, inputs } = definition;
  const mark = INPUTS.exec(heading);
  if (!mark) return;
  definition.name = functionName(heading.slice(0, mark.index));
  const { tokens } = scan(line.source.slice(0, column + heading.length), column + mark.index + mark[0].length);
  for (const input of splitAtCommas(tokens)) {
    const bracket = input.findIndex((token) => token.fixed === "(");
    const name = bracket < 0 ? input : input.slice(0, bracket);
    const hasDefault =
      input[bracket + 1]?.fixed === "default" && input[bracket + 2]?.fixed === ":" && input.at(-1)!.fixed === ")";
    const span = { from: input[0]?.from, to: input.at(-1)?.to };
    if (!isName(name) || (bracket >= 0 && !hasDefault)) {
      report.error(
        line,
        "Each input is a name, perhaps with a default, like `Inputs: column, speed (default: 1)`.",
        span,
      );
    } else if (bracket < 0 && inputs.at(-1)?.initial) {
      report.error(
        line,
        "An input after one with a default needs a default too. Put the ones with defaults last.",
        span,
      );
    }
    if (isName(name))
      inputs.push({ name, initial: bracket >= 0 && hasDefault ? input.slice(bracket + 3, -1) : undefined });
  }
}

function readWording(definition: Definition, isCard: boolean, report: Report): void {
  const { line, name } = definition;
  const slots = [...name.matchAll(SLOT_MARK)].map((slot) => scan(slot[1]).tokens);
  definition.inputs = slots.filter(isName).map((slot) => ({ name: slot }));
  const wording = name.replace(SLOT_MARK, (slot) => slot.toLowerCase());
  const call = (inputs: Expression[]): Expression => ({ kind: "call", name, inputs });
  const phrase = makePhrase(wording, isCard ? Slot.Expression : Slot.Operand, call);
  if (!slots.every(isName))
    report.error(line, "Each input is a name in square brackets, like `Define card: Draw a star at [column], [row]`.");
  else if (phrase.head.length === 0 || (isCard && phrase.isSuffix))
    report.error(line, "This needs a word of its own before the input.");
  else if (isCard && /^(set|update)$/.test(phrase.head[0]))
    report.error(line, "Cards that start with `Set` or `Update` change a name. Start this one with another word.");
  else if (isCard)
    definition.statement = { ...phrase, meaning: (inputs) => ({ kind: "evaluate", value: call(inputs) }) };
  else definition.operand = phrase;
}
