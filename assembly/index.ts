export * from "./processor/exports";
export * from "./devices/life/dense/exports";
export * from "./devices/life/tiles/exports";
export * from "./devices/life/hash/exports";
export * from "./devices/minefield/exports";
export * from "./devices/symbols/exports";
