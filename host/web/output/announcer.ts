import { create, element } from "../dom";

/** Rows that a game draws are read out once the screen has been still for this long. */
const STILL_MS = 400;
const KEPT_ANNOUNCEMENTS = 20;

/** Keeps the screen as text, and tells a screen reader only what is new. */
export class Announcer {
  private readonly screenText = element("screen-text");
  private readonly log = element("announcements");
  private heard = new Set<string>();
  private timer?: number;

  /** @param isTyping The rows differ only by the player's own typing or scrolling, which needs no reading out. */
  update(rows: string[], printed: string, isTyping: boolean): void {
    const text = rows.join("\n");
    if (text === this.screenText.textContent && !printed) return;
    this.screenText.textContent = text;
    clearTimeout(this.timer);
    if (printed || isTyping) this.announce(printed, rows);
    else this.timer = window.setTimeout(() => this.announceNew(rows), STILL_MS);
  }

  private announceNew(rows: string[]): void {
    const fresh = rows.filter((row) => !this.heard.has(row));
    // Borders and bars are noise when they are spoken.
    this.announce(fresh.map((row) => row.replace(/[─-▟]/g, " ").trim()).join("\n"), rows);
  }

  private announce(text: string, rows: string[]): void {
    this.heard = new Set(rows);
    if (text.trim() === "") return;
    this.log.append(create("p", {}, text));
    if (this.log.childElementCount > KEPT_ANNOUNCEMENTS) this.log.firstElementChild!.remove();
  }
}
