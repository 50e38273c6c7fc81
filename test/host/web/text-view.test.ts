import { expect, test } from "vitest";
import { DISPLAY_END } from "../../../assembly/memory-map";
import { Screen } from "../../../host/machine/screen/screen";
import { TextView } from "../../../host/web/worker/text-view";

function setUp() {
  const view = new TextView();
  const screen = new Screen(new Uint8Array(DISPLAY_END), () => view.noteScroll(screen));
  screen.reset();
  const printLines = (count) => Array.from({ length: count }, (_, line) => screen.print(`line ${line}\n`));
  const shown = (draft) => new Screen(view.compose(screen, draft)).text().map((row) => row.trim());
  return { view, screen, printLines, shown };
}

test("turning pages shows every line of a long text, in order", () => {
  const { view, screen, printLines, shown } = setUp();
  printLines(100);
  const seen = new Set();
  for (; view.isFull; view.turnPage(screen)) {
    expect(shown()[23]).toContain("More");
    for (const row of shown().slice(0, 23)) seen.add(row);
  }
  for (const row of shown().slice(0, 23)) seen.add(row);
  expect([...seen]).toEqual(Array.from({ length: 100 }, (_, line) => `line ${line}`));
});

test("rows that have been read scroll away without a pause", () => {
  const { view, screen, printLines } = setUp();
  printLines(20);
  view.startPage(screen);
  printLines(23);
  expect(view.isFull).toBe(false);
  printLines(1);
  expect(view.isFull).toBe(true);
});

test("clearing the screen starts the page at its top", () => {
  const { view, screen, printLines, shown } = setUp();
  printLines(20);
  view.startPage(screen);
  screen.clear();
  printLines(30);
  expect(shown()[0]).toBe("line 0");
});

test("looking back stops at the first row, and keeps the status line", () => {
  const { view, screen, printLines, shown } = setUp();
  screen.write("status", 0, 0);
  screen.setWindow(1, 24);
  printLines(50);
  view.startPage(screen);
  view.scroll(1000);
  expect(shown().slice(0, 3)).toEqual(["status", "line 0", "line 1"]);
  view.scroll(-1000);
  expect(shown()[22]).toBe("line 49");
});

test("a line being typed never touches the machine's memory", () => {
  const { view, screen, printLines, shown } = setUp();
  printLines(30);
  screen.print("> ");
  view.startPage(screen);
  const before = screen.bytes.slice();
  expect(shown({ text: "word ".repeat(9) + "end", caret: 3 })[23]).toBe("word word end");
  expect(screen.bytes).toEqual(before);
});
