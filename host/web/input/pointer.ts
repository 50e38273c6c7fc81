import { DOTS_ACROSS, DOTS_DOWN, CELL_HEIGHT } from "../../machine/screen/layout";
import { clamp } from "../../machine/screen/screen";
import type { Controls } from "./controls";
import type { LineInput } from "./line-input";

const LONG_PRESS_MS = 450;
/** A finger that moves no further than this is still pressing, not dragging. */
const FINGER_SLIP_DOTS = 4;
const WHEEL_NOTCH_PIXELS = 50;
const WHEEL_ROWS = 3;

type Dot = [x: number, y: number];

/** A press that has not been let go. A finger is `undecided` until it lifts, moves or has stayed long enough. */
interface Press {
  at: Dot;
  undecided?: number;
}

export function listenToPointer(canvas: HTMLCanvasElement, controls: Controls, line: LineInput): void {
  let press: Press | undefined;
  let wheelPixels = 0;

  const dotOf = ({ clientX, clientY }: MouseEvent): Dot => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const along = (share: number, dots: number): number => clamp(Math.floor(share * dots), 0, dots - 1);
    return [along((clientX - left) / width, DOTS_ACROSS), along((clientY - top) / height, DOTS_DOWN)];
  };
  const send = (name: string, at: Dot): void => controls.send({ type: "pointer", event: [name, ...at] });
  const decide = (pressed: Press, name?: string): void => {
    if (pressed.undecided === undefined) return;
    clearTimeout(pressed.undecided);
    pressed.undecided = undefined;
    if (name) send(name, pressed.at);
  };

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    const pressed: Press = (press = { at: dotOf(event) });
    if (event.pointerType === "mouse") send(event.button === 2 ? "Right click" : "Click", pressed.at);
    else pressed.undecided = window.setTimeout(() => decide(pressed, "Right click"), LONG_PRESS_MS);
  };

  canvas.onpointermove = (event) => {
    if (!press || !event.isPrimary) return;
    const at = dotOf(event);
    const [across, down] = [at[0] - press.at[0], at[1] - press.at[1]];
    if (Math.hypot(across, down) <= (press.undecided === undefined ? 0 : FINGER_SLIP_DOTS)) return;
    decide(press, controls.isScrollable ? undefined : "Click");
    if (controls.isScrollable) {
      const rows = Math.trunc(down / CELL_HEIGHT);
      press.at[1] += rows * CELL_HEIGHT;
      if (rows !== 0) controls.send({ type: "scroll", rows });
    } else {
      send("Drag", (press.at = at));
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!press || !event.isPrimary) return;
    decide(press, event.type === "pointerup" ? "Click" : undefined);
    send("Release", press.at);
    press = undefined;
  };

  canvas.onclick = () => (controls.reading === "line" ? line.showKeyboard() : line.takeFocus());
  canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onwheel = (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    // A trackpad sends many small steps where a wheel sends one notch.
    wheelPixels += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_NOTCH_PIXELS;
    if (Math.abs(wheelPixels) < WHEEL_NOTCH_PIXELS) return;
    if (controls.isScrollable) controls.send({ type: "scroll", rows: -Math.sign(wheelPixels) * WHEEL_ROWS });
    else send(wheelPixels < 0 ? "Wheel up" : "Wheel down", dotOf(event));
    wheelPixels = 0;
  };
}
