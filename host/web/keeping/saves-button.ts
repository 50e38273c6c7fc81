import { element } from "../dom";
import { showNotice } from "../output/notices";
import { failureNotice, type WorkerLink } from "../protocol";

/** The panel is loaded only when it is asked for. */
export function offerSaves(link: WorkerLink): void {
  let isPlaying = false;
  let show: ((isPlaying: boolean) => void) | undefined;
  link.on("started", ({ isMenu }) => (isPlaying = !isMenu));
  element("saves").onclick = async () => {
    link.send({ type: "wind", to: "hold" });
    try {
      const { savesPanel } = await import("./saves-panel");
      (show ??= savesPanel(link))(isPlaying);
    } catch (error) {
      showNotice(failureNotice(error));
    }
  };
}
