// Advancing the universe, for as long as the outside has patience.
import type { DeviceCard } from "../../card";
import { readGenerations } from "../../life/generations";
import { Refusal } from "../../refusal";
import type { Value } from "../../value";
import { attempt, type Life, lifeOperand, lifeStatement } from "./life-card";
import { goBackToStart } from "./universe";

/** How far a step gets depends on the computer, so one that falls short is logged: the generations done, and any trouble. */
function workTowardsGoal(life: Life): void {
  const { machine, universe, notes } = life;
  const start = universe.generation;
  const wanted = notes.goal - start;
  if (wanted <= 0n) return;
  machine.measure((logged) => {
    if (logged !== undefined) return replayStep(life, wanted, logged);
    const deadline = performance.now() + machine.power.outside.patience;
    const done = attempt(life, () => universe.step(wanted, deadline));
    if (done !== undefined) return done === wanted ? null : [String(done)];
    notes.goal = 0n;
    return [String(universe.generation - start), notes.trouble];
  });
}

function replayStep(life: Life, wanted: bigint, logged: Value | null): null {
  const { universe, notes } = life;
  const [done, trouble] = logged === null ? [wanted] : Array.isArray(logged) ? logged : [];
  if (!/^\d+$/.test(String(done))) throw new Refusal("This save does not belong to its program.");
  attempt(life, () => universe.step(BigInt(String(done))));
  if (typeof trouble === "string") [notes.trouble, notes.goal] = [trouble, 0n];
  return null;
}

/** `aim` gives the goal. If it fails, the universe stays where it is. */
function advancing(phrase: string, aim: (life: Life, count: bigint) => bigint): DeviceCard {
  return lifeStatement(phrase, ["shown"], (life, text) => {
    life.notes.goal = attempt(life, () => aim(life, readGenerations(text))) ?? 0n;
    workTowardsGoal(life);
  });
}

/** An earlier generation is reached by way of the starting pattern. */
function aimAt(life: Life, goal: bigint): bigint {
  if (goal >= life.universe.generation) return goal;
  const start = life.device.startingPattern();
  if (goal < start.generation) throw new Refusal(`This pattern starts at generation ${start.generation}.`);
  goBackToStart(life, start);
  return goal;
}

export const RUNNING_CARDS: DeviceCard[] = [
  ...["generations", "generation"].map((unit) =>
    advancing(`Advance the universe by [count] ${unit}`, ({ universe }, count) => universe.generation + count),
  ),
  advancing("Advance the universe to generation [goal]", aimAt),
  lifeStatement("Carry on advancing the universe", [], workTowardsGoal),
  lifeStatement("Stop advancing the universe", [], ({ notes }) => void (notes.goal = 0n)),
  lifeOperand("the universe has generations to go", [], ({ universe, notes }) => notes.goal > universe.generation),
];
