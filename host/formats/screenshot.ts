import { encode } from "fast-png";
import { type Monitor, PICTURE_HEIGHT, PICTURE_WIDTH, render } from "../machine/screen/render";

/** A PNG of the screen in this memory. Each line is drawn twice, which makes the dots square. */
export function screenshotPng(bytes: Uint8Array, monitor: Monitor = "colour"): Uint8Array {
  const picture = render(bytes, { monitor, flash: false });
  const lineBytes = picture.length / PICTURE_HEIGHT;
  const data = new Uint8Array(2 * picture.length);
  for (let line = 0; line < 2 * PICTURE_HEIGHT; line++) {
    const start = (line >> 1) * lineBytes;
    data.set(picture.subarray(start, start + lineBytes), line * lineBytes);
  }
  return encode({ width: PICTURE_WIDTH, height: 2 * PICTURE_HEIGHT, data });
}
