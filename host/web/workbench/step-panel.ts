import { scan } from "../../compiler/tokens";
import type { NamedValue } from "../../machine/debugger";
import type { Place } from "../../machine/program";
import { create, element } from "../dom";
import { Language } from "./language";
import type { LitCard } from "./marks";
import { counted, setChildren, setText } from "./panel";
import type { MachineState, Speed } from "./protocol";

const SPEEDS: Record<string, Speed> = {
  "Full speed": { rate: 1 },
  "Half speed": { rate: 1 / 2 },
  "Quarter speed": { rate: 1 / 4 },
  "20 cards a second": { rate: 1, cardsASecond: 20 },
  "5 cards a second": { rate: 1, cardsASecond: 5 },
  "1 card a second": { rate: 1, cardsASecond: 1 },
};
const LONGEST_NOTED_VALUE = 24;

export function isHeld(state?: MachineState): boolean {
  return state !== undefined && state.isPaused && state.stop !== "budget" && state.stop !== "frame";
}

/** The values and the chain of calls of the running game. */
export class StepPanel {
  private readonly speeds = element<HTMLSelectElement>("speed");
  /** The values at the card before, to mark what it changed. */
  private before = new Map<string, string>();
  private shown = { signature: "", values: new Map<string, string>() };

  constructor(private readonly goTo: (place: Place) => void) {
    this.speeds.append(...Object.keys(SPEEDS).map((name) => create("option", {}, name)));
  }

  get speed(): Speed {
    return SPEEDS[this.speeds.value];
  }

  resetSpeed(): void {
    this.speeds.selectedIndex = 0;
  }

  /** @param isOfText Whether the text in the editor is what is running. */
  show(state: MachineState, isOfText: boolean): void {
    setText("pause", isHeld(state) ? "Continue" : "Pause");
    // A button that is really disabled would drop the focus.
    element("step-back").ariaDisabled = String(!state.canStepBack);
    setText(
      "step-state",
      isOfText ? describe(state) : "This text is not what is running. Step starts it from the top.",
    );
    const isSlow = isHeld(state) || state.stop === "fault" || this.speed.cardsASecond !== undefined;
    this.showValues(state);
    this.showCalls(isOfText && isSlow ? state : { calls: [], depth: 0 });
  }

  /** The card to light, if the machine is going slowly enough to be followed. */
  litCard(state: MachineState): (LitCard & Place) | undefined {
    const isFault = state.stop === "fault";
    const isStill = state.stop === "card" || state.stop === "waiting";
    const card = state.calls[state.litCall];
    if (!card || !(isFault || (isStill && (state.isPaused || this.speed.cardsASecond)))) return undefined;
    const values = state.litCall === 0 ? [...state.globals, ...state.locals] : state.globals;
    return { ...card, isFault, note: state.fault ?? valuesIn(card.text, values) };
  }

  private showValues({ calls, locals, globals }: MachineState): void {
    const named = [...locals, ...globals];
    const values = new Map(named.map(({ name, value }, index) => [`${index < locals.length} ${name}`, value]));
    const signature = JSON.stringify([calls[0], named]);
    if (signature !== this.shown.signature) [this.before, this.shown] = [this.shown.values, { signature, values }];
    const rows = named.map(({ name, value }, index) => {
      const isLocal = index < locals.length;
      const isChanged = this.before.size > 0 && this.before.get(`${isLocal} ${name}`) !== value;
      return create(
        "tr",
        { className: isChanged ? "changed" : "" },
        create("th", { scope: "row", className: isLocal ? "local" : "" }, name),
        create("td", {}, value),
      );
    });
    setChildren("values", rows);
  }

  private showCalls({ calls, depth }: Pick<MachineState, "calls" | "depth">): void {
    const items = calls.map((card) => {
      const place = create("small", {}, `${card.file}, line ${card.line}`);
      return create("li", {}, create("button", { onclick: () => this.goTo(card) }, card.within, place));
    });
    if (depth > items.length) items.push(create("li", {}, counted(depth - items.length, "more call")));
    setChildren("calls", items);
  }
}

function describe({ stop, isPaused, fault, calls, litCall }: MachineState): string {
  const { line, text } = calls[litCall] ?? {};
  if (stop === "fault") return `A fault on line ${line}: ${fault}`;
  if (stop === "ended") return "The program has ended.";
  if (!isPaused) return "Running. Pause it, or click a line's number to stop there.";
  if (stop === "waiting") return "The program is waiting for you. Answer it on the screen.";
  if (stop !== "card") return "Running on to the next card. It may be waiting for a key.";
  return `${litCall > 0 ? "Inside" : "Next,"} line ${line}: ${text}`;
}

/** The values of the names that a card uses. */
function valuesIn(card: string, named: NamedValue[]): string {
  const values = new Map(named.map(({ name, value }) => [name, value]));
  const known = new Language("cards", { statements: [], operands: [], names: [...values.keys()] });
  const notes = known.namesIn(scan(card).tokens).map(({ entry }) => {
    const value = values.get(entry)!;
    return `${entry} = ${value.length > LONGEST_NOTED_VALUE ? `${value.slice(0, LONGEST_NOTED_VALUE)}…` : value}`;
  });
  return [...new Set(notes)].join(" · ");
}
