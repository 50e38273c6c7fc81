import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { compileOrRefuse } from "../../compiler/compile";
import { exportedPage } from "../../formats/exported-page";
import { kitFor } from "../../formats/kits";
import { extensionOf } from "../../formats/text";
import { writeFile } from "../files";
import { findGame, loadData } from "../game";
import { SITE } from "../site";

interface Options {
  out: string;
  load?: string;
}

export function define(russet: Command): void {
  russet
    .command("export")
    .description("Write a game as one web page that plays with no network.")
    .argument("<game>", "a program, or the name of a shipped game")
    .requiredOption("--out <file.html>", "the page to write")
    .option("--load <file>", "start the game on a data file")
    .action(exportGame);
}

async function exportGame(name: string, { out, load }: Options, command: Command): Promise<void> {
  // This also keeps a slip from overwriting the game's own text.
  if (!/^html?$/.test(extensionOf(out))) command.error("A browser needs the name after --out to end in .html.");
  const { sources, save, boards, program = compileOrRefuse(sources) } = await findGame(name);
  const { declarations } = program;
  const data = load === undefined ? (save?.data ?? []) : loadData(load, declarations).data;
  const cartridge = { sources, settings: save?.settings ?? {}, data, boards: boards() };
  const kit = readFileSync(join(SITE, kitFor(program)), "utf8");
  writeFile(out, exportedPage(kit, declarations.title, cartridge));
}
