/** An element of index.html. */
export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** A new element. Texts among its children stay text. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function download(name: string, content: Blob | Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function dateAndTime(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** An exported game's worker loads this file too, and has no screen to ask about. */
export const hasTouchScreen = globalThis.matchMedia?.("(pointer: coarse)").matches;

/** Whether an event is meant for some field of the page, such as an editor, and not for the machine. */
export function isForField({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest("input:not(#line, [type=file]), textarea, select, [contenteditable], dialog") !== null
  );
}
