import { MEBIBYTE } from "../../../assembly/memory-map";
import type { MemoryPart } from "../../machine/debugger";
import { grouped } from "../../machine/text";
import { create } from "../dom";
import { counted, setChildren, setText } from "./panel";
import type { MachineState } from "./protocol";

function sizeOf(bytes: number): string {
  return bytes < MEBIBYTE ? `${Math.round(bytes / 1024)} KiB` : `${Math.round(bytes / MEBIBYTE)} MiB`;
}

function rowOf({ name, start, size, used }: MemoryPart): HTMLElement {
  // A game uses a thousandth of most parts, which a plain scale would not show.
  const bar = create("div", { className: "bar" });
  bar.style.width = `${used ? (100 * Math.log(used)) / Math.log(size) : 0}%`;
  return create(
    "tr",
    { className: `part-${name}` },
    create("td", {}, `$${start.toString(16).toUpperCase().padStart(8, "0")}`),
    create("th", { scope: "row" }, name),
    create("td", {}, create("div", { className: "track" }, bar)),
    create("td", {}, used === undefined ? "–" : grouped(used)),
    create("td", {}, sizeOf(size)),
  );
}

export function showMemory({ memory, frames }: MachineState): void {
  const { start, size } = memory.at(-1)!;
  setChildren("memory", memory.map(rowOf));
  setText(
    "memory-total",
    `One memory of ${sizeOf(start + size)}, which never grows. ${counted(frames, "frame")} so far.`,
  );
}
