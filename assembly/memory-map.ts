// Where everything lives in the one memory. Both compilers read this file, so it holds plain constants only.

export const MEBIBYTE = 0x100000;

// The first 128 bytes must stay zero: HashLife reads them as empty space.

// The display sits at the Apple II's own addresses. The optimiser assumes that nothing lives below 0x400.
export const TEXT_PAGE = 0x400;
/** In 80 columns, the even columns. */
export const AUX_TEXT_PAGE = 0x800;
/** A colour for each byte of the two text pages, laid out as they are. */
export const COLOUR_PAGE = 0xc00;
/** The character set of each byte of the two text pages: 0 for the Apple II's own codes, others for tiles. */
export const SET_PAGE = 0x1400;
/** Holds two rows while the screen scrolls. */
export const SCROLL_SPARE = 0x1c00;
export const HIRES_PAGE = 0x2000;
/** The module's own constant tables; `memoryBase` in asconfig.json. */
export const MODULE_CONSTANTS = 0x4000;
/** The soft switches and the other small state of the screen, such as its cursor. */
export const SWITCHES = 0xc000;
/** The renderer needs nothing past here. */
export const DISPLAY_END = 0xc100;

/** The processor's registers, the random state and the frame count. */
export const REGISTERS = 0xd000;
/** Working room for one instruction. Nothing stays here. */
export const SCRATCH = 0xd100;
export const STACK = 0x10000;
/** Every named value of the program, and the unnamed ones that its expressions need. */
export const VARIABLES = 8 * MEBIBYTE;
export const CODE = 12 * MEBIBYTE;
/** The numbers, texts and pairs that the program spells out. */
export const CONSTANTS = 24 * MEBIBYTE;
/** Two halves: the collector copies what is alive from one to the other. */
export const HEAP = 48 * MEBIBYTE;
export const HEAP_HALF = 104 * MEBIBYTE;

/** From here to the end of memory belongs to one big device: a Life universe or a minefield. */
export const ARENA = HEAP + 2 * HEAP_HALF;
/** The word at ARENA says which device holds it; zero means neither. */
export const HELD_BY_LIFE = 1;
export const HELD_BY_MINEFIELD = 2;
/** Life keeps its rule, grid and generation in the arena's first bytes. Whichever engine is running has the rest. */
export const ENGINE_MEMORY = ARENA + 0x10000;
