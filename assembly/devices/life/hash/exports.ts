export { hashDropStep } from "./advance";
export { hashPopulation } from "./census";
export { follow as hashFollow } from "./collector";
export { join as hashJoin, joinRows as hashJoinRows } from "./store";
export {
  hashBytesMade,
  hashMakeRoom,
  hashMakeRoomToLoad,
  hashReset,
  hashSetRoot,
  hashStep,
  hashWiden,
} from "./universe";
