import { RULE_IS_CONWAY, RULE_MASKS, RULE_MASKS_BYTES } from "../../../assembly/devices/life/rule-layout";
import type { Chip } from "../chip";
import type { RuleCycle } from "./engine";
import type { Rule } from "./pattern";

export const CONWAY: Rule = { birth: 1 << 3, survival: (1 << 2) | (1 << 3) };

const ALL_COUNTS = 0x1ff;
const MASK_BYTES = 16;

export function sameRule(a: Rule, b: Rule): boolean {
  return a.birth === b.birth && a.survival === b.survival;
}

/**
 * The rules to apply in turn from `generation` on. B0 would light the whole plane, so, like Golly, we hold such a
 * generation inverted: every one if the rule also has S8 and the plane stays lit, otherwise the odd ones.
 */
export function ruleCycle(rule: Rule, generation = 0n): RuleCycle {
  if (!(rule.birth & 1)) return [rule, rule];
  if (rule.survival & (1 << 8)) {
    const inverse = invertResult(invertInput(rule));
    return [inverse, inverse];
  }
  const [even, odd] = [invertResult(rule), invertInput(rule)];
  return generation % 2n === 0n ? [even, odd] : [odd, even];
}

function invertResult({ birth, survival }: Rule): Rule {
  return { birth: birth ^ ALL_COUNTS, survival: survival ^ ALL_COUNTS };
}

function invertInput({ birth, survival }: Rule): Rule {
  return { birth: countDeadInstead(survival), survival: countDeadInstead(birth) };
}

function countDeadInstead(counts: number): number {
  let mirrored = 0;
  for (let count = 0; count <= 8; count++) mirrored |= ((counts >> count) & 1) << (8 - count);
  return mirrored;
}

/** Puts the cycle where the kernels' rule logic reads it: its first rule is phase 0. */
export function installRules(chip: Chip, rules: RuleCycle): void {
  chip.bytes[RULE_IS_CONWAY] = Number(rules.every((rule) => sameRule(rule, CONWAY)));
  rules.forEach((rule, phase) => {
    coefficients(rule).forEach((coefficient, index) => {
      const mask = RULE_MASKS + phase * RULE_MASKS_BYTES + index * MASK_BYTES;
      chip.bytes.fill(coefficient * 0xff, mask, mask + MASK_BYTES);
    });
  });
}

/** The rule in the form that rule-layout.ts describes. */
function coefficients({ birth, survival }: Rule): number[] {
  const dead = (count: number): number => (birth >> count) & 1;
  const alive = (count: number): number => (survival >> (count - 1)) & 1;
  const deadCorrection = dead(0) ^ dead(8);
  const aliveCorrection = alive(1) ^ alive(9);
  const table = Array.from({ length: 16 }, (_, index) => (index < 8 ? dead(index) : alive(index - 8)));
  // A live centre never has a count of 0, which leaves that entry free to serve its count of 8.
  table[8] = alive(8) ^ aliveCorrection;
  // The Möbius transform turns a truth table into its polynomial.
  for (const variable of [1, 2, 4, 8]) {
    for (let index = 0; index < 16; index++) if (index & variable) table[index] ^= table[index ^ variable];
  }
  return [...table, deadCorrection, deadCorrection ^ aliveCorrection];
}
