import { DISPLAY_END } from "../../../assembly/memory-map";
import { hasBoard } from "../../machine/screen/boards";
import { Colour } from "../../machine/screen/colours";
import { ROWS } from "../../machine/screen/layout";
import { clamp, Screen } from "../../machine/screen/screen";

const SCROLLBACK_ROWS = 10_000;

/** A line that is still being edited. */
export interface Draft {
  text: string;
  caret: number;
}

/**
 * What the player sees of a screen that scrolls: a pause when a page fills, scrollback, and the line being typed.
 * All are drawn on a copy, so the machine's own memory never depends on them. Rows are numbered from the first printed.
 */
export class TextView {
  private history: { row: Uint8Array; moment: number }[] = [];
  private scrolled = 0;
  private firstUnread = 0;
  private clears = 0;
  private lookingBack = 0;

  /** Whether rows have left the screen before the player could read them. */
  get isFull(): boolean {
    return this.scrolled > this.firstUnread;
  }

  noteScroll(screen: Screen, moment = 0): void {
    const row = screen.copyRow(screen.window.top);
    if (screen.clears !== this.clears) this.firstUnread = Math.min(this.firstUnread, this.scrolled);
    this.clears = screen.clears;
    this.scrolled++;
    if (this.history.push({ row, moment }) >= 2 * SCROLLBACK_ROWS) this.history = this.history.slice(SCROLLBACK_ROWS);
  }

  /** Drops the rows of a future that has been given up. */
  forgetAfter(moment: number, screen: Screen): void {
    this.history.length = this.history.findLastIndex((scrolled) => scrolled.moment <= moment) + 1;
    this.stopLookingBack();
    this.startPage(screen);
  }

  /** A board is what its player needs to see, so the chatter above it may scroll away. */
  notePrint(text: string): void {
    if (hasBoard(text)) this.firstUnread = Infinity;
  }

  /** Takes everything up to the cursor as read. */
  startPage(screen: Screen): void {
    const { row, column } = screen.cursor;
    this.firstUnread = this.scrolled + Math.max(row - screen.window.top, 0) + Math.sign(column);
    this.clears = screen.clears;
  }

  turnPage(screen: Screen): void {
    this.scroll(Math.min(screen.window.top - screen.window.end + 1, -1));
  }

  /** Looks back by some rows. Coming forward past the newest row that has been seen reads on. */
  scroll(rows: number): void {
    const wanted = this.lookingBack + rows;
    if (wanted < 0 && this.isFull) this.firstUnread -= wanted;
    this.lookingBack = clamp(wanted, 0, this.history.length - this.unreadRows);
  }

  stopLookingBack(): void {
    this.lookingBack = 0;
  }

  /** @param footer A hint for the bottom row, shown if there is nothing more pressing and the row is empty. */
  compose(screen: Screen, draft?: Draft, footer?: string): Uint8Array {
    const view = new Screen(screen.bytes.slice(0, DISPLAY_END));
    const back = this.lookingBack + this.unreadRows;
    const { top, end } = screen.window;
    if (back > 0) {
      for (let row = top; row < end; row++) {
        const isLive = row - back >= top;
        view.pasteRow(row, isLive ? screen.copyRow(row - back) : this.history.at(row - back - top)!.row);
      }
      showHint(view, end - 1, this.lookingBack > 0 ? "↓ Page Down to come back" : "More: press Space");
    } else if (draft) {
      showDraft(view, draft);
    } else if (footer && view.graphicsRows < ROWS && view.text()[ROWS - 1].trim() === "") {
      showHint(view, ROWS - 1, footer);
    }
    return view.bytes;
  }

  private get unreadRows(): number {
    return clamp(this.scrolled - this.firstUnread, 0, this.history.length);
  }
}

function showHint(view: Screen, row: number, hint: string): void {
  view.write(` ${hint}`.padEnd(view.columns), 0, row, { ink: Colour.grey, paper: Colour.black, style: "inverse" });
}

function showDraft(view: Screen, { text, caret }: Draft): void {
  const [underCaret = " ", ...rest] = text.slice(caret);
  view.print(text.slice(0, caret));
  if (underCaret === " " && view.cursor.column === view.columns) view.print("\n");
  view.setPen({ style: "flashing" });
  view.print(underCaret);
  view.setPen({ style: "normal" });
  view.print(rest.join(""));
}
