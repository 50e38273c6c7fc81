import {
  BOARD_COLUMNS,
  BOARD_HEIGHT,
  BOARD_LINES,
  BOARD_PHASE,
  BOARD_PLANES,
  BOARD_STRIDE,
  BOARD_WIDTH,
} from "./layout";

/** The board's record, as layout.ts describes it. */
export class Board {
  @inline static get width(): u32 {
    return load<u32>(BOARD_WIDTH);
  }

  @inline static get height(): u32 {
    return load<u32>(BOARD_HEIGHT);
  }

  @inline static get columns(): u32 {
    return load<u32>(BOARD_COLUMNS);
  }

  @inline static get lines(): u32 {
    return load<u32>(BOARD_LINES);
  }

  @inline static get stride(): u32 {
    return load<u32>(BOARD_STRIDE);
  }

  /** @param ahead Generations after the one that the board holds. */
  @inline static phase(ahead: u32): u32 {
    return (load<u32>(BOARD_PHASE) + ahead) & 1;
  }

  /** The address of a line's column 0, in the plane for `ahead` generations on. */
  @inline static line(ahead: u32, line: u32): usize {
    return load<usize>(BOARD_PLANES + Board.phase(ahead) * 4) + line * Board.stride;
  }
}
