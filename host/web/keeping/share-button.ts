import { element } from "../dom";
import type { WorkerLink } from "../protocol";

/** The panel is loaded only when it is asked for. */
export function offerSharing(link: WorkerLink): void {
  link.on("started", ({ isMenu }) => (element("share").hidden = isMenu));
  link.on("shareable", async ({ shareable }) => (await import("./share-panel")).showSharing(shareable));
  element("share").onclick = () => {
    link.send({ type: "wind", to: "hold" });
    link.send({ type: "share" });
  };
}
