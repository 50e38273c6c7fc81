import { type Completion, type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import { LABELLED } from "../../compiler/adventure/entries";
import { scan } from "../../compiler/tokens";
import { cardStart, type Language, language } from "./language";

const MOST_SUGGESTIONS = 60;
/** No card or name has more characters than this before its first slot. */
const LONGEST_MATCH = 80;
const SLOT = /\[([^[\]]+)\]/g;
const SLOT_NAMES: Record<string, string> = { E: "value", O: "value", T: "name", N: "name" };
const ON_ANY_KEYBOARD: Record<string, string> = { "’": "'", "“": '"', "”": '"', "÷": "/", "×": "*", "−": "-" };

const plain = (text: string): string => text.replace(/[’“”÷×−]/g, (sign) => ON_ANY_KEYBOARD[sign]);

/** A phrase's slots become fields, which Tab goes through. */
function suggestion(wording: string): Completion {
  const label = plain(wording).replace(SLOT, (_, slot: string) => `[${SLOT_NAMES[slot] ?? slot}]`);
  let field = 0;
  const template = label.replace(/[{}]/g, "\\$&").replace(SLOT, (_, slot: string) => `\${${++field}:${slot}}`);
  return { label, apply: snippet(field > 0 ? `${template}\${${field + 1}}` : template) };
}

/** What could start here, and what could come at any later word. */
function choicesFor(known: Language, entry: string | undefined, typed: string): [string[], string[]] {
  const { statements, operands, names } = known.words;
  const { adventure } = known;
  const start = cardStart(typed);
  if (adventure && entry !== undefined) {
    const openings = start === 0 ? adventure.headings : (adventure.labels.get(entry) ?? []);
    return [openings, start > 0 && LABELLED.test(typed.slice(start)) ? adventure.names : []];
  }
  const { unclosed, end } = scan(typed, start);
  if (unclosed === undefined && typed.slice(end).trim() !== "") return [[], []];
  const isInText = unclosed !== undefined && typed[unclosed] !== "{";
  if (isInText) return [statements, adventure?.names ?? []];
  if (adventure && start === 0)
    return [
      [...adventure.headings, ...statements],
      [...adventure.names, ...names],
    ];
  return [statements, [...names, ...operands]];
}

/** Names are runs of words, so the longest run before the cursor that begins something is what gets completed. */
export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const known = state.facet(language);
  if (known.kind === "plain") return null;
  const line = state.doc.lineAt(pos);
  const typed = line.text.slice(0, pos - line.from);
  const start = cardStart(typed);
  const [openings, later] = choicesFor(known, known.entryAt(state.doc, line.number), typed);
  const wordStarts = Array.from(typed.matchAll(/(?<![\p{L}\p{N}'’])\p{L}/gu), ({ index }) => index);
  const columns = [
    start,
    ...wordStarts.filter((column) => column > start),
    ...(/\W$/.test(typed) ? [typed.length] : []),
  ];

  for (const column of columns.filter((at) => typed.length - at <= LONGEST_MATCH)) {
    const beginning = plain(typed.slice(column)).toLowerCase();
    if (beginning.length < 2 && !explicit) break;
    const fits = (choice: string): boolean => plain(choice).toLowerCase().startsWith(beginning);
    const found = (column === start ? openings : later).filter(fits);
    if (found.length === 0) continue;
    const options = [...new Set(found)].filter((choice) => choice.length > beginning.length);
    if (options.length === 0) return null;
    return { from: line.from + column, options: options.slice(0, MOST_SUGGESTIONS).map(suggestion), filter: false };
  }
  return null;
}
