export {
  hasFlag,
  hasMine,
  isCovered,
  layMine,
  makeMinefield,
  minefieldStateBytes,
  minesAround,
  setFlag,
} from "./field";
export { minefieldBytes, uncoverSquare } from "./flood-fill";
export { scatterMines } from "./scatter";
