export { tilesLoadBlock } from "./load";
export { tileEdited, tileToEdit } from "./queue";
export { tilesStep } from "./step";
export { tilesClear, tilesPopulation } from "./store";
