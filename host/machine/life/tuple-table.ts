/** Numbers distinct tuples of up to four 32-bit words, from 0, in the order in which they are first seen. */
export class TupleTable {
  count = 0;
  /** Four words for each tuple. Replaced as the table grows. */
  words = new Int32Array(4 * 32);
  /** A tuple's number plus one, or 0 for a free slot. At most half full. */
  private slots = new Int32Array(64);

  numberOf(a: number, b: number, c = 0, d = 0): number {
    const { slots, words } = this;
    const mask = slots.length - 1;
    let slot = hash(a, b, c, d) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const at = 4 * (slots[slot] - 1);
      if (words[at] === a && words[at + 1] === b && words[at + 2] === c && words[at + 3] === d) return at >> 2;
    }
    const at = 4 * this.count;
    words[at] = a;
    words[at + 1] = b;
    words[at + 2] = c;
    words[at + 3] = d;
    slots[slot] = ++this.count;
    if (4 * this.count === words.length) this.grow();
    return this.count - 1;
  }

  private grow(): void {
    const words = new Int32Array(2 * this.words.length);
    words.set(this.words);
    const slots = new Int32Array(2 * this.slots.length);
    const mask = slots.length - 1;
    for (let at = 0; at < 4 * this.count; at += 4) {
      let slot = hash(words[at], words[at + 1], words[at + 2], words[at + 3]) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (at >> 2) + 1;
    }
    this.words = words;
    this.slots = slots;
  }
}

function hash(a: number, b: number, c: number, d: number): number {
  return mix(mix(a, b), Math.imul(c, 0x27d4eb2f) ^ mix(d, c));
}

function mix(a: number, b: number): number {
  const sum = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca77);
  return sum ^ (sum >>> 15);
}
