// Turns a file's outline into statements, once its names are known.
import { Op } from "../../assembly/processor/opcodes";
import { LOAD_THIS_BOARD } from "../machine/cards/board";
import { type Definition, isDefinition } from "./definitions";
import { type Attempt, explain } from "./explain";
import { device } from "./grammar";
import { Matcher } from "./matcher";
import type { Report } from "./messages";
import { collectNames } from "./names";
import { type Line, allLines, isRemark } from "./outline";
import { includedName } from "./includes";
import { type Action, type Expression, type Statement, constant, gather } from "./syntax";
import { MAX_TEXT_NESTING, type Token, outerPositions, scan } from "./tokens";
import type { Unit } from "./unit";
import { type Names, Phrasebook, Vocabulary } from "./vocabulary";

const BLOCKS = new Set<Action["kind"]>([
  "if",
  "otherwiseIf",
  "otherwise",
  "while",
  "for",
  "always",
  "guard",
  "onInterrupt",
  "define",
]);
const LOOKS_LIKE_BLOCK =
  /^(?:define (?:shared )?(?:function|card|phrase)|otherwise$|repeat .* times$|load this board$|when this game|run these instr|repeat until an|(?:if|while|for each) .*, (?:then|repeat)$)/i;
const NOTHING: Action = { kind: "nothing" };
/** Stands in for a card that could not be read, so that the cards around it are still checked. */
const UNREAD: Record<string, Action> = {
  if: { kind: "if", condition: constant(true) },
  otherwise: { kind: "otherwiseIf", condition: constant(true) },
};
const UNREAD_BLOCK: Action = { kind: "while", condition: constant(true) };
const EMPTY_LIST = scan("an empty list").tokens;

/** @param libraries The files whose shared names and definitions this one can use. */
export function vocabularyOf(unit: Unit, libraries: Unit[], report: Report, properties?: Names): Vocabulary {
  const own = [...unit.definitions.values()];
  const definitions = [
    ...own,
    ...libraries.flatMap((library) => [...library.definitions.values()].filter((definition) => definition.shared)),
  ];
  const phrasebook = new Phrasebook(
    definitions.flatMap((definition) => definition.statement ?? []),
    definitions.flatMap((definition) => definition.operand ?? []),
  );
  const vocabulary = new Vocabulary(phrasebook, properties);
  for (const { name, inputs } of definitions.toReversed()) {
    vocabulary.functions.set(name, { least: inputs.filter((input) => !input.initial).length, most: inputs.length });
  }
  for (const { inputs } of own) for (const input of inputs) vocabulary.names.add(input.name);
  for (const library of libraries) for (const name of library.shared.keys()) vocabulary.names.addSpelled(name);
  collectNames(
    allLines(unit.outline).filter((line) => !isRemark(line) && !isDefinition(line)),
    vocabulary,
    report,
  );
  return vocabulary;
}

export function parse(unit: Unit, vocabulary: Vocabulary, report: Report): Statement[] {
  if (reportLostIndentation(unit.outline, report)) return [];
  return new Parser(unit, vocabulary, report).block(unit.outline);
}

/** Which cards belong to which block cannot be guessed, so this is the only mistake worth reporting. */
function reportLostIndentation(outline: Line[], report: Report): boolean {
  const lines = allLines(outline);
  if (lines.some((line) => line.children.length > 0 && LOOKS_LIKE_BLOCK.test(line.text))) return false;
  const blocks = lines.filter((line) => LOOKS_LIKE_BLOCK.test(line.text));
  const next = lines[lines.indexOf(blocks[0]) + 1];
  if (blocks.length === 0 || !next) return false;
  report.error(
    blocks[0],
    "This program has lost its indentation, so I cannot tell where its blocks end. That happens when cards are " +
      "copied from a web page. This is the first block card. Indent the cards that belong to it by two spaces, and " +
      `by two more for each block inside it, like this:\n    ${blocks[0].text}\n      ${next.text}`,
  );
  return true;
}

class Parser {
  constructor(
    private readonly unit: Unit,
    private readonly vocabulary: Vocabulary,
    private readonly report: Report,
  ) {}

  block(lines: Line[]): Statement[] {
    return lines.map((line) => this.statement(line));
  }

  private statement(line: Line): Statement {
    const table = line.children.length > 0 && this.table(line);
    if (table) return { line, action: table, body: [] };

    const action = this.action(line);
    const [firstChild] = line.children;
    if (!action) {
      const standIn = Object.hasOwn(UNREAD, line.tokens[0]?.fixed) ? UNREAD[line.tokens[0].fixed] : UNREAD_BLOCK;
      return { line, action: standIn, body: this.block(line.children) };
    }
    if (BLOCKS.has(action.kind) && !firstChild) {
      this.report.error(
        line,
        "This card starts a block, but no cards are under it. Indent the ones that belong to it.",
      );
    } else if (!BLOCKS.has(action.kind) && firstChild) {
      this.report.error(
        firstChild,
        "This card is indented, but the one above it does not start a block. Line the two up.",
      );
    }
    return { line, action, body: this.block(line.children) };
  }

  /** Undefined once a mistake has been reported. */
  private action(line: Line): Action | undefined {
    const definition = this.unit.definitions.get(line);
    if (definition) return this.definition(definition);
    if (line.isResult) {
      const value = this.read(line, line.tokens, (matcher) => matcher.expression());
      return { kind: "return", value: value ?? constant(false) };
    }
    const file = this.unit.includes.get(line);
    if (file !== undefined) return { kind: "include", file };
    if (isDefinition(line) || includedName(line) !== undefined) {
      this.report.error(line, `A \`${line.tokens[0].text}\` card cannot be inside a block. Remove its indentation.`);
      return line.children.length > 0 ? { kind: "define", name: "", defaults: [] } : NOTHING;
    }
    if (isRemark(line)) return this.remark(line);
    // A card that ends in a comment that ends in a full stop may be a remark with a # in it.
    if (line.text.endsWith(".") || this.isTitle(line))
      return new Matcher(line.tokens, this.vocabulary).statement() ?? NOTHING;
    return this.read(line, line.tokens, (matcher) => matcher.statement());
  }

  /** Lines above a numbered program, and a first line that stands apart, are its title unless they start like a card. */
  private isTitle(line: Line): boolean {
    const { outline } = this.unit;
    const rank = outline.slice(0, 4).indexOf(line);
    if (rank < 0 || line.numbered || line.children.length > 0) return false;
    const opening = line.tokens[0]?.fixed;
    const startsLikeCard =
      opening === "call" || this.vocabulary.phrasebooks.some((book) => book.statements.find(line.tokens, 0).length > 0);
    if (startsLikeCard) return false;
    if (outline.slice(0, 5).findIndex((other) => other.numbered) > rank) return true;
    const standsApart = line.line === 1 && outline[1]?.line > 2 && line.tokens.every((token) => token.fixed !== "");
    if (standsApart)
      this.report.warning(
        line,
        "This line is not a card, so it is taken as a heading. Write `Title: …` to name the game.",
      );
    return standsApart;
  }

  private remark(line: Line): Action | undefined {
    const tokens = line.tokens.slice(0, -1);
    const reads = (attempt: Attempt, from: number): boolean =>
      Boolean(attempt(new Matcher(tokens.slice(from), this.vocabulary)));
    const setsNewName =
      tokens[0]?.fixed === "set" &&
      outerPositions(tokens, "to")
        .slice(0, 3)
        .some((to) => reads((matcher) => matcher.expression(), to + 1));
    if (line.unclosed !== undefined || !(setsNewName || reads((matcher) => matcher.statement(), 0))) return NOTHING;
    this.report.warning(
      line,
      "This card ends with a full stop, which makes it a remark: it does nothing. Remove the full stop to make it run.",
      line.tokens.at(-1),
    );
    return NOTHING;
  }

  private definition({ line, name, inputs }: Definition): Action {
    const defaults = inputs.map(
      ({ initial }) => initial && this.read(line, initial, (matcher) => matcher.expression()),
    );
    return { kind: "define", name, defaults };
  }

  /** A card whose indented lines are data: the rows of a board, or the items of a list. */
  private table(line: Line): Action | undefined {
    if (line.tokens.at(-2)?.fixed !== "this") return undefined;
    const words = line.tokens.map((token) => token.fixed).join(" ");
    if (words === "load this board") {
      const rows = allLines(line.children).map((row) => row.text);
      return { kind: "evaluate", value: device(LOAD_THIS_BOARD, constant(rows.join("\n"))) };
    }
    if (!/^(?:set .* to|update .* :) this list$/.test(words)) return undefined;
    const items = allLines(line.children).flatMap((row) => this.items(row));
    const heading = this.read(line, [...line.tokens.slice(0, -2), ...EMPTY_LIST], (matcher) => matcher.statement());
    return heading?.kind === "assign" ? { ...heading, value: gather(Op.MakeList, items) } : NOTHING;
  }

  private items(row: Line): Expression[] {
    if (isRemark(row)) return [];
    const tokens = row.tokens.at(-1)?.fixed === "," ? row.tokens.slice(0, -1) : row.tokens;
    return this.read(row, tokens, (matcher) => matcher.items()) ?? [];
  }

  private read<Meaning>(
    line: Line,
    tokens: Token[],
    attempt: (matcher: Matcher) => Meaning | undefined,
  ): Meaning | undefined {
    if (line.unclosed !== undefined && !isDefinition(line)) {
      const countOf = (kind: Token["kind"]): number => line.tokens.filter((token) => token.kind === kind).length;
      const advice =
        countOf("textStart") - countOf("textEnd") > MAX_TEXT_NESTING
          ? `Texts can be nested only ${MAX_TEXT_NESTING} deep. Build this one with several cards.`
          : line.source[line.unclosed] === "{"
            ? "This `{` has no `}` to close it."
            : "This text has no closing quote of the same kind.";
      this.report.error(line, advice, { from: line.unclosed, to: line.unclosed + 1 });
      return undefined;
    }
    // The second try lets through a call with the wrong number of inputs, which is reported when it is compiled.
    const meaning =
      attempt(new Matcher(tokens, this.vocabulary)) ?? attempt(new Matcher(tokens, this.vocabulary, true));
    if (!meaning) explain(line, tokens, attempt, this.vocabulary, this.report);
    return meaning;
  }
}
