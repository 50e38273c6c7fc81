import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { Refusal } from "../machine/refusal";
import type { ServedGame } from "./served-game";
import { SITE } from "./site";

const HOST = "127.0.0.1";
/** A browser keeps stored scores by port, so the same one is used whenever it is free. */
const USUAL_PORT = 6502;

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

const HEADERS = {
  // The first two allow shared memory, which threads need.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-cache",
};

/**
 * Serves the page, and a game's own files, to this computer only. Returns the address.
 * @param query What the bare address leads to.
 */
export async function servePage(port: number | undefined, query: string, game?: ServedGame): Promise<string> {
  const site = readSite();
  const server = createServer((request, response) => {
    const [path] = request.url!.split("?");
    if (!isFromHere(request)) return response.writeHead(403).end();
    if (query && request.url === "/") return response.writeHead(302, { Location: `/${query}` }).end();
    if (game && path === "/game") return announceChanges(game, response);
    const content = site.get(path) ?? gameFile(game, path);
    const type = site.has(path) ? MEDIA_TYPES[extname(path) || ".html"] : undefined;
    response
      .writeHead(content ? 200 : 404, { ...HEADERS, "Content-Type": type ?? "application/octet-stream" })
      .end(content);
  });
  const isListening = (await listen(server, port ?? USUAL_PORT)) || (port === undefined && (await listen(server, 0)));
  if (!isListening) throw new Refusal(`Port ${port} is in use or not allowed. Choose another with --port.`);
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

/** The built page by address. Requests are looked up here and never become paths. */
function readSite(): Map<string, Uint8Array> {
  const names = readdirSync(SITE, { recursive: true, encoding: "utf8" }).filter((name) => extname(name) in MEDIA_TYPES);
  const site = new Map(names.map((name) => [`/${name.replaceAll("\\", "/")}`, readFileSync(join(SITE, name))]));
  return site.set("/", site.get("/index.html")!);
}

function gameFile(game: ServedGame | undefined, path: string): Uint8Array | undefined {
  return [...(game?.files ?? [])].find(([name]) => path === `/game/${encodeURIComponent(name)}`)?.[1];
}

/** Another site can point a name of its own at this computer, but cannot hide that name. */
function isFromHere({ headers }: IncomingMessage): boolean {
  return [HOST, "localhost"].includes(headers.host?.replace(/:\d+$/, "") ?? "");
}

function listen(server: Server, port: number): Promise<boolean> {
  return once(server.listen(port, HOST), "listening").then(
    () => true,
    () => false,
  );
}

function announceChanges(game: ServedGame, response: ServerResponse): void {
  response.writeHead(200, { ...HEADERS, "Content-Type": "text/event-stream" });
  const announce = (): void => void response.write(`data: ${JSON.stringify([...game.files.keys()])}\n\n`);
  game.listeners.add(announce);
  response.on("close", () => game.listeners.delete(announce));
  announce();
}
