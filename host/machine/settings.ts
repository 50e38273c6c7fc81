import type { Declarations } from "./program";
import { Refusal } from "./refusal";
import type { Value } from "./value";

const YES = /^(?:yes|y|true|on|1)$/i;
const NO = /^(?:no|n|false|off|0)$/i;
const NUMBER = /^-?\d{1,15}(?:\.\d+)?$/;

/** Turns typed settings into values of the kinds that the game's own defaults have. */
export function readSettings(
  { title, settings }: Declarations,
  typed: [name: string, text: string][],
): Record<string, Value> {
  const read = ([typedName, text]: [string, string]): [string, Value] => {
    const declared = settings.find(({ name }) => name === typedName.trim().toLowerCase());
    if (!declared) {
      const known = settings.length > 0 ? `It has: ${settings.map(({ name }) => name).join(", ")}.` : "It has none.";
      throw new Refusal(`${title} has no setting called “${typedName}”. ${known}`);
    }
    const { name, initial } = declared;
    if (typeof initial === "string") return [name, text];
    if (typeof initial === "number" && NUMBER.test(text.trim())) return [name, Number(text)];
    if (typeof initial === "boolean" && (YES.test(text.trim()) || NO.test(text.trim())))
      return [name, YES.test(text.trim())];
    throw new Refusal(
      `The setting “${name}” takes ${typeof initial === "number" ? "a number" : "yes or no"}, not “${text}”.`,
    );
  };
  return Object.fromEntries(typed.map(read));
}
