// The instruction set. Both compilers read this file.
//
// An instruction is a 32-bit opcode word and then its operands, 32 bits each. Every variable, constant and
// intermediate result has a fixed 8-byte slot, and an operand is the address of one, so no instruction only loads.
// The opcode is in both of the first two bytes: a debugger puts Watch in the first and leaves the second.

export const enum Op {
  /** Ends a run. There is one, at HALT. */
  Halt,
  Watch,
  /** result, card number, inputs…: the host carries it out. */
  Device,
  // Laid out as Device. They handle the usual values and leave the rest to the host.
  WriteAsText,
  Uppercase,
  Trim,

  /** result, value */
  Move,
  // result, left, right
  Add,
  Subtract,
  Multiply,
  Divide,
  Quotient,
  Remainder,
  /** result, number */
  Absolute,

  // target
  Jump,
  /** A jump backwards, which spends budget. */
  Loop,
  // target, value
  JumpIfYes,
  JumpIfNo,
  // target, left, right
  JumpIfLess,
  JumpIfAtMost,
  JumpIfEqual,
  JumpIfDifferent,
  JumpIfIn,
  JumpIfNotIn,

  /** target, state, from, limit. A loop's state is two slots side by side. */
  StartCounting,
  /** target, variable, state */
  NextNumber,
  /** target, state, collection */
  StartWalking,
  /** target, variable, state */
  NextItem,

  // result, function, count, inputs…
  Call,
  CallValue,
  /** value */
  Return,
  /** target, state: Ctrl+C now goes to the target. */
  Guard,
  /** state */
  Unguard,

  // result, count, values…
  MakeList,
  MakePair,
  /** Its values are keys and items in turn: at most SMALL_RECORD distinct texts as keys. */
  MakeRecord,
  Join,
  /** value, count, results… */
  Unpack,

  /** result, key, collection */
  GetItem,
  /** value, key, collection */
  SetItem,
  /** result, collection */
  Count,
  /** result, value, collection */
  Position,
  /** result, collection, from, limit. Negative positions count from the end. */
  Slice,
  /** result, collection */
  Copy,
  /** result, record */
  Keys,
  /** value, list */
  Append,
  /** value, position, list */
  Insert,
  /** list */
  RemoveLast,
  /** position, list */
  RemoveAt,
  /** value, list or record */
  Remove,

  /** result */
  MakeThing,
  /** result, count */
  MakeCells,
  /** result, property number, thing */
  GetProperty,
  /** value, property number, thing */
  SetProperty,

  /** result */
  RandomFraction,
  /** result, lowest, highest */
  RandomWhole,
  /** result, collection */
  RandomItem,
}

/** Why a run stopped. */
export const enum Halted {
  /** Not a fault: the next run carries on. */
  BudgetSpent,
  DeviceCard,
  WatchedCard,
  Faulted,
}

/** What went wrong. The two culprit registers hold the slots that the host's message names. */
export const enum Fault {
  Unset,
  CannotAdd,
  NotNumbers,
  NotWhole,
  TooBig,
  DivideByZero,
  CannotOrder,
  TooTangled,
  NotCollection,
  CannotSearch,
  NotList,
  NotRecord,
  NotThing,
  NotFunction,
  WrongInputCount,
  OutOfRange,
  NoSuchKey,
  BadKey,
  NoSuchItem,
  NoSuchProperty,
  Empty,
  EmptyRange,
  CannotUnpack,
  TooDeep,
  OutOfMemory,
}
