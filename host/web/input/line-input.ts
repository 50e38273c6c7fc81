import { withNewlines } from "../../machine/text";
import { element, hasTouchScreen } from "../dom";
import type { WorkerLink } from "../protocol";
import type { Controls } from "./controls";

const KEPT_LINES = 500;

/** Typing, in a real input element: the browser does the editing, accents and phone keyboards, and the screen shows it. */
export class LineInput {
  private readonly field = element<HTMLInputElement>("line");
  private readonly history: string[] = [];
  /** How far back in the history the field is; 0 is the new line, which waits in `unsent` meanwhile. */
  private recalled = 0;
  private unsent = "";

  constructor(
    private readonly controls: Controls,
    link: WorkerLink,
  ) {
    this.field.addEventListener("input", () => {
      if (controls.reading === "line") this.showDraft();
      else this.send(this.field.value);
    });
    for (const target of [document, this.field]) target.addEventListener("selectionchange", () => this.showDraft());
    link.on("started", () => this.setText(""));
    link.on("typed ahead", ({ text, serial }) => {
      // A Return that is on its way will end that text. After any other input, it is offered again.
      if (serial !== controls.serial) return;
      controls.send({ type: "took typing" });
      this.setText(text + this.field.value);
    });
    // Keys that were pressed just after a Return, before the page knew that no other line was wanted.
    link.on("picture", ({ picture: { reading, position } }) => {
      if (reading === "keys" && !position.mode && !this.isEmpty) this.send(this.field.value);
    });
    link.on("not a file", ({ text }) => this.paste(text));
  }

  get isEmpty(): boolean {
    return this.field.value === "";
  }

  get hasSelection(): boolean {
    return this.field.selectionStart !== this.field.selectionEnd;
  }

  /** Gives the keys back to the machine, unless that would raise a phone's keyboard. */
  takeFocus(): void {
    if (!hasTouchScreen) this.showKeyboard();
  }

  showKeyboard(): void {
    this.field.focus({ preventScroll: true });
  }

  /** Deals with Return and the history. Every other key is left to the input element. */
  edit(event: KeyboardEvent): void {
    if (event.key === "Enter") this.enter();
    else if (event.key === "ArrowUp") this.recall(this.recalled + 1);
    else if (event.key === "ArrowDown") this.recall(this.recalled - 1);
    else if (event.key === "Escape") this.setText("");
    else return event.key === "Shift" ? undefined : this.showKeyboard();
    event.preventDefault();
  }

  enter(): void {
    const { value } = this.field;
    if (value.trim() !== "" && value !== this.history[0]) this.history.unshift(value);
    this.history.splice(KEPT_LINES);
    this.send(`${value}\n`);
  }

  private send(text: string): void {
    this.recalled = 0;
    this.setText("");
    this.controls.send({ type: "type", text });
  }

  private paste(pasted: string): void {
    const { field } = this;
    const text = withNewlines(pasted);
    if (this.controls.reading !== "line" || text.includes("\n")) return this.send(field.value + text);
    field.setRangeText(text, field.selectionStart!, field.selectionEnd!, "end");
    this.showDraft();
  }

  private recall(back: number): void {
    if (back < 0 || back > this.history.length) return;
    if (this.recalled === 0) this.unsent = this.field.value;
    this.recalled = back;
    this.setText(back === 0 ? this.unsent : this.history[back - 1]);
  }

  private setText(text: string): void {
    this.field.value = text;
    this.showDraft();
  }

  private showDraft(): void {
    this.controls.send({ type: "draft", text: this.field.value, caret: this.field.selectionEnd! });
  }
}
