/**
 * A text with no braces is one "text" token. One with braces is split around the tokens inside them:
 * `“a{x}b{y}c”` is "textStart" a, x, "textMiddle" b, y, "textEnd" c.
 */
export type TokenKind = "word" | "number" | "symbol" | "text" | "textStart" | "textMiddle" | "textEnd";

export interface Token {
  kind: TokenKind;
  /** As a name spells it, or what a piece of text says. */
  text: string;
  /** As a phrase spells it: in lower case. Empty for a piece of text, which so matches no phrase. */
  fixed: string;
  /** Columns in the line. */
  from: number;
  to: number;
}

export interface Scanned {
  tokens: Token[];
  /** The column where the card ends, before any comment. */
  end: number;
  /** The first quote or brace that is never closed. */
  unclosed?: number;
}

/** The letters of most scripts, for a character class. `\p{L}` would take longer to compile than a small game does. */
export const LETTERS = String.raw`A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u2c00-\u2dff\u3040-\ud7ff\uf900-\ufdff`;
const WORD = `[_${LETTERS}][\\w${LETTERS}]*(?:['’][${LETTERS}]+|(?<=s)’)*`;
const TOKEN = new RegExp(String.raw`\s*(${WORD}|\d+(?:\.\d+)?|\.\d+|\S)`, "uy");
const TYPED_SYMBOLS: Record<string, string> = { "-": "−", "–": "−", "*": "×", "/": "÷" };
const CLOSING_QUOTES: Record<string, string> = { "“": "”", "”": "”", "„": "“", '"': '"', "'": "'", "‘": "’" };
const LETTER = new RegExp(`[${LETTERS}]`);
export const MAX_TEXT_NESTING = 50;
/** Scanning stops just past this, so that the file can be refused. */
export const MAX_FILE_TOKENS = 2_000_000;

type Spelling = Pick<Token, "kind" | "text" | "fixed">;

/** Programs use the same few words again and again, so each is worked out once. */
const SPELLINGS = new Map<string, Spelling>();
const MAX_SPELLINGS = 5000;

function learnSpelling(typed: string): Spelling {
  const kind = typed[0] === "_" || LETTER.test(typed[0]) ? "word" : /\d/.test(typed) ? "number" : "symbol";
  const text =
    kind === "word" ? typed.replaceAll("'", "’") : kind === "number" ? typed : (TYPED_SYMBOLS[typed] ?? typed);
  const spelling: Spelling = { kind, text, fixed: text.toLowerCase() };
  if (SPELLINGS.size === MAX_SPELLINGS) SPELLINGS.clear();
  SPELLINGS.set(typed, spelling);
  return spelling;
}

export function scan(line: string, start = 0): Scanned {
  const scanned: Scanned = { tokens: [], end: start };
  scanTokens(line, start, scanned, 0);
  return scanned;
}

/** Scans to the end of the card or, inside a text, to the closing brace. Returns that brace's column, or -1. */
function scanTokens(line: string, start: number, scanned: Scanned, nesting: number): number {
  for (let at = start; scanned.unclosed === undefined; at = scanned.end) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(line);
    if (!match || scanned.tokens.length > MAX_FILE_TOKENS) break;
    const typed = match[1];
    const to = TOKEN.lastIndex;
    const from = to - typed.length;
    const { kind, text, fixed } = SPELLINGS.get(typed) ?? learnSpelling(typed);
    if (kind === "symbol") {
      if (nesting > 0 && typed === "}") return from;
      if (nesting === 0 && (typed === "#" || line.startsWith("//", from))) break;
      if (typed in CLOSING_QUOTES) {
        scanText(line, from, scanned, nesting);
        continue;
      }
    }
    scanned.tokens.push({ kind, text, fixed, from, to });
    scanned.end = to;
  }
  return -1;
}

function scanText(line: string, opening: number, scanned: Scanned, nesting: number): void {
  const quote = line[opening];
  const closing = CLOSING_QUOTES[quote];
  const isApostrophe = closing === "'" || closing === "’";
  let from = opening;
  let innerQuotes = 0;
  const addPiece = (kind: TokenKind, limit: number): void => {
    const text = line
      .slice(from + 1, limit)
      .replace(quote === closing && quote !== "”" ? / ?↵ ?|\\n/g : / ?↵ ?/g, "\n");
    scanned.tokens.push({ kind, text, fixed: "", from, to: limit + 1 });
    scanned.end = limit + 1;
  };

  for (let at = opening + 1; at < line.length; at++) {
    if (line[at] === closing && !(isApostrophe && LETTER.test(line[at + 1] ?? ""))) {
      if (innerQuotes-- === 0) return addPiece(from === opening ? "text" : "textEnd", at);
    } else if (line[at] === "“") {
      innerQuotes += Number(quote === "“");
    } else if (line[at] === "{" && !isPlainBrace(line, at, closing)) {
      addPiece(from === opening ? "textStart" : "textMiddle", at);
      from = nesting < MAX_TEXT_NESTING ? scanTokens(line, at + 1, scanned, nesting + 1) : -1;
      if (from < 0) {
        scanned.unclosed = at;
        return;
      }
      at = from;
    }
  }
  scanned.unclosed = opening;
}

/** `{}` holds no expression, and `“{”` is how a brace is written. */
function isPlainBrace(line: string, at: number, closing: string): boolean {
  return line[at + 1] === "}" || (line[at + 1] === closing && CLOSING_QUOTES[line[at - 1]] === closing);
}

/** The tokens as a name or a message shows them. */
export function spell(tokens: Token[]): string {
  let spelled = "";
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const joined = index === 0 || token.text === "," || token.text === "−" || tokens[index - 1].text === "−";
    spelled += (joined ? "" : " ") + (token.text === "−" ? "-" : token.text);
  }
  return spelled;
}

/** A name is a run of words, which may hold numbers and hyphens: `player 2 power-up`. */
export function isName(tokens: Token[]): boolean {
  const isHyphen = (token: Token, index: number): boolean =>
    token.text === "−" && tokens[index - 1].to === token.from && tokens[index + 1]?.from === token.to;
  return (
    tokens[0]?.kind === "word" &&
    tokens.every((token, index) => token.kind === "word" || token.kind === "number" || isHyphen(token, index))
  );
}

/** The positions of a fixed word that are outside every bracket and text. */
export function outerPositions(tokens: Token[], fixed: string): number[] {
  const positions: number[] = [];
  let depth = 0;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (token.fixed === "(" || token.fixed === "[" || token.kind === "textStart") depth++;
    else if (token.fixed === ")" || token.fixed === "]" || token.kind === "textEnd") depth--;
    else if (depth === 0 && token.fixed === fixed) positions.push(index);
  }
  return positions;
}

export function splitAtCommas(tokens: Token[]): Token[][] {
  const limits = [...outerPositions(tokens, ","), tokens.length];
  return limits.map((limit, index) => tokens.slice(index === 0 ? 0 : limits[index - 1] + 1, limit));
}
