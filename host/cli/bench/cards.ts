// Card programs beside their twins in Python. Each twin keeps its variables local, which is Python's faster case.
import { execFileSync, spawnSync } from "node:child_process";
import type { Bench, Row, Side } from "../../bench/row";
import { compileOrRefuse } from "../../compiler/compile";
import { patternFormats } from "../../formats/life/formats";
import type { Firmware } from "../../machine/chip";
import { Machine } from "../../machine/machine";
import { Script } from "../../machine/script";

const TWINS = import.meta.glob<string>("./twins/*", { query: "?raw", import: "default", eager: true });
/** The system's own build comes first: it is the best optimised. */
const PYTHONS = ["/usr/bin/python3", "python3", "python"];
const TIMER = `
import time
start = time.perf_counter()
answer = main()
print(time.perf_counter() - start)
print(answer)`;

export function rows({ firmware }: Bench): Row[] {
  const python = findPython();
  if (!python) return [];
  return Object.entries(TWINS).flatMap(([path, text]) => {
    const name = /(\w+)\.cards$/.exec(path)?.[1];
    if (!name) return [];
    const setUp = (): { ours: Side; baseline: Side } => ({
      ours: cardsSide(firmware, text),
      baseline: pythonSide(python.command, TWINS[`./twins/${name}.py`]),
    });
    return { name: `cards/${name}`, baseline: python.version, setUp };
  });
}

function findPython(): { command: string; version: string } | undefined {
  for (const command of PYTHONS) {
    const version = spawnSync(command, ["--version"], { encoding: "utf8" }).stdout?.trim();
    if (version?.startsWith("Python 3")) return { command, version };
  }
  return undefined;
}

function cardsSide(firmware: Firmware, text: string): Side {
  const program = compileOrRefuse({ main: "twin.cards", files: { "twin.cards": text } });
  let printed = "";
  const script = new Script({ onEffect: (effect) => (printed = effect.kind === "print" ? effect.text : printed) });
  let machine: Machine;
  return {
    prepare: () => (machine = new Machine({ firmware, program, outside: script, seed: 1n, patternFormats })),
    run: () => void script.play(machine),
    answer: () => printed.trim(),
  };
}

function pythonSide(python: string, text: string): Side {
  let [seconds, answer] = ["", ""];
  return {
    run() {
      [seconds, answer] = execFileSync(python, ["-c", text + TIMER], { encoding: "utf8" }).split(/\r?\n/);
    },
    answer: () => answer,
    seconds: () => Number(seconds),
  };
}
