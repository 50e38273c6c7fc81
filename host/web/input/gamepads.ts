import type { Controls } from "./controls";

/** Buttons by their number in the standard layout. */
const FIXED_BUTTONS: Record<number, string> = {
  8: "Escape",
  9: "Return",
  12: "Up",
  13: "Down",
  14: "Left",
  15: "Right",
};
/** The four face buttons and the four shoulder buttons take the game's own keys, in the order that it declares them. */
const FREE_BUTTONS = 8;
const STICK = [
  ["Left", "Right"],
  ["Up", "Down"],
];
const STICK_THRESHOLD = 0.5;

function keysDown(gamepad: Gamepad, controls: Controls): string[] {
  const own = controls.keys
    .map(({ key }) => key)
    .filter((key) => key !== "Arrows")
    .slice(0, FREE_BUTTONS);
  const buttons = gamepad.buttons.map(({ pressed }, index) => pressed && (FIXED_BUTTONS[index] ?? own[index]));
  const stick = STICK.map(
    (ends, axis) => Math.abs(gamepad.axes[axis]) > STICK_THRESHOLD && ends[+(gamepad.axes[axis] > 0)],
  );
  return [...buttons, ...stick].filter((key) => typeof key === "string");
}

/** Gamepads send no events for their buttons. Call the result once a frame. */
export function gamepadPoller(controls: Controls): () => void {
  let before = new Set<string>();
  return () => {
    const gamepads = navigator.getGamepads?.() ?? [];
    const now = new Set(gamepads.flatMap((gamepad) => (gamepad ? keysDown(gamepad, controls) : [])));
    for (const key of now) if (!before.has(key)) controls.press(key);
    for (const key of before) if (!now.has(key)) controls.release(key);
    before = now;
  };
}
