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
/** These restart and quit most games, so they go on the triggers, out of the way of a stray thumb. */
const TRIGGERS: Record<string, number> = { R: 6, Q: 7 };
const STICK = [
  ["Left", "Right"],
  ["Up", "Down"],
];
const STICK_THRESHOLD = 0.5;

function keysByButton(controls: Controls): (string | undefined)[] {
  const declared = controls.keys.map(({ key }) => key);
  const others = declared.filter((key) => key !== "Arrows" && !TRIGGERS[key]);
  return Array.from(
    { length: FREE_BUTTONS },
    (_, button) => declared.find((key) => TRIGGERS[key] === button) ?? others.shift(),
  );
}

function keysDown(gamepad: Gamepad, controls: Controls): string[] {
  const own = keysByButton(controls);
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
