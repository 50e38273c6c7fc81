import { element, hasTouchScreen } from "../dom";

/** Each presses a button of layout.html. They work while the game has the focus, too. */
const SHORTCUTS: Record<string, string> = {
  "Control+Enter": "run",
  F8: "pause",
  F9: "breakpoint",
  F10: "step",
  "Shift+F10": "step-back",
};

/** Shares the keyboard, and a phone's small screen, between the workbench and the game. */
export function listenToKeys(): void {
  const bench = element("workbench");
  const onShortcut = (event: KeyboardEvent): void => {
    const { ctrlKey, metaKey, shiftKey, altKey, key } = event;
    const id = SHORTCUTS[`${ctrlKey || metaKey ? "Control+" : ""}${shiftKey ? "Shift+" : ""}${key}`];
    if (bench.hidden || altKey || !id) return;
    event.preventDefault();
    event.stopPropagation();
    element(id).click();
  };
  addEventListener("keydown", onShortcut, { capture: true });

  // From the stepping buttons the game still gets its keys, so that it can be steered between steps.
  bench.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || !(event.target as Element).matches("#step-keys button")) event.stopPropagation();
  });
  const work = (): void => document.body.classList.add("working");
  element("editor").addEventListener("focusin", work);
  for (const id of ["tabs", "step-keys"]) element(id).addEventListener("click", work);
  element("tube").addEventListener("click", () => bench.hidden || focusGame());
}

export function focusGame(): void {
  document.body.classList.remove("working");
  const { activeElement } = document;
  // On a touch screen, giving the game the focus would raise the keyboard.
  if (!hasTouchScreen) element("line").focus({ preventScroll: true });
  else if (element("workbench").contains(activeElement)) (activeElement as HTMLElement).blur();
}
