// The page as a web site. An exported game has an entry of its own, which also ends in `startPage`.
import { machineWorker } from "./machine-worker";
import { offerSharing } from "./keeping/share-button";
import { resumer } from "./keeping/resume";
import { startPage } from "./page";
import type { NamedBytes } from "./protocol";
import { offerWorkbench } from "./workbench/door";

const LINK_START = "#game=";

const query = new URLSearchParams(location.search);
const link = startPage(machineWorker);
offerWorkbench(link);
offerSharing(link);
const begin = resumer(link);

function openLinkedGame(): boolean {
  const { hash } = location;
  const isLink = hash.startsWith(LINK_START);
  if (isLink) begin(hash, { type: "shared game", game: hash.slice(LINK_START.length) });
  return isLink;
}

async function openServedFiles(names: string[]): Promise<void> {
  const fetchFile = async (name: string): Promise<NamedBytes> => {
    const response = await fetch(`game/${encodeURIComponent(name)}`);
    return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
  };
  const files = await Promise.all(names.map(fetchFile));
  const { default: CRC32 } = await import("crc-32");
  begin(files.map(({ bytes }) => CRC32.buf(bytes)).join(), { type: "open", files });
}

addEventListener("hashchange", openLinkedGame);
// `russet play FILE` names the game's files, and names them again whenever one changes.
if (query.has("served")) new EventSource("game").onmessage = ({ data }) => openServedFiles(JSON.parse(data));
else if (!openLinkedGame()) begin(location.search, { type: "start", game: query.get("game") ?? "menu" });
