// Kept apart from sources.ts, which brings every shipped game with it.
export const MAX_FILES = 1000;
/** Far above any game, and low enough to refuse at once. */
export const MAX_SOURCE_CHARACTERS = 20_000_000;
