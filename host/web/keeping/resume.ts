import { showNotice } from "../output/notices";
import { whereAllowed } from "../where-allowed";
import type { Notice, ToWorker, WorkerLink } from "../protocol";

const KEY = "russet/1/tab";

/** What a tab remembers across a reload. */
interface TabNote {
  tab: string;
  /** Duplicating a tab copies its note. The copy finds the name still in use, and takes another. */
  isInUse: boolean;
  /** What the page was opened on. If that has changed, it starts afresh. */
  origin?: string;
  point?: string;
}

/** Starts the game that `first` asks for, unless the page was reloaded on the same `origin` in the middle of a game. */
export type Begin = (origin: string, first: ToWorker) => void;

export function resumer(link: WorkerLink, scope = ""): Begin {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  let earlier = whereAllowed((): TabNote => JSON.parse(sessionStorage[KEY]));
  const tab = earlier?.isInUse === false ? earlier.tab : String(crypto.getRandomValues(new BigUint64Array(1)));
  if (visit?.type === "navigate") earlier = undefined;

  const note: TabNote = { ...earlier, tab, isInUse: true };
  const write = (change: Partial<TabNote>): void =>
    whereAllowed(() => sessionStorage.setItem(KEY, JSON.stringify(Object.assign(note, change))));
  addEventListener("pagehide", () => write({ isInUse: false }));
  addEventListener("pageshow", () => write({ isInUse: true }));
  link.on("resume point", ({ id }) => write({ point: id }));
  link.send({ type: "tab", tab, scope });

  let instead: ToWorker;
  let excuse: Notice | undefined;
  link.on("not resumed", ({ notice }) => {
    excuse = notice;
    link.send(instead);
  });
  // Starting a game closes every notice, so this one waits until then.
  link.on("started", () => {
    if (excuse) showNotice(excuse);
    excuse = undefined;
  });
  return (origin, first) => {
    const point = earlier?.origin === origin ? earlier.point : undefined;
    [earlier, instead] = [undefined, first];
    write({ origin, point });
    link.send(point ? { type: "resume", id: point } : first);
  };
}
