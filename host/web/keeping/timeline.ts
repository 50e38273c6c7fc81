import { element, isForField } from "../dom";
import type { Controls } from "../input/controls";
import type { LineInput } from "../input/line-input";
import type { WorkerLink } from "../protocol";
import type { PlaybackMode, Position, Wind } from "./protocol";
import "./timeline.css";

const STATES: Record<PlaybackMode, string> = {
  paused: "Paused. Any key plays on.",
  rewinding: "Rewinding",
  watching: "Replay. Any key takes over.",
};

/** The rewind key, and the timeline that takes the place of the buttons while it is open. */
export function wireTimeline(controls: Controls, line: LineInput, link: WorkerLink): void {
  const [bar, slider] = [element("timeline"), element<HTMLInputElement>("moment")];
  const wind = (to: Wind): void => link.send({ type: "wind", to });
  let mode: PlaybackMode | undefined;
  let heldKey: string | undefined;
  /** The moment that the slider asked for. Until the machine is there, its pictures must not drag the slider back. */
  let wanted: number | undefined;

  const setOpen = (isOpen: boolean): void => {
    const hadFocus = bar.contains(document.activeElement);
    bar.hidden = !isOpen;
    if (!isOpen && hadFocus) line.takeFocus();
  };
  const playOn = (): void => {
    wind("play on");
    setOpen(false);
  };
  element("rewind").onclick = () => {
    wind("paused");
    setOpen(true);
    slider.focus();
  };
  element("watch").onclick = () => wind(mode === "watching" ? "paused" : "watching");
  element("play-on").onclick = playOn;
  slider.oninput = () => wind((wanted = slider.valueAsNumber));
  slider.onpointerup = () => line.takeFocus();
  bar.onkeydown = (event) => {
    if (event.key !== "Escape" && (event.key !== "Enter" || event.target !== slider)) return;
    event.preventDefault();
    playOn();
  };

  const isRewindKey = ({ code }: KeyboardEvent): boolean =>
    code === "F2" ||
    (code === "Backquote" && controls.reading !== "line" && !controls.keys.some(({ key }) => key === "`"));
  const letGo = (): void => {
    if (heldKey) wind("paused");
    heldKey = undefined;
  };
  addEventListener(
    "keydown",
    (event) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
      if (
        event.code !== heldKey &&
        (isShortcut || !isRewindKey(event) || (isForField(event) && event.target !== slider))
      )
        return;
      event.preventDefault();
      if (!heldKey) wind("rewinding");
      heldKey = event.code;
    },
    { capture: true },
  );
  addEventListener("keyup", ({ code }) => code === heldKey && letGo(), { capture: true });
  addEventListener("blur", letGo);

  const show = ({ mode: newMode, earliest, moment, latest }: Position): void => {
    if (newMode !== mode) {
      element("playback").textContent = newMode ? STATES[newMode] : "";
      element("watch").textContent = newMode === "watching" ? "Pause" : "Watch";
      if (newMode === undefined || newMode === "watching") setOpen(newMode === "watching");
    }
    mode = newMode;
    if (mode !== "paused" || moment === wanted) wanted = undefined;
    if (!mode) return;
    const value = wanted ?? moment;
    Object.assign(slider, {
      min: earliest,
      max: latest,
      value,
      ariaValueText: `Step ${value - earliest} of ${latest - earliest}`,
    });
  };
  link.on("started", ({ isMenu }) => (element("rewind").hidden = isMenu));
  link.on("picture", ({ picture }) => show(picture.position));
}
