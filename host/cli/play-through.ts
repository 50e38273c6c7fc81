import { once } from "node:events";
import { type Interface, createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Machine, Stop } from "../machine/machine";
import type { Script } from "../machine/script";
import type { Output } from "./output";

/** How long a busy program may keep what it has printed, or a Ctrl+C, waiting. */
const TURN_MILLISECONDS = 50;
const LONGEST_SLEEP_SECONDS = 86_400;

/**
 * Plays a script to its end, feeding it standard input until it says that its lines have ended.
 * A Ctrl+C that the game does not take ends the play but not the process, so that a save can still be written.
 */
export async function playThrough(
  machine: Machine,
  script: Script,
  output: Output,
  isTerminal: boolean,
): Promise<Stop | { kind: "interrupted" }> {
  const quitting = new AbortController();
  let input: Interface | undefined;
  const listen = (): Interface =>
    createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity })
      .on("line", (line) => {
        script.addLine(line.replace(/^\uFEFF/, ""));
        input!.emit("heard");
      })
      .on("close", () => {
        script.linesEnded = true;
        input!.emit("heard");
      });
  const onInterrupt = (): void => {
    if (!machine.interruptible || script.isInterrupted) quitting.abort();
    else script.isInterrupted = true;
    input?.emit("heard");
  };
  if (isTerminal) process.on("SIGINT", onInterrupt);

  try {
    while (!quitting.signal.aborted) {
      const deadline = performance.now() + TURN_MILLISECONDS;
      const stop = script.play(
        machine,
        (last) => (isTerminal && last.kind === "frame") || output.isFull || performance.now() > deadline,
      );
      await output.flush();
      if (quitting.signal.aborted) break;
      if (
        stop.kind === "waiting" &&
        !script.linesEnded &&
        (stop.question.kind === "line" || stop.question.kind === "interrupt")
      ) {
        await once((input ??= listen()), "heard");
      } else if (script.hasFramesLeft(machine) && (stop.kind === "frame" || stop.kind === "budget")) {
        const seconds = stop.kind === "frame" && !machine.replaying ? Math.min(stop.seconds, LONGEST_SLEEP_SECONDS) : 0;
        if (isTerminal) await sleep(1000 * seconds, undefined, { signal: quitting.signal }).catch(() => {});
      } else {
        return stop;
      }
    }
    return { kind: "interrupted" };
  } finally {
    input?.close();
    process.off("SIGINT", onInterrupt);
  }
}
