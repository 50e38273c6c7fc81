import { DOTS_ACROSS, DOTS_DOWN, ROW_BYTES } from "../../machine/screen/layout";
import { type Look, type Monitor, PICTURE_HEIGHT, PICTURE_WIDTH, render } from "../../machine/screen/render";
import type { Screen } from "../../machine/screen/screen";
import { create, element } from "../dom";
import { preference } from "../preferences";

/** Sixteen frames, as on the Apple IIe. */
const FLASH_MS = 267;
const SCAN_LINE = "#00000058";
const GLOW = 0.3;
const GLOW_SHRINK = 2;

function surface(width: number, height: number): CanvasRenderingContext2D {
  return create("canvas", { width, height }).getContext("2d")!;
}

/** Shows display memory on the canvas, as large as fits with every dot a whole number of device pixels. */
export class Tube {
  readonly canvas = element<HTMLCanvasElement>("screen");
  private readonly context = this.canvas.getContext("2d", { alpha: false })!;
  private readonly dots = surface(PICTURE_WIDTH, PICTURE_HEIGHT);
  /** A small copy, which is a blur once it is enlarged. */
  private readonly glow = surface(DOTS_ACROSS / GLOW_SHRINK, DOTS_DOWN / GLOW_SHRINK);
  private readonly image = new ImageData(PICTURE_WIDTH, PICTURE_HEIGHT);
  private readonly look: Look = { monitor: "colour", flash: true };
  private scanLines = true;
  private screen?: Screen;
  private scale = 1;

  constructor() {
    preference("monitor-kind", ({ value }) => {
      this.look.monitor = value as Monitor;
      this.draw();
    });
    preference("scan-lines", ({ checked }) => {
      this.scanLines = checked;
      this.draw();
    });
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    setInterval(() => {
      const flash = reducedMotion.matches || !this.look.flash;
      if (flash === this.look.flash) return;
      this.look.flash = flash;
      if (this.screen?.hasFlashing) this.draw();
    }, FLASH_MS);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    for (const id of ["stage", "chin"]) observer.observe(element(id));
    // Zooming, or moving to another display, changes the size of a device pixel.
    addEventListener("resize", () => this.fit());
  }

  show(screen: Screen): void {
    const sameWidth = screen.columns === this.screen?.columns;
    this.screen = screen;
    if (sameWidth) this.draw();
    else this.fit();
  }

  private fit(): void {
    const [stage, monitor, canvas] = [element("stage"), element("monitor"), this.canvas].map((part) =>
      part.getBoundingClientRect(),
    );
    const across = (stage.width - monitor.width + canvas.width) / DOTS_ACROSS;
    const down = (stage.height - monitor.height + canvas.height) / DOTS_DOWN;
    let scale = Math.max(1, Math.floor(Math.min(across, down) * devicePixelRatio));
    // The dots of 80 columns are half as wide.
    if (scale > 1 && this.screen && this.screen.columns > ROW_BYTES) scale -= scale % 2;
    this.scale = scale;
    this.canvas.width = DOTS_ACROSS * scale;
    this.canvas.height = DOTS_DOWN * scale;
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    this.canvas.style.height = `${this.canvas.height / devicePixelRatio}px`;
    this.draw();
  }

  private draw(): void {
    if (!this.screen) return;
    const { context, dots, glow, scale } = this;
    const { width, height } = this.canvas;
    render(this.screen.bytes, this.look, this.image.data);
    dots.putImageData(this.image, 0, 0);
    context.imageSmoothingEnabled = width < PICTURE_WIDTH;
    context.drawImage(dots.canvas, 0, 0, width, height);
    if (!this.scanLines || scale < 2) return;

    const gap = Math.max(1, Math.floor(scale / 3));
    context.fillStyle = SCAN_LINE;
    for (let y = scale - gap; y < height; y += scale) context.fillRect(0, y, width, gap);
    glow.drawImage(dots.canvas, 0, 0, glow.canvas.width, glow.canvas.height);
    context.save();
    Object.assign(context, { imageSmoothingEnabled: true, globalAlpha: GLOW, globalCompositeOperation: "screen" });
    context.drawImage(glow.canvas, 0, 0, width, height);
    context.restore();
  }
}
