import type { Declarations } from "../../machine/program";
import { create, element, hasTouchScreen } from "../dom";
import { preference } from "../preferences";
import type { WorkerLink } from "../protocol";
import type { Controls } from "./controls";
import type { LineInput } from "./line-input";
import "./pad.css";

const ARROWS = { Up: "▲", Left: "◀", Right: "▶", Down: "▼" };
const FIRST_REPEAT_MS = 350;
const REPEAT_MS = 90;

/** The keys that a game declares, as buttons. They are its help on a desktop, and its controls on a phone. */
export function buildPad(controls: Controls, line: LineInput, link: WorkerLink): void {
  const pad = element("pad");
  element<HTMLInputElement>("show-pad").checked = hasTouchScreen;
  preference("show-pad", ({ checked }) => (pad.hidden = !checked));

  const keyButton = (key: string, ...label: (Node | string)[]): HTMLButtonElement => {
    const button = create("button", {}, ...label);
    let repeat: number | undefined;
    const press = (): void => {
      if (key === "Return" && controls.reading === "line") line.enter();
      else controls.press(key);
    };
    const hold = (delay: number): void => {
      press();
      if (key in ARROWS) repeat = window.setTimeout(() => button.isConnected && hold(REPEAT_MS), delay);
    };
    const release = (): void => {
      clearTimeout(repeat);
      controls.release(key);
    };
    // In a list that scrolls, a touch may be the start of a swipe, so only a whole tap counts.
    const waitsForTap = (): boolean =>
      !(key in ARROWS) && button.parentElement!.scrollHeight > button.parentElement!.clientHeight;
    button.onpointerdown = () => {
      if (!waitsForTap()) hold(FIRST_REPEAT_MS);
    };
    button.onpointerup = button.onpointercancel = button.onpointerleave = release;
    button.oncontextmenu = (event) => event.preventDefault();
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    button.onclick = ({ detail }) => {
      if (detail > 0 && !waitsForTap()) return;
      press();
      release();
    };
    return button;
  };

  const arrowButtons = (): HTMLElement[] =>
    Object.entries(ARROWS).map(([key, sign]) => {
      const button = keyButton(key, `${sign}\uFE0E`);
      button.ariaLabel = button.style.gridArea = key;
      return button;
    });

  const layOut = (keys: Declarations["keys"]): void => {
    const others = keys.filter(({ key }) => key !== "Arrows");
    const buttons = others.map(({ key, does }) => keyButton(key, does, " ", create("kbd", {}, key)));
    if (!keys.some(({ key }) => key === "Return")) buttons.unshift(keyButton("Return", "Return"));
    if (hasTouchScreen) buttons.push(create("button", { onclick: () => line.showKeyboard() }, "Keyboard"));
    pad.replaceChildren(
      others.length < keys.length ? create("div", { className: "arrows" }, ...arrowButtons()) : "",
      create("div", { className: "others" }, ...buttons),
    );
  };

  link.on("started", ({ declarations }) => {
    controls.releaseAll();
    layOut(declarations.keys);
  });
}
