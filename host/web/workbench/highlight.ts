import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { LABELLED } from "../../compiler/adventure/entries";
import { DECLARATION } from "../../compiler/declarations";
import { scan } from "../../compiler/tokens";
import { cardStart, type Language, language } from "./language";

type Ink = "note" | "label" | "verb" | "name" | "text" | "number";
type Paint = (ink: Ink, from: number, to: number) => void;

/** The rest of a longer line is left plain. */
const LONGEST_PAINTED = 5000;

function paintLine(line: string, isEntry: boolean, known: Language, paint: Paint): void {
  const start = isEntry ? line.search(/\S|$/) : cardStart(line);
  const text = line.slice(start);
  if (/^(?:#|\/\/)/.test(text)) return paint("note", 0, line.length);
  paint("note", 0, line.slice(0, start).trimEnd().length);
  const isLabelled = isEntry || DECLARATION.test(text) || /^(?:define|share)\b/i.test(text);
  const label = isLabelled ? (LABELLED.exec(text)?.[0].length ?? 0) : 0;
  paint(isEntry && start > 0 ? "verb" : "label", start, start + label);
  if (label > 0 && (start === 0 || !isEntry)) paint("name", start + label, line.length);
  else if (!isEntry) paintCard(line, start, known, paint);
}

function paintCard(line: string, start: number, known: Language, paint: Paint): void {
  const { tokens, end, unclosed } = scan(line, start);
  if (tokens.at(-1)?.fixed === "." && unclosed === undefined) return paint("note", start, line.length);
  const nameEnds = new Map(known.namesIn(tokens).map((name) => [name.start, name.end]));
  for (let position = 0; position < tokens.length; position++) {
    const { kind, from, to } = tokens[position];
    const nameEnd = nameEnds.get(position);
    if (nameEnd !== undefined) paint("name", from, tokens[(position = nameEnd - 1)].to);
    else if (kind.startsWith("text")) paint("text", from, to);
    else if (kind === "number") paint("number", from, to);
    else if (position === 0) paint("verb", from, to);
  }
  paint(unclosed === undefined ? "note" : "text", end, line.length);
}

function paintVisible({ state, visibleRanges }: EditorView): DecorationSet {
  const known = state.facet(language);
  const marks = new RangeSetBuilder<Decoration>();
  let number = 1;
  for (const range of known.kind === "plain" ? [] : visibleRanges) {
    const last = state.doc.lineAt(range.to).number;
    for (number = Math.max(number, state.doc.lineAt(range.from).number); number <= last; number++) {
      const line = state.doc.line(number);
      const isEntry = known.entryAt(state.doc, number) !== undefined;
      paintLine(line.text.slice(0, LONGEST_PAINTED), isEntry, known, (ink, from, to) => {
        if (from < to) marks.add(line.from + from, line.from + to, Decoration.mark({ class: `ink-${ink}` }));
      });
    }
  }
  return marks.finish();
}

/** Colours the lines in view, with the compiler's own scanner. */
export const highlighting = ViewPlugin.define(
  (view) => ({
    marks: paintVisible(view),
    update({ docChanged, viewportChanged, startState, state }: ViewUpdate) {
      if (docChanged || viewportChanged || startState.facet(language) !== state.facet(language))
        this.marks = paintVisible(view);
    },
  }),
  { decorations: ({ marks }) => marks },
);
