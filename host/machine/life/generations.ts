import { Refusal } from "../refusal";
import { MAX_STEP_BITS } from "./hash";

/** Reads a count of generations as people write one: 1000, 1,000,000 or 2^32. */
export function readGenerations(text: string): bigint {
  const [, base, exponent = "1"] = /^(\d+)(?:\^(\d+))?$/.exec(text.replace(/\s|_|,(?=\d{3}\b)/g, "")) ?? [];
  if (!base) throw new Refusal("Give a whole number such as 1000, or a power such as 2^32.");
  const isComputable = (BigInt(base).toString(2).length - 1) * Number(exponent) <= MAX_STEP_BITS;
  const generations = isComputable ? BigInt(base) ** BigInt(exponent) : undefined;
  if (generations === undefined || generations > 1n << BigInt(MAX_STEP_BITS)) {
    throw new Refusal(`The most is 2^${MAX_STEP_BITS}.`);
  }
  return generations;
}
