import { Screen } from "../machine/screen/screen";
import { wireButtons } from "./buttons";
import { download } from "./dom";
import { Controls } from "./input/controls";
import { listenForFiles } from "./input/files";
import { gamepadPoller } from "./input/gamepads";
import { listenToKeyboard } from "./input/keyboard";
import { LineInput } from "./input/line-input";
import { buildPad } from "./input/pad";
import { listenToPointer } from "./input/pointer";
import { offerSaves } from "./keeping/saves-button";
import { wireTimeline } from "./keeping/timeline";
import { Announcer } from "./output/announcer";
import { closeNotices, showNotice } from "./output/notices";
import { Speaker } from "./output/speaker";
import { Tube } from "./output/tube";
import { failureNotice, Link, type WorkerLink } from "./protocol";

/** Brings index.html to life around a worker. The caller then sends the first game. */
export function startPage(worker: Worker): WorkerLink {
  const link: WorkerLink = new Link(worker, (error) => showNotice(failureNotice(error)));
  worker.onerror = () =>
    showNotice(failureNotice("The machine did not load. Reload the page, or try a newer browser."));

  const tube = new Tube();
  const speaker = new Speaker();
  const announcer = new Announcer();
  const controls = new Controls(link);
  const line = new LineInput(controls, link);
  listenToKeyboard(controls, line);
  listenToPointer(tube.canvas, controls, line);
  listenForFiles(controls, link);
  buildPad(controls, line, link);
  wireButtons(controls, line, link);
  wireTimeline(controls, line, link);
  offerSaves(link);

  link.on("started", ({ declarations, isMenu }) => {
    document.title = isMenu ? "Russet" : `${declarations.title} · Russet`;
    closeNotices();
    speaker.silence();
  });
  link.on("picture", ({ picture }) => {
    const screen = new Screen(picture.display);
    tube.show(screen);
    announcer.update(screen.text(), picture.printed, picture.reading !== "keys");
    for (const tone of picture.tones) speaker.play(tone);
  });
  link.on("notice", ({ notice }) => showNotice(notice));
  link.on("download", ({ name, bytes }) => download(name, bytes));

  tickEachFrame(link, gamepadPoller(controls));
  return link;
}

/** Time reaches the machine only through these ticks, so a hidden tab pauses the game. */
function tickEachFrame(link: WorkerLink, pollGamepads: () => void): void {
  let answered = true;
  link.on("ticked", () => (answered = true));
  const tick = (now: number): void => {
    requestAnimationFrame(tick);
    pollGamepads();
    if (answered) link.send({ type: "tick", now });
    answered = false;
  };
  requestAnimationFrame(tick);
}
