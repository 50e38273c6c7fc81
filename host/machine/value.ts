/**
 * A card value outside the machine, as plain JSON: logs, saves and storage hold these.
 * A number is whole unless it has a fraction; `decimal` and `whole` carry what a bare number would lose.
 */
export type Value =
  | number
  | string
  | boolean
  | Value[]
  | { pair: Value[] }
  | { record: [Value, Value][] }
  | { decimal: string }
  | { whole: string };

export const pair = (...items: Value[]): Value => ({ pair: items });

export const record = (fields: Record<string, Value>): Value => ({ record: Object.entries(fields) });

export function whole(number: bigint): Value {
  return Number.isSafeInteger(Number(number)) ? Number(number) : { whole: String(number) };
}

/** Stays a decimal even if it has no fraction. */
export function decimal(number: number): Value {
  return Number.isInteger(number) ? { decimal: String(number) } : number;
}
