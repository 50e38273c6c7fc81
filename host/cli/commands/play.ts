import { spawn } from "node:child_process";
import { type Command, InvalidArgumentError } from "commander";
import { findShipped } from "../game";
import { ServedGame } from "../served-game";
import { servePage } from "../server";

interface Options {
  port?: number;
  open: boolean;
}

export function define(russet: Command): void {
  russet
    .command("play")
    .description("Serve the page on this computer, and open it in the browser.")
    .argument("[game]", "a shipped game, or a file: a program, a pattern, levels, a board or passages")
    .option("--port <number>", "the port to serve on; 0 takes any free one", readPort)
    .option("--no-open", "only print the address")
    .action(play);
}

async function play(game: string | undefined, { port, open }: Options): Promise<void> {
  const isFile = game !== undefined && !findShipped(game);
  const query = game === undefined ? "" : isFile ? "?served" : `?game=${game}`;
  const address = (await servePage(port, query, isFile ? new ServedGame(game) : undefined)) + query;
  console.log(address);
  if (process.stderr.isTTY) console.error("Press Ctrl+C to stop.");
  if (open) openInBrowser(address);
}

function readPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function openInBrowser(address: string): void {
  const openers: Record<string, string[]> = { darwin: ["open"], win32: ["cmd", "/c", "start", ""] };
  const [command, ...before] = openers[process.platform] ?? ["xdg-open"];
  spawn(command, [...before, address], { stdio: "ignore", detached: true })
    .on("error", () => console.error("Open that address in your browser."))
    .unref();
}
