// How values, heap objects and registers lie in memory. Both compilers read this file.
import { CONSTANTS, REGISTERS } from "../memory-map";

export const SLOT = 8;
export const WORD = 4;

/**
 * A value is 64 bits. An even one is a whole number, doubled. An odd one has a tag in its low word and, from Function
 * on, an address in its high word.
 */
export const enum Tag {
  Unset = 1,
  No = 3,
  Yes = 5,
  /** What a function gives when it returns no result. */
  Nothing = 7,
  Function = 9,
  Decimal = 11,
  Text = 13,
  List = 15,
  Pair = 17,
  Record = 19,
  /** A cell, a piece, the player or any other thing with properties. */
  Thing = 21,
  // Not values: the slot before a function's frame has one of these, and the frame's size in its high word.
  Running = 23,
  Idle = 25,
}

/** An object starts with one word: its size, a multiple of 8, plus one of these. */
export const enum Shape {
  /** A decimal, a text's UTF-8 or a record's index, at CONTENTS. */
  Bytes,
  /** LENGTH values at CONTENTS. A pair is just this. */
  Values,
  /** A text, list or thing: BODY points to its Bytes or Values, which can be swapped for bigger ones. */
  Handle,
  /** A handle on keys and items in turn, which also has an INDEX. */
  Record,
  /** The collector has moved it, and the rest of the word is the new address. */
  Moved,
}
export const SHAPE_MASK = 7;

/** In Values, how many; in a text's Bytes, how many are taken by the longest text that shares them. */
export const LENGTH = 4;
export const CONTENTS = 8;

export const HANDLE_SIZE = 16;
export const BODY = 4;
export const TEXT_BYTES = 8;
export const TEXT_CHARACTERS = 12;
/** A thing's serial number: unlike its address, it never changes. */
export const SERIAL = 8;
/** A record's symbol table, or 0 while it has at most SMALL_RECORD keys. */
export const INDEX = 8;
/** How many of a record's keys have been removed and left as Unset. */
export const REMOVED = 12;
export const SMALL_RECORD = 8;

/** The first properties are those that every new cell has, as no. */
export const CELL_PROPERTIES = 4;

/** The constants open with a ready-made text for each ASCII character, so taking a text apart allocates nothing. */
export const CHARACTER_TEXTS = CONSTANTS;
export const CHARACTER_TEXT_SIZE = 32;

// A function is described by these words among the constants. Its frame has an even number of slots: its inputs, its
// other names up to FUNCTION_NAMES_END, and then what its expressions need for a moment.
export const FUNCTION_ENTRY = 0;
export const FUNCTION_FRAME = 4;
export const FUNCTION_FRAME_SIZE = 8;
export const FUNCTION_INPUTS = 12;
export const FUNCTION_NAMES_END = 16;
export const FUNCTION_SIZE = 24;

// Each call leaves a link on the stack, above any frame that it put there. All four words are even, so that the
// collector takes them for whole numbers.
export const LINK_CALL = 0;
export const LINK_SAVED_SIZE = 4;
export const LINK_FRAME = 8;
export const LINK_NEXT = 12;
export const LINK_SIZE = 16;

/** Holds Op.Halt. An instruction stops the processor by naming this as the next one. */
export const HALT = REGISTERS;
export const HALT_REASON = REGISTERS + 4;
export const PROGRAM_COUNTER = REGISTERS + 8;
/** 1 if the instruction at the program counter is already past its Watch. */
export const BEGUN = REGISTERS + 12;
export const STACK_TOP = REGISTERS + 16;
export const VARIABLES_END = REGISTERS + 20;
export const HEAP_START = REGISTERS + 24;
export const HEAP_TOP = REGISTERS + 28;
/** The next collection comes when the top would pass this. */
export const HEAP_LIMIT = REGISTERS + 32;
/** Where Ctrl+C goes, or 0; and the top of the stack there. */
export const GUARD_TARGET = REGISTERS + 36;
export const GUARD_STACK_TOP = REGISTERS + 40;
export const FAULT = REGISTERS + 44;
export const FIRST_CULPRIT = REGISTERS + 48;
export const SECOND_CULPRIT = REGISTERS + 52;
export const LAST_SERIAL = REGISTERS + 56;
/** Items handled in bulk since the last stop for that reason. */
export const TOIL = REGISTERS + 60;
/** The last character looked up in a text that is not all ASCII: its text, position and byte offset. */
export const BOOKMARK_TEXT = REGISTERS + 64;
export const BOOKMARK_POSITION = REGISTERS + 68;
export const BOOKMARK_OFFSET = REGISTERS + 72;
/** The position at which a key was last found in a large record. It is only a hint. */
export const RECENT_KEY = REGISTERS + 76;
/** 64 bits. */
export const RANDOM_STATE = REGISTERS + 80;
/** A double: all the budget spent since power-on. */
export const TICKS = REGISTERS + 88;
/** The host keeps its part of the machine's state from here on. */
export const HOST_REGISTERS = REGISTERS + 96;
