import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, undo } from "@codemirror/commands";
import { indentService } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { type Command, EditorView, highlightActiveLineGutter, keymap, type ViewUpdate } from "@codemirror/view";
import type { Message } from "../../machine/program";
import { complete } from "./completion";
import { highlighting } from "./highlight";
import { cardStart, type Language, language } from "./language";
import {
  breakpointLines,
  haveBreakpointsChanged,
  type LitCard,
  setLitCard,
  steppingMarks,
  toggleBreakpoint,
} from "./marks";
import type { StepSettings } from "./protocol";

const OPENS_BLOCK =
  /^(?:define .*:|.*, (?:then|repeat)$|repeat |otherwise$|.* this (?:list|board)$|when this game|run these)/i;
const OPENS_ENTRY =
  /^(?:(?:every )?room|object|scenery|lamp|door|container|being|verb|problem|passage|group) ?:|^(?:at the|on arriving|before|instead of|after) /i;
const INDENT = 2;

/** A new line is level with the one before, or a step further in if that starts a block. */
const indentation = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  const card = text.slice(cardStart(text)).trimEnd();
  const isAdventure = context.state.facet(language).kind === "adventure";
  const opens = OPENS_BLOCK.test(card) || (isAdventure && OPENS_ENTRY.test(text));
  return context.countColumn(text, cardStart(text)) + (opens ? INDENT : 0);
});

/** Nothing is chosen in the list until asked, so that Return at the end of a card is always a new line. */
const takeSuggestion: Command = (view) =>
  (selectedCompletionIndex(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);

/** At any other time Tab leaves the editor. */
const withLinesSelected =
  (command: Command): Command =>
  (view) => {
    const { from, to } = view.state.selection.main;
    return view.state.doc.lineAt(from).to < to && command(view);
  };

const SETUP: Extension = [
  steppingMarks,
  highlighting,
  indentation,
  history(),
  search({ top: true }),
  highlightActiveLineGutter(),
  autocompletion({ override: [complete], selectOnOpen: false, icons: false, interactionDelay: 0 }),
  keymap.of([
    { key: "Tab", run: takeSuggestion },
    { key: "Tab", run: withLinesSelected(indentMore), shift: withLinesSelected(indentLess) },
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  // A dropped file is opened by the page, and must not be typed in as well.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
  EditorView.contentAttributes.of({ "aria-label": "The game's text", tabindex: "0" }),
];

export interface EditorListener {
  onEdit(text: string): void;
  onBreakpoints(): void;
}

/** Shows one file at a time. Each keeps its own cursor, undo history and breakpoints. */
export class Editor {
  file = "";
  private readonly view: EditorView;
  private readonly resting = new Map<string, EditorState>();
  private readonly known = new Compartment();

  constructor(
    parent: HTMLElement,
    private readonly listener: EditorListener,
  ) {
    this.view = new EditorView({ parent });
  }

  get breakpoints(): StepSettings["breakpoints"] {
    const states = new Map(this.resting);
    if (this.file) states.set(this.file, this.view.state);
    return Array.from(states, ([file, state]) => [file, breakpointLines(state)]);
  }

  closeAll(): void {
    this.resting.clear();
    this.file = "";
  }

  show(file: string, text: string): void {
    if (file === this.file) return;
    if (this.file) {
      this.light(undefined);
      this.resting.set(this.file, this.view.state);
    }
    const extensions = [SETUP, this.known.of([]), EditorView.updateListener.of((update) => this.hear(update))];
    this.view.setState(this.resting.get(file) ?? EditorState.create({ doc: text, extensions }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main, { y: "center" }) });
    this.resting.delete(file);
    this.file = file;
  }

  setLanguage(known: Language): void {
    this.view.dispatch({ effects: this.known.reconfigure(language.of(known)) });
  }

  setMessages(messages: Message[]): void {
    const { state } = this.view;
    const diagnostics = messages.map((message): Diagnostic => ({
      ...rangeOf(message, state.doc),
      severity: message.severity,
      message: message.text,
    }));
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(place: Pick<Message, "line" | "from" | "to">): void {
    const anchor = rangeOf(place, this.view.state.doc).from;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  light(card: LitCard | undefined): void {
    const scroll = card ? [EditorView.scrollIntoView(this.view.state.doc.line(card.line).from, { yMargin: 48 })] : [];
    this.view.dispatch({ effects: [setLitCard.of(card), ...scroll] });
  }

  toggleBreakpoint(): void {
    toggleBreakpoint(this.view);
  }

  undo(): void {
    undo(this.view);
  }

  focus(): void {
    this.view.focus();
  }

  private hear(update: ViewUpdate): void {
    if (update.docChanged) this.listener.onEdit(update.state.doc.toString());
    else if (haveBreakpointsChanged(update.startState, update.state)) this.listener.onBreakpoints();
  }
}

/** The words at fault, or else the whole card. */
function rangeOf({ line, from, to }: Pick<Message, "line" | "from" | "to">, text: Text): { from: number; to: number } {
  const found = text.line(Math.min(line, text.lines));
  const at = (column: number): number => Math.min(found.from + column, found.to);
  return { from: at(from ?? cardStart(found.text)), to: at(to ?? found.length) };
}
