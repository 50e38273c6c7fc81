export { denseJoinEdges, denseJoinEnds } from "./edges";
export { densePopulation, denseReadRows, denseWriteRow } from "./rows";
export { denseAdvance, denseStepBand } from "./step";
