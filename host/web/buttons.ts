import { download, element } from "./dom";
import type { Controls } from "./input/controls";
import type { LineInput } from "./input/line-input";
import { showMap } from "./output/map";
import type { WorkerLink } from "./protocol";

/** The buttons under the screen. */
export function wireButtons(controls: Controls, line: LineInput, link: WorkerLink): void {
  const options = element<HTMLDetailsElement>("options");
  const actions: Record<string, () => unknown> = {
    menu: () => link.send({ type: "start", game: "menu" }),
    map: () => link.send({ type: "seen map" }),
    back: () => link.send({ type: "back" }),
    break: () => (controls.reading === "ended" ? link.send({ type: "restart" }) : controls.send({ type: "break" })),
    restart: () => link.send({ type: "restart" }),
    transcript: () => link.send({ type: "transcript" }),
    screenshot: () => element<HTMLCanvasElement>("screen").toBlob((png) => download("russet.png", png!)),
    "full-screen": () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  };
  for (const [id, act] of Object.entries(actions)) {
    element(id).onclick = () => {
      options.open = false;
      line.takeFocus();
      act();
    };
  }
  element("full-screen").hidden = !document.fullscreenEnabled;

  addEventListener("pointerdown", ({ target }) => {
    if (!options.contains(target as Node)) options.open = false;
  });
  options.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    options.open = false;
  };
  // Left on a button, the focus would take Space and Return away from the game.
  options.ontoggle = () => options.open || line.takeFocus();
  for (const id of ["pad", "notices"]) element(id).onclick = ({ detail }) => detail > 0 && line.takeFocus();

  link.on("started", ({ declarations }) => (element("map").hidden = !declarations.isAdventure));
  link.on("seen map", ({ svg }) => showMap(svg, () => line.takeFocus()));
  link.on("picture", ({ picture }) => {
    const label = picture.reading === "ended" ? "Again" : "Break";
    if (element("break").textContent !== label) element("break").textContent = label;
  });
  link.on("started", ({ back }) => {
    const label = `Back to ${back}`;
    Object.assign(element("back"), { hidden: back === undefined, ariaLabel: label, title: label });
    if (document.activeElement?.matches("body, #open")) line.takeFocus();
  });
}
