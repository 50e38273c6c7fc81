import { KEY_NAMES, keyFor } from "../../machine/keys";
import type { PointerAnswer } from "../../machine/outside";

/** Room for a long pasted solution. Past it, input that the program is not reading is dropped. */
const MAX_QUEUED_INPUTS = 200_000;

interface Entry {
  /** Absent for a character that no key of a US keyboard types. */
  answer?: string | PointerAnswer;
  character?: string;
}

/** Keys, typed text and pointer events in the order that they came, read as keys or as lines as the program asks. */
export class KeyQueue {
  private entries: Entry[] = [];
  private readonly held = new Set<string>();
  /** A tap that is over before the program looks still counts as held, for one frame. */
  private readonly tapped = new Set<string>();

  press(key: string, character?: string, repeat = false): void {
    this.held.add(key);
    this.tapped.add(key);
    // Repeats that piled up would carry on after the key was let go.
    if (!repeat || this.entries.length === 0) this.add({ answer: key, character });
  }

  release(key: string): void {
    this.held.delete(key);
  }

  point(event: PointerAnswer): void {
    const last = this.entries.at(-1)?.answer;
    if (event[0] === "Drag" && Array.isArray(last) && last[0] === "Drag") this.entries.pop();
    this.add({ answer: event });
  }

  type(text: string): void {
    for (const character of text) {
      const key = keyFor(character);
      this.add({ answer: KEY_NAMES.includes(key) ? key : undefined, character });
    }
  }

  isHeld(key: string): boolean {
    return this.held.has(key) || this.tapped.has(key);
  }

  endFrame(): void {
    this.tapped.clear();
  }

  nextKey(): string | PointerAnswer | undefined {
    return this.take(this.entries.findIndex(({ answer }) => answer !== undefined) + 1).at(-1)?.answer;
  }

  /** The next line, if its Return has come. */
  nextLine(): string | undefined {
    const end = this.entries.findIndex(({ answer }) => answer === "Return");
    return end < 0 ? undefined : textOf(this.take(end + 1).slice(0, -1));
  }

  /** What the queue would type. */
  get text(): string {
    return textOf(this.entries);
  }

  clear(): void {
    this.entries = [];
  }

  private take(count: number): Entry[] {
    return this.entries.splice(0, count);
  }

  private add(entry: Entry): void {
    if (this.entries.length < MAX_QUEUED_INPUTS) this.entries.push(entry);
  }
}

function textOf(entries: Entry[]): string {
  const typed: string[] = [];
  for (const { answer, character } of entries) {
    if (answer === "Backspace") typed.pop();
    else if (character) typed.push(character);
  }
  return typed.join("");
}
