import { BOARD_NAMES, BOARD_PROPERTIES } from "../machine/board";
import { OPERANDS, OPERATORS, type Operator, STATEMENTS } from "./grammar";
import type { Phrase } from "./phrase";
import type { Action, Expression } from "./syntax";
import { type Token, scan, spell } from "./tokens";
import { type Found, Trie } from "./trie";

/** How many inputs a function takes. */
export interface Arity {
  least: number;
  most: number;
}

/** A set of names, each of which can be found from its first word. */
export class Names {
  readonly all: Set<string>;
  private readonly own = new Trie<string>("text");
  private readonly builtIn = new Trie<string>("fixed");

  /** Like the language's other fixed words, the built-in names may be in any letter case. */
  constructor(builtIn: readonly string[]) {
    this.all = new Set(builtIn);
    for (const name of builtIn) this.builtIn.add(name.split(" "), name);
  }

  /** Returns the name as it will be known. */
  add(tokens: Token[]): string {
    // `Player` may be a published program's own name beside `player`; nobody means that by `Board Width`.
    const builtIn = this.builtIn.find(tokens, 0)[0];
    if (builtIn?.end === tokens.length && tokens.length > 1) return builtIn.entry;
    const name = spell(tokens);
    if (!this.all.has(name))
      this.own.add(
        tokens.map((token) => token.text),
        name,
      );
    this.all.add(name);
    return name;
  }

  addSpelled(name: string): void {
    if (!this.all.has(name)) this.add(scan(name).tokens);
  }

  find(tokens: Token[], position: number): Found<string>[] {
    return this.builtIn.find(tokens, position, this.own.find(tokens, position));
  }
}

/** Phrases, by their first words. */
export class Phrasebook {
  readonly statements = new Trie<Phrase<Action>>("fixed");
  readonly operands = new Trie<Phrase<Expression>>("fixed");
  readonly suffixes = new Trie<Phrase<Expression>>("fixed");

  constructor(
    readonly allStatements: Phrase<Action>[],
    readonly allOperands: Phrase<Expression>[],
  ) {
    for (const phrase of allStatements) this.statements.add(phrase.head, phrase);
    for (const phrase of allOperands) (phrase.isSuffix ? this.suffixes : this.operands).add(phrase.head, phrase);
  }
}

export const OPERATOR_WORDS = new Trie<Operator>("fixed");
for (const operator of OPERATORS) OPERATOR_WORDS.add(operator.words, operator);

const isPublished = (phrase: Phrase<unknown>): boolean => phrase.published;
const isAdded = (phrase: Phrase<unknown>): boolean => !phrase.published;
export const PUBLISHED = new Phrasebook(STATEMENTS.filter(isPublished), OPERANDS.filter(isPublished));
const ADDED = new Phrasebook(STATEMENTS.filter(isAdded), OPERANDS.filter(isAdded));

/** All the words that mean something in one file. */
export class Vocabulary {
  readonly names = new Names(BOARD_NAMES);
  readonly functions = new Map<string, Arity>();
  /** In order of precedence: a program's own phrases win over any that were added to the language. */
  readonly phrasebooks: Phrasebook[];

  /** @param properties These belong to things, which pass between files, so all files have the same. */
  constructor(
    private readonly own: Phrasebook,
    readonly properties = new Names(BOARD_PROPERTIES),
  ) {
    this.phrasebooks = [PUBLISHED, own, ADDED];
  }

  findOperands(tokens: Token[], position: number): Found<Phrase<Expression>>[] {
    const found = PUBLISHED.operands.find(tokens, position);
    return ADDED.operands.find(tokens, position, this.own.operands.find(tokens, position, found));
  }

  findSuffixes(tokens: Token[], position: number): Found<Phrase<Expression>>[] {
    const found = PUBLISHED.suffixes.find(tokens, position);
    return ADDED.suffixes.find(tokens, position, this.own.suffixes.find(tokens, position, found));
  }
}
