// The first script of an exported page. It is stored as it stands, so it does no more than unzip the second.
import { fromDenseText } from "../../formats/dense-text";

const denseBytes = (id: string): Uint8Array<ArrayBuffer> => fromDenseText(document.getElementById(id)!.textContent);

async function unpack(): Promise<void> {
  const expander = new Blob([denseBytes("expander")]).stream().pipeThrough(new DecompressionStream("gzip"));
  // Each script is a function's body, which gets what it needs as `handed`.
  new Function("handed", await new Response(expander).text())({ kit: denseBytes("kit"), game: denseBytes("game") });
}

unpack().catch(() => document.body.append("This game's file is damaged. Download or copy it again."));
