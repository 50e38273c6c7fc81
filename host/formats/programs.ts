// Telling programs from data files and from typing. The compiler does the real reading.
import { firstLines } from "./text";

const LINES_TO_SAMPLE = 300;

/** The openings of the commonest cards, with enough of each to rule out prose and a player's commands. */
const CARD_SHAPES = [
  /(?:set|add|insert) .+ (?:to|at) /,
  /(?:increase|decrease) .+ by /,
  /(?:display|call|include|load the board from) .*["“]/,
  /(?:define function|update .+):/,
  /if .+ then$/,
  /(?:while|for each) .+ repeat$/,
  /(?:otherwise|repeat until|prepare|return to the caller|end the program|when this game|leave the innermost)\b/,
  /wait .*(?:seconds?|frame|key)$/,
];
const CARD = new RegExp(`^\\d*\\s*(?:${CARD_SHAPES.map((shape) => shape.source).join("|")})`, "i");
const NUMBERED_CARD = /^\d{4}\s*[A-Z][a-z]+/;
const DECLARATION = /^[a-z][a-z ]{0,20}:/i;

/**
 * Whether a text reads like a program. With no telling extension it takes more to convince.
 * @param isNamedAsProgram Whether the file's name ends in `.cards` or `.adventure`.
 */
export function programKind(text: string, isNamedAsProgram: boolean): "cards" | "adventure" | undefined {
  const lines = firstLines(text, LINES_TO_SAMPLE).map((line) => line.replace(/\s+/g, " "));
  if (lines.some((line) => /^room ?: ?\S/i.test(line))) return "adventure";
  // One numbered line alone may be a level's title.
  const isNumbered = lines.some((line, at) => NUMBERED_CARD.test(line) && NUMBERED_CARD.test(lines[at + 1] ?? ""));
  const isCard = (line: string): boolean => CARD.test(line) || (isNumbered && NUMBERED_CARD.test(line));
  const cards = lines.filter(isCard).length;
  const others = lines.filter((line) => /^\d*\s*[a-z]{2}/i.test(line) && !isCard(line) && !DECLARATION.test(line));
  const isEvident = cards >= 2 || lines.some((line) => /^\d*\s*display ["“]/i.test(line));
  return (isNamedAsProgram ? cards > 0 : isEvident && 3 * cards >= others.length) ? "cards" : undefined;
}

/** A board for the card simulator: rows of `[#][ ][@]`. */
export function isBracketBoard(text: string): boolean {
  return firstLines(text, 3).some((line) => /^(?:\[[^\]]{0,3}\]\s*){2,}$/u.test(line));
}
