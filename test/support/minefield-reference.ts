/** Minesweeper's rules a square at a time, as the published game has them. Squares are row × width + column. */
export class ReferenceField {
  flags = new Set();
  open = new Set();

  constructor(width, height, mines) {
    Object.assign(this, { width, height, mines: new Set(mines) });
  }

  neighbours(square) {
    const [column, row] = [square % this.width, Math.floor(square / this.width)];
    const found = [];
    for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, this.height - 1); y++) {
      for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, this.width - 1); x++) {
        if (x !== column || y !== row) found.push(y * this.width + x);
      }
    }
    return found;
  }

  minesAround(square) {
    return this.neighbours(square).filter((other) => this.mines.has(other)).length;
  }

  setFlag(square, planted) {
    if (!planted) this.flags.delete(square);
    else if (!this.open.has(square)) this.flags.add(square);
  }

  uncover(start) {
    const waiting = [start];
    for (const square of waiting) {
      if (this.open.has(square) || this.flags.has(square)) continue;
      this.open.add(square);
      if (!this.mines.has(square) && this.minesAround(square) === 0) waiting.push(...this.neighbours(square));
    }
  }
}
