import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { Refusal } from "../machine/refusal";
import { harmless } from "./terminal";

const FAILURE = 1;
const WRONG_USAGE = 2;

/** Each command's file exports `define`. Only the one that is asked for is loaded, which keeps start-up short. */
const COMMANDS = import.meta.glob<(russet: Command) => void>("./commands/*.ts", { import: "define" });

async function main(): Promise<void> {
  const russet = new Command("russet")
    .description("A retro computer: play it, load your own files into it, and time its Life.")
    .version(version)
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride();
  const asked = COMMANDS[`./commands/${process.argv[2]}.ts`];
  for (const load of asked ? [asked] : Object.values(COMMANDS)) (await load())(russet);
  await russet.parseAsync();
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  const cause = error instanceof Error ? error.message : String(error);
  console.error(harmless(error instanceof Refusal ? cause : `Russet could not go on: ${cause}`));
  return FAILURE;
}

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  process.exit(exitCodeFor(new Refusal(`The output could not be written: ${error.message}`)));
});

main().catch((error: unknown) => {
  process.exitCode = exitCodeFor(error);
});
