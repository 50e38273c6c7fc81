import { type Command, InvalidArgumentError } from "commander";
import { existsSync, statSync } from "node:fs";
import { formatMessages } from "../../compiler/messages";
import { patternFormats } from "../../formats/life/formats";
import { openData } from "../../formats/cartridge";
import { decodeText, isSave } from "../../formats/open";
import { formatFault } from "../../machine/faults";
import { Machine } from "../../machine/machine";
import { Refusal } from "../../machine/refusal";
import { Script } from "../../machine/script";
import { readSettings } from "../../machine/settings";
import { splitLines } from "../../machine/text";
import { compileQuickly } from "../compiling";
import { checkWritable, readFile, writeFile } from "../files";
import { loadFirmware } from "../firmware";
import { findGame, loadData } from "../game";
import { Output } from "../output";
import { playThrough } from "../play-through";
import { harmless, printJson } from "../terminal";

interface Options {
  seed?: bigint;
  input?: string;
  keys?: string;
  frames?: number;
  load?: string;
  set?: [name: string, text: string][];
  save?: string;
  screenshot?: string;
  json?: boolean;
}

const INTERRUPTED = 130;
/** JSON is one string, and an engine's strings have a limit. */
const MAX_TRANSCRIPT_CHARACTERS = 100_000_000;

export function define(russet: Command): void {
  russet
    .command("run")
    .description("Run a game without a browser, and print what it prints.")
    .argument("<game>", "a program, a save, or the name of a shipped game")
    .option("--seed <number>", "the random seed (default: a fresh one)", (text) => BigInt(wholeNumber(text, /^-?\d+$/)))
    .option("--input <file>", "answers, one a line (default: standard input)")
    .option("--keys <text>", "press each character's key in turn")
    .option("--frames <number>", "stop after this many more frames", (text) => Number(wholeNumber(text, /^\d+$/)))
    .option("--load <file>", "start the game on a data file")
    .option("--set <name=value>", "a setting that the game declares; may be repeated", addSetting)
    .option("--save <file>", "write a save at the end; running the save plays it back and carries on", savePath)
    .option("--screenshot <file.png>", "write a picture of the last screen", pngPath)
    .option("--json", "print only the outcome, score, frames, transcript and screen")
    .action(run);
}

function wholeNumber(text: string, form: RegExp): string {
  if (!form.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return text;
}

function addSetting(text: string, earlier: [string, string][] = []): [string, string][] {
  const equals = text.indexOf("=");
  if (equals < 1) throw new InvalidArgumentError("Give a name and a value, like level=12.");
  return [...earlier, [text.slice(0, equals), text.slice(equals + 1)]];
}

function savePath(path: string): string {
  if (path === "") throw new InvalidArgumentError("Give a name, like game.save.");
  return path;
}

function pngPath(path: string): string {
  if (!/\.png$/i.test(path)) throw new InvalidArgumentError("Give a name that ends in .png.");
  return path;
}

/** A slip in the name must not overwrite the game, its data or its answers. */
function checkSaveTarget(path: string): void {
  checkWritable(path);
  if (!existsSync(path) || statSync(path).size === 0 || isSave(readFile(path))) return;
  throw new Refusal(`${path}: This file is not a save, so --save will not replace it. Choose another name.`);
}

async function run(name: string, options: Options, command: Command): Promise<void> {
  const game = await findGame(name);
  const { save } = game;
  if (save && (options.load !== undefined || options.set))
    command.error("A save has its own file and settings, so it takes neither --load nor --set.");
  if (options.save) checkSaveTarget(options.save);
  if (options.screenshot) checkWritable(options.screenshot);
  const { program, messages } = game.program ? { program: game.program, messages: [] } : compileQuickly(game.sources);
  if (!program) throw new Refusal(formatMessages(messages, game.sources));
  const warn = (): void => {
    if (messages.length > 0) console.error(harmless(formatMessages(messages, game.sources)));
  };
  const isScripted =
    options.input !== undefined || options.keys !== undefined || options.frames !== undefined || options.json;
  const isTerminal = Boolean(process.stdin.isTTY && !isScripted);
  if (isTerminal) warn();
  const output = new Output(isTerminal);
  let transcript = "";
  const print = (text: string): void => {
    if (!options.json) return output.print(text);
    transcript += text;
    if (transcript.length > MAX_TRANSCRIPT_CHARACTERS)
      throw new Refusal("The program has printed too much for --json. Run it without.");
  };

  const script = new Script({
    keys: options.keys,
    frames: options.frames,
    isLive: process.stdin.isTTY && options.input === undefined,
    consult: (question) => (question.kind === "file" ? (game.readBeside(question.name) ?? null) : null),
    onEffect(effect, replaying) {
      // A terminal has already shown what was typed on it.
      if (effect.kind === "print" && !(effect.echo && isTerminal && !replaying)) print(effect.text);
    },
  });
  if (options.input !== undefined) for (const line of linesOf(options.input)) script.addLine(line);
  script.linesEnded = options.input !== undefined || options.keys !== undefined;

  const { data, file } =
    options.load === undefined
      ? { data: save?.data ?? [], file: openData(save?.data ?? []) }
      : loadData(options.load, program.declarations);
  const machine = new Machine({
    firmware: loadFirmware(),
    program,
    outside: script,
    seed: options.seed ?? BigInt(Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)),
    settings: save?.settings ?? readSettings(program.declarations, options.set ?? []),
    file,
    arenaMebibytes: save?.arenaMebibytes,
    log: save?.log,
    patternFormats,
  });
  const stop = await playThrough(machine, script, output, isTerminal);
  if (stop.kind === "interrupted") process.exitCode = INTERRUPTED;
  if (stop.kind === "interrupted" || (stop.kind === "waiting" && stop.question.kind === "line")) print("\n");
  await output.flush();

  if (options.save) {
    const { saveOf, writeSave } = await import("../../formats/save");
    writeFile(options.save, writeSave({ ...saveOf(machine, data), boards: game.boards() }));
  }
  if (options.screenshot)
    writeFile(options.screenshot, (await import("../../formats/screenshot")).screenshotPng(machine.chip.bytes));
  if (options.json) printJson({ ...machine.result, frames: machine.frames, transcript, screen: machine.screen.text() });
  // A script hears of warnings only when they may explain a fault.
  if (stop.kind === "fault" && !isTerminal) warn();
  if (stop.kind === "fault") throw new Refusal(formatFault(stop.fault));
  if (stop.kind === "waiting" && stop.question.kind !== "line" && !isScripted) {
    console.error(`This game reads keys. Play it with \`russet play ${name}\`, or script it with --keys.`);
  }
}

function linesOf(path: string): string[] {
  const lines = splitLines(decodeText(readFile(path)));
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
