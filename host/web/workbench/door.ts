// All of the workbench that the first screen pays for.
import { element } from "../dom";
import { showNotice } from "../output/notices";
import { whereAllowed } from "../where-allowed";
import { failureNotice, type WorkerLink } from "../protocol";
import type { GameText } from "./protocol";
import type { Workbench } from "./workbench";

/** Set while the workbench is open in this tab, so that a reload opens it again. */
export const OPEN_KEY = "russet/1/workbench/open";

export function offerWorkbench(link: WorkerLink): void {
  let loading: Promise<Workbench> | undefined;
  const use = (act: (workbench: Workbench) => void): void => {
    loading ??= import("./workbench").then(({ loadWorkbench }) => loadWorkbench(link));
    loading.then(act, (error) => {
      loading = undefined;
      showNotice(failureNotice(error, "The editor did not load."));
    });
  };

  Object.assign(element("edit"), { hidden: false, onclick: () => use((workbench) => workbench.edit()) });
  // The editor can be slow to load. It must not then take the keyboard from a game that has started meanwhile.
  let mistaken: GameText | undefined;
  link.on("started", () => (mistaken = undefined));
  link.on("mistakes", ({ game }) => {
    mistaken = game;
    use((workbench) => mistaken === game && workbench.showMistakes(game));
  });
  link.on("notice", ({ notice }) => {
    if (!notice.isFault) return;
    const choices = { "Show the card": () => use((workbench) => workbench.showFault()), Close: () => {} };
    showNotice(notice, notice.severity, choices);
  });
  if (whereAllowed(() => sessionStorage.getItem(OPEN_KEY))) use((workbench) => workbench.reopen());
}
