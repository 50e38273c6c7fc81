import type { Declarations } from "../../machine/program";
import type { Input, Reading, WorkerLink } from "../protocol";

/** Where the keyboard, the pointer, the pad and gamepads all meet on their way to the running game. */
export class Controls {
  reading: Reading = "keys";
  keys: Declarations["keys"] = [];
  /** That of the latest input. */
  serial = 0;
  private readonly held = new Set<string>();

  constructor(private readonly link: WorkerLink) {
    link.on("started", ({ declarations }) => {
      this.keys = declarations.keys;
      this.setReading("keys");
    });
    link.on("picture", ({ picture }) => picture.reading !== this.reading && this.setReading(picture.reading));
    addEventListener("blur", () => this.releaseAll());
  }

  /** Whether the screen is a page of text, in which the wheel and the page keys look back. */
  get isScrollable(): boolean {
    return this.reading !== "keys";
  }

  send(input: Input): void {
    this.link.send({ type: "input", input, serial: ++this.serial });
  }

  press(key: string, character?: string): void {
    this.send({ type: "press", key, character, repeat: this.held.has(key) });
    this.held.add(key);
  }

  release(key: string): void {
    if (this.held.delete(key)) this.send({ type: "release", key });
  }

  releaseAll(): void {
    for (const key of this.held) this.release(key);
  }

  private setReading(reading: Reading): void {
    this.reading = reading;
    this.send({ type: "reading", reading });
  }
}
