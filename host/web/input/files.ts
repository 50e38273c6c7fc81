import { element, isForField } from "../dom";
import { closeNotice, showNotice } from "../output/notices";
import type { WorkerLink } from "../protocol";
import type { Controls } from "./controls";

/** The ways in for files and text: Open, dropping and the clipboard. The worker decides what they are. */
export function listenForFiles(controls: Controls, link: WorkerLink): void {
  const picker = element<HTMLInputElement>("open");
  const open = (files: FileList): void => link.send({ type: "open", files: [...files] });
  let lastPasted: string | null = null;

  const receive = (event: Event, data: DataTransfer | null): void => {
    if (!data || (isForField(event) && data.files.length === 0)) return;
    event.preventDefault();
    if (data.files.length > 0) open(data.files);
    else link.send({ type: "paste", text: (lastPasted = data.getData("text/plain")) });
  };

  picker.onchange = () => {
    if (picker.files!.length > 0) open(picker.files!);
    // Otherwise choosing the same file again would do nothing.
    picker.value = "";
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, () => document.body.classList.toggle("dropping", type === "dragover"));
  }

  link.on("need file", ({ name }) => {
    if (name === undefined) return closeNotice("file");
    const details = ["Choose it, or drop it on the screen. Next time you can open both files together."];
    showNotice({ severity: "warning", heading: `This program needs the file “${name}”.`, details }, "file", {
      "Choose the file": () => picker.click(),
      "I do not have it": () => link.send({ type: "no file" }),
    });
  });

  link.on("need clipboard", async () => {
    const text = await (async () => navigator.clipboard.readText())().catch(() => lastPasted);
    controls.send({ type: "clipboard", text });
  });

  link.on("copy", ({ text }) =>
    (async () => navigator.clipboard.writeText(text))().catch(() =>
      showNotice({
        severity: "warning",
        heading: "The browser would not copy this. Copy it from here.",
        details: [text],
      }),
    ),
  );
}
