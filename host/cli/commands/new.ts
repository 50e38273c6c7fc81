import { Argument, type Command, InvalidArgumentError } from "commander";
import { lstatSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { TEMPLATE_KINDS, type TemplateKind, newGame } from "../../compiler/templates";
import { Refusal } from "../../machine/refusal";
import { naming } from "../files";
import { harmless } from "../terminal";

export function define(russet: Command): void {
  russet
    .command("new")
    .description("Write a small working game to start from. Never overwrites a file.")
    .addArgument(new Argument("<kind>", "the language to write it in").choices(TEMPLATE_KINDS))
    .argument("<name>", "its title, and the name of its file", fileName)
    .action((kind: TemplateKind, name: string) => {
      const path = name.toLowerCase().endsWith(`.${kind}`) ? name : `${name}.${kind}`;
      const title = basename(path).slice(0, -`.${kind}`.length);
      naming(path, () => {
        if (lstatSync(path, { throwIfNoEntry: false })) throw new Refusal("This already exists. Choose another name.");
        writeFileSync(path, newGame(kind, title), { flag: "wx" });
      });
      console.log(harmless(`Wrote ${path}. Play it with: russet play ${/^[\w./-]+$/.test(path) ? path : `"${path}"`}`));
    });
}

function fileName(name: string): string {
  if (/(?:^|[\\/])\s*$/.test(name)) throw new InvalidArgumentError("Give a name, like castle.");
  return name;
}
