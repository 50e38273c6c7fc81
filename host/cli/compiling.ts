import { readFileSync } from "node:fs";
import { deserialize, serialize, setFlagsFromString } from "node:v8";
import { type Compiled, charactersIn, compile, compileOrRefuse } from "../compiler/compile";
import { SHIPPED_GAMES, type ShippedGame } from "../compiler/shipped";
import { shippedSources } from "../compiler/sources";
import type { Program, Sources } from "../machine/program";

/** Below this, the compiler has finished before V8 has optimised it. */
const LEAST_OPTIMISED_CHARACTERS = 200_000;

/** For a small game, keeps V8's optimiser off the compiler: it would take longer than the compiling does. */
export function compileQuickly(sources: Sources): Compiled {
  if (charactersIn(sources) >= LEAST_OPTIMISED_CHARACTERS) return compile(sources);
  setFlagsFromString("--no-opt");
  try {
    return compile(sources);
  } finally {
    setFlagsFromString("--opt");
  }
}

const programFile = ({ name }: ShippedGame): string => `programs/${name}`;

/** The files that the build puts in `dist/cli`, since compiling would be most of a shipped game's start-up. */
export function precompileShipped(): [name: string, bytes: Uint8Array][] {
  return SHIPPED_GAMES.map((game) => [programFile(game), serialize(compileOrRefuse(shippedSources(game.file)))]);
}

export function precompiled(game: ShippedGame): Program {
  return deserialize(readFileSync(new URL(`../../dist/cli/${programFile(game)}`, import.meta.url)));
}
