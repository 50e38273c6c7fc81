import { grouped } from "../../machine/text";
import { element } from "../dom";

/** A screen reader says a live region again whenever it is set, changed or not. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Leaves the elements alone if they would be the same, and with them the focus and any selection. */
export function setChildren(id: string, children: HTMLElement[]): void {
  const old = element(id).children;
  const isSame = old.length === children.length && children.every((child, index) => child.isEqualNode(old[index]));
  if (!isSame) element(id).replaceChildren(...children);
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
