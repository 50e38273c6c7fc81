// A game's dealings with the console around it: its declarations, files, stored values and result.
import { type DeviceCard, NOT_YET, operand, statement } from "../card";
import type { Machine } from "../machine";
import { Refusal } from "../refusal";
import { OUTCOMES } from "../registers";
import { type Value, pair } from "../value";

function setting({ program, power }: Machine, typed: string): Value {
  const declared = program.declarations.settings.find(({ name }) => name === typed.toLowerCase());
  if (!declared)
    throw new Refusal(
      `This game has no setting called “${typed}”. Declare it, like \`Setting: ${typed} (default: 1)\`.`,
    );
  return power.settings && Object.hasOwn(power.settings, declared.name)
    ? power.settings[declared.name]
    : declared.initial;
}

function reportResult(machine: Machine, word: string, score: number | null = null): void {
  const outcome = OUTCOMES.find((known) => known === word.toLowerCase());
  if (!outcome) throw new Refusal(`A result is “won”, “lost” or “quit”, not “${word}”.`);
  machine.result = { outcome, score };
}

function startAfresh(machine: Machine, carried: Value): typeof NOT_YET {
  machine.startAfresh(carried);
  return NOT_YET;
}

export const GAME_CARDS: DeviceCard[] = [
  operand("the game’s title", [], ({ program }) => program.declarations.title),
  operand("the game’s description", [], ({ program }) => program.declarations.about),
  operand("the game’s keys", [], ({ program }) => program.declarations.keys.map(({ key, does }) => pair(key, does))),
  operand("the game’s settings", [], ({ program }) => program.declarations.settings.map(({ name }) => name)),
  operand("the setting [name]", ["text"], setting),
  operand("the opened file", [], ({ power }) => power.file?.value ?? false),
  statement("Report the result [outcome]", ["text"], reportResult),
  statement("Report the result [outcome] with score [score]", ["text", "number"], reportResult),
  statement("Store [value] under the name [name]", ["value", "text"], (machine, value, name) =>
    machine.emit({ kind: "store", name, value }),
  ),
  operand(
    "the value stored under [name], or else [value]",
    ["text", "value"],
    (machine, name, usual) => machine.ask({ kind: "stored", name }) ?? usual,
  ),
  statement("Stop, saying [message]", ["shown"], (_, message) => {
    throw new Refusal(message);
  }),
  statement("Start afresh with [value]", ["value"], startAfresh),
  operand("the value carried over", [], ({ log }) => log.beginning.carried),
  statement("Copy [text] to the clipboard", ["shown"], (machine, text) => machine.emit({ kind: "copy", text })),
  operand("the text on the clipboard", [], (machine) => machine.ask({ kind: "clipboard" }) ?? ""),
  statement("Offer [text] as a download named [name]", ["shown", "text"], (machine, text, name) =>
    machine.emit({ kind: "download", name, bytes: new TextEncoder().encode(text) }),
  ),
  operand("the shipped games", [], (machine) => machine.ask({ kind: "games" }) ?? []),
  statement("Start the game [name]", ["text"], (machine, game) => machine.emit({ kind: "start", game })),
  operand(
    "the result of benchmark [row]",
    ["whole"],
    (machine, row) => machine.ask({ kind: "benchmark", row }) ?? false,
  ),
];
