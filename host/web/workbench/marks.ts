// The marks that stepping puts on a text: breakpoints, and the lit card with its values.
import { type EditorState, type Extension, MapMode, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutterLineClass,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import { create } from "../dom";

export interface LitCard {
  line: number;
  text: string;
  /** Shown beside it. */
  note: string;
  isFault: boolean;
}

const toggleAt = StateEffect.define<number>();
export const setLitCard = StateEffect.define<LitCard | undefined>();

const BREAKPOINT = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(marks, { changes, effects, state, docChanged }) {
    let starts = startsOf(marks);
    // Each follows the start of its card, and goes if that is deleted.
    if (docChanged)
      starts = starts
        .flatMap((at) => changes.mapPos(at, 1, MapMode.TrackDel) ?? [])
        .map((at) => state.doc.lineAt(at).from);
    const toggled = effects.find((effect) => effect.is(toggleAt))?.value;
    if (toggled !== undefined)
      starts = starts.includes(toggled) ? starts.filter((at) => at !== toggled) : [...starts, toggled];
    else if (!docChanged) return marks;
    return RangeSet.of(
      Array.from(new Set(starts), (at) => BREAKPOINT.range(at)),
      true,
    );
  },
  provide: (field) => gutterLineClass.from(field),
});

function startsOf(marks: RangeSet<GutterMarker>): number[] {
  const starts: number[] = [];
  for (const cursor = marks.iter(); cursor.value; cursor.next()) starts.push(cursor.from);
  return starts;
}

export function breakpointLines(state: EditorState): number[] {
  return startsOf(state.field(breakpoints)).map((at) => state.doc.lineAt(at).number);
}

export function haveBreakpointsChanged(before: EditorState, after: EditorState): boolean {
  return before.field(breakpoints) !== after.field(breakpoints);
}

export function toggleBreakpoint(view: EditorView, position = view.state.selection.main.head): boolean {
  const { from, number } = view.state.doc.lineAt(position);
  const change = breakpointLines(view.state).includes(number) ? "removed from" : "set on";
  view.dispatch({ effects: [toggleAt.of(from), EditorView.announce.of(`Breakpoint ${change} line ${number}.`)] });
  return true;
}

class Note extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: Note): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return create("span", { className: "card-note" }, this.text);
  }
}

const litCard = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, state }) {
    const effect = effects.find((each) => each.is(setLitCard));
    if (!effect) return docChanged ? Decoration.none : marks;
    const lit: LitCard | undefined = effect.value;
    // The compiler adds cards of its own to an adventure, which are on no line.
    if (!lit || !state.doc.line(lit.line).text.includes(lit.text)) return Decoration.none;
    const { from, to } = state.doc.line(lit.line);
    const light = Decoration.line({ class: lit.isFault ? "lit-card at-fault" : "lit-card" }).range(from);
    const note = Decoration.widget({ widget: new Note(lit.note), side: 1 }).range(to);
    return Decoration.set(lit.note ? [light, note] : [light]);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const steppingMarks: Extension = [
  breakpoints,
  litCard,
  lineNumbers({ domEventHandlers: { click: (view, { from }) => toggleBreakpoint(view, from) } }),
];
