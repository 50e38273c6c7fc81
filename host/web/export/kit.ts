// An exported game, once it is unpacked. One script is both the page and its worker, so what they share is carried once.
import "../style.css";
import CRC32 from "crc-32";
import type { Firmware } from "../../machine/chip";
import { element } from "../dom";
import { resumer } from "../keeping/resume";
import { startPage } from "../page";
import { serve } from "../worker/serve";

declare const handed: { script: string; firmware: Uint8Array<ArrayBuffer>; game: Uint8Array };

function bePage({ script, firmware, game }: typeof handed): void {
  const link = startPage(new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
  element("menu").hidden = true;
  link.send({ type: "firmware", bytes: firmware });
  const scope = String(CRC32.buf(game));
  resumer(link, scope)(scope, { type: "shared game", game });
}

function beWorker(): void {
  const { link } = serve({ firmwareFor: () => firmware, games: [] });
  const firmware = new Promise<Firmware>((resolve) =>
    link.on("firmware", async ({ bytes }) => resolve({ module: await WebAssembly.compile(bytes), shared: false })),
  );
}

if ("document" in self) bePage(handed);
else beWorker();
