import { once } from "node:events";
import { type Interface, createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Machine, Stop } from "../machine/machine";
import type { Script } from "../machine/script";
import type { Output } from "./output";

const INTERRUPTED = 130;
/** How long a busy program may keep what it has printed, or a Ctrl+C, waiting. */
const TURN_MILLISECONDS = 50;
const LONGEST_SLEEP_SECONDS = 86_400;

/** Plays a script to its end, feeding it standard input until it says that its lines have ended. */
export async function playThrough(
  machine: Machine,
  script: Script,
  output: Output,
  isTerminal: boolean,
): Promise<Stop> {
  let input: Interface | undefined;
  const listen = (): Interface =>
    createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity })
      .on("line", (line) => {
        script.addLine(line);
        input!.emit("heard");
      })
      .on("close", () => {
        script.linesEnded = true;
        input!.emit("heard");
      });
  const onInterrupt = (): void => {
    if (!machine.interruptible || script.isInterrupted) process.exit(INTERRUPTED);
    script.isInterrupted = true;
    input?.emit("heard");
  };
  if (isTerminal) process.on("SIGINT", onInterrupt);

  try {
    for (;;) {
      const deadline = performance.now() + TURN_MILLISECONDS;
      const stop = script.play(
        machine,
        (last) => (isTerminal && last.kind === "frame") || output.isFull || performance.now() > deadline,
      );
      await output.flush();
      if (
        stop.kind === "waiting" &&
        !script.linesEnded &&
        (stop.question.kind === "line" || stop.question.kind === "interrupt")
      ) {
        await once((input ??= listen()), "heard");
      } else if (script.hasFramesLeft(machine) && (stop.kind === "frame" || stop.kind === "budget")) {
        const seconds = stop.kind === "frame" && !machine.replaying ? Math.min(stop.seconds, LONGEST_SLEEP_SECONDS) : 0;
        if (isTerminal) await sleep(1000 * seconds);
      } else {
        return stop;
      }
    }
  } finally {
    input?.close();
    process.off("SIGINT", onInterrupt);
  }
}
