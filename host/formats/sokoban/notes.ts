// What the lines around the boards of a text collection say: titles and solutions.

/** The lines before the first board, between two boards, or after the last. */
export type Notes = string[];

const KEYED = /^[a-z][a-z' -]{0,30}:/i;
const SOLUTION_HEADING = /^(?:best )?solution/i;
const MOVES = /^[lurd\d()\s*]+$/i;

/**
 * The collection's title and each level's, from the notes around the boards: one more set of notes than boards.
 * A file keeps to one habit, so the notes after its last board show whether titles follow their boards or lead them.
 */
export function titlesOf(allNotes: Notes[]): { collection: string; levels: string[] } {
  const notes = allNotes.map(withoutRemarks);
  const [before, after] = [notes.slice(0, -1), notes.slice(1)];
  const [head, tail] = [notes[0], after.at(-1) ?? []];

  const keysFollow =
    titleKeys(tail).length > 0 ||
    after.some((lines) => titleKeys(firstParagraph(lines)).length > 0 && lines.at(-1) === "");
  const touches = (lines: Notes = []): boolean => firstParagraph(lines).some(isPlain);
  const lastPlain = tail.find(isPlain);
  const plainFollow =
    (touches(tail) && touches(after[0]) && (after.length > 1 || !head.some(isPlain) || /\d/.test(lastPlain!))) ||
    (lastPlain !== undefined && (!head.some(isPlain) || Number(/\d+$/.exec(lastPlain)?.[0]) === after.length));

  const levels = after.map((_, level) => {
    const keyed = keysFollow ? titleKeys(after[level])[0] : titleKeys(lastParagraph(before[level])).at(-1);
    return keyed ?? (plainFollow ? after[level].find(isPlain) : lastParagraph(before[level]).findLast(isPlain)) ?? "";
  });
  const named = head.map((line) => /^(?:collection|set|title)\s*:\s*(.+)/i.exec(line)?.[1]);
  const collection = [...named, head.find(isPlain)].find((title) => title && title !== levels[0]);
  return { collection: collection ?? "", levels };
}

/** The first solution in a level's notes, with its wrapped lines joined and its run lengths still in it. */
export function solutionOf(notes: Notes): string {
  const heading = notes.findIndex((line) => SOLUTION_HEADING.test(unmarked(line)));
  if (heading < 0) return "";
  const lines = [notes[heading].split(":").at(-1)!, ...notes.slice(heading + 1)].map(unmarked);
  const start = lines.findIndex((line, at) => (at === 0 ? isMoves(line) : line !== ""));
  const end = lines.findIndex((line, at) => at >= start && !MOVES.test(line));
  const moves = start < 0 ? "" : lines.slice(start, end < 0 ? undefined : end).join("");
  return isMoves(moves) ? moves.replace(/[\s*]/g, "") : "";
}

const unmarked = (line: string): string => line.trim().replace(/^;+\s*/, "");
const isMoves = (line: string): boolean => MOVES.test(line) && /[lurd]/i.test(line);

/** Free words that could be a title. */
function isPlain(line: string): boolean {
  const isSaved = SOLUTION_HEADING.test(line) || /^(?:save ?game|snapshot)/i.test(line) || isMoves(line);
  return /[\p{L}\p{N}]/u.test(line) && !KEYED.test(line) && !isSaved;
}

function titleKeys(lines: Notes): string[] {
  return lines.flatMap((line) => /^title\s*:\s*(.+)/i.exec(line)?.[1] ?? []);
}

/** Without `;` marks, `::` lines, or anything from `Comment:` to `Comment-End:`. */
function withoutRemarks(notes: Notes): Notes {
  const kept: Notes = [];
  let commentStart: number | undefined;
  for (const line of notes.map(unmarked)) {
    if (/^comment\s*:/i.test(line)) commentStart ??= kept.length;
    else if (/^comment[-_ ]end/i.test(line)) kept.length = Math.min(kept.length, commentStart ?? kept.length);
    else if (!line.startsWith("::")) kept.push(line);
  }
  return kept;
}

/** The lines that touch the board above. */
function firstParagraph(lines: Notes): Notes {
  return lines.includes("") ? lines.slice(0, lines.indexOf("")) : lines;
}

/** The lines nearest the board below. */
function lastParagraph(lines: Notes): Notes {
  const end = lines.findLastIndex(Boolean) + 1;
  return lines.slice(lines.lastIndexOf("", Math.max(end - 1, 0)) + 1, end);
}
