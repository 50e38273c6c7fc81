// Printing, asking and waiting.
import { type DeviceCard, NOT_YET, operand, published, statement } from "../card";
import type { Machine } from "../machine";
import { INTERRUPT } from "../outside";
import { Refusal } from "../refusal";
import { Register } from "../registers";

export const END_THE_PROGRAM = "End the program";
const FRAME_SECONDS = 1 / 60;

function askForLine(machine: Machine, prompt: string): string | typeof NOT_YET {
  const { registers } = machine;
  if (!registers[Register.Prompted]) {
    machine.print(prompt);
    registers[Register.Prompted] = 1;
    registers[Register.EarlierQuestion] = registers[Register.LatestQuestion];
    registers[Register.LatestQuestion] = machine.moment;
  }
  const answer = machine.ask({ kind: "line" });
  if (answer === NOT_YET) return NOT_YET;

  registers[Register.Prompted] = 0;
  const line = typeof answer === "string" ? answer : "";
  machine.screen.print(`${line}\n`);
  machine.emit({ kind: "print", text: `${line}\n`, echo: true });
  if (answer !== INTERRUPT) return line;
  machine.interrupt();
  return NOT_YET;
}

function wait(machine: Machine, seconds: number): void | typeof NOT_YET {
  if (seconds < 0) throw new Refusal(`I cannot wait ${seconds} seconds. Give a time of 0 or more.`);
  const answer = machine.interruptible ? machine.ask({ kind: "interrupt" }) : null;
  if (answer === null) return machine.endFrame(seconds);
  if (answer !== NOT_YET) machine.interrupt();
  return NOT_YET;
}

export const CONSOLE_CARDS: DeviceCard[] = [
  published(statement("Display [value]", ["shown"], (machine, text) => machine.print(`${text}\n`))),
  published(operand("the player’s answer after asking [prompt]", ["shown"], askForLine)),
  published(statement("Wait [time] seconds", ["number"], wait)),
  published(statement(END_THE_PROGRAM, [], (machine) => machine.end())),
  statement("Display [value] and stay on the line", ["shown"], (machine, text) => machine.print(text)),
  statement("Take back the last answer", [], ({ timeline }) => (timeline.takeBack() ? NOT_YET : undefined)),
  statement("Wait [time] second", ["number"], wait),
  statement("Wait for the next frame", [], (machine) => wait(machine, FRAME_SECONDS)),
  operand("the number of frames so far", [], (machine) => machine.frames),
  operand("the time in seconds", [], (machine) => machine.ask({ kind: "clock" }) ?? machine.registers[Register.Clock]),
];
