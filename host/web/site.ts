// The page as a web site. An exported game has an entry of its own, which also ends in `startPage`.
import { startPage } from "./page";
import { offerWorkbench } from "./workbench/door";

const query = new URLSearchParams(location.search);
const link = startPage(new Worker(new URL("./worker/site.ts", import.meta.url), { type: "module" }));
offerWorkbench(link);

if (query.has("served")) {
  // `russet play FILE` names the game's files, and names them again whenever one changes.
  new EventSource("game").onmessage = async ({ data }) => {
    const fetchFile = async (name: string): Promise<File> =>
      new File([await (await fetch(`game/${encodeURIComponent(name)}`)).blob()], name);
    link.send({ type: "open", files: await Promise.all((JSON.parse(data) as string[]).map(fetchFile)) });
  };
} else {
  link.send({ type: "start", game: query.get("game") ?? "menu" });
}
