import { setFlagsFromString } from "node:v8";
import { type Compiled, charactersIn, compile } from "../compiler/compile";
import type { Sources } from "../machine/program";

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
