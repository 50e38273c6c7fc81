import { type Command, InvalidArgumentError } from "commander";
import { compile } from "../../compiler/compile";
import { drawMap } from "../../compiler/map/draw";
import { formatMessages } from "../../compiler/messages";
import { Refusal } from "../../machine/refusal";
import { writeFile } from "../files";
import { findGame } from "../game";
import { harmless } from "../terminal";

export function define(russet: Command): void {
  russet
    .command("map")
    .description("Draw an adventure's rooms, paths, objects and problems.")
    .argument("<adventure>", "a file, or the name of a shipped adventure")
    .option("--out <file.svg>", "where to write the map (default: standard output)", svgPath)
    .action(async (name: string, { out }: { out?: string }) => {
      const { sources } = await findGame(name);
      const { program, messages, world } = compile(sources);
      if (!program) throw new Refusal(formatMessages(messages, sources));
      if (!world) throw new Refusal(`${name}: this is a card program. Only an adventure has a map.`);
      if (messages.length > 0) console.error(harmless(formatMessages(messages, sources)));
      const svg = drawMap(world, program.declarations.title);
      if (out === undefined) process.stdout.write(svg);
      else writeFile(out, svg);
    });
}

/** A slip in the name must not overwrite the adventure itself. */
function svgPath(path: string): string {
  if (!/\.svg$/i.test(path)) throw new InvalidArgumentError("Give a name that ends in .svg.");
  return path;
}
