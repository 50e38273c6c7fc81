export { nextRandom } from "../devices/random";
export { interruptProgram } from "./calls";
export * from "./host-access";
export { runProgram } from "./run";
export { putCells } from "./things";
