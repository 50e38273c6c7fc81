// The rule logic of every engine, on 128 cells at once. A cell is one bit, at the same place in every argument.
//
// First add each row's three cells (left, middle, right) into two bits, `ones` and `twos`. Three such sums and the
// centre cell then give the next state. Each sum serves three rows of results, so keep it rather than add it again.
import { EIGHTS_MASK, RULE_IS_CONWAY, RULE_MASKS, RULE_MASKS_BYTES } from "./rule-layout";

export class Rule {
  /** Ask once, outside the hot loop, and call a copy of the loop in which `conway` is a constant. */
  @inline static isConway(): bool {
    return load<bool>(RULE_IS_CONWAY);
  }

  /** @param phase 0 for the first rule of the cycle, 1 for the second. */
  @inline static masks(phase: u32): usize {
    return RULE_MASKS + phase * RULE_MASKS_BYTES;
  }

  @inline static ones(left: v128, middle: v128, right: v128): v128 {
    return v128.xor(v128.xor(left, middle), right);
  }

  @inline static twos(left: v128, middle: v128, right: v128): v128 {
    return v128.or(v128.and(left, middle), v128.and(v128.xor(left, middle), right));
  }

  /**
   * The next state of `centre`, whose own row is A or B. Two neighbouring rows of results should both pass their two
   * rows as A and B, in the same order: the compiler then adds that pair once.
   * @param conway A constant, so that only one circuit is compiled in. Conway's ignores `masks`.
   */
  @inline static next(
    conway: bool,
    masks: usize,
    centre: v128,
    onesA: v128,
    twosA: v128,
    onesB: v128,
    twosB: v128,
    onesC: v128,
    twosC: v128,
  ): v128 {
    if (conway) return Rule.nextConway(centre, onesA, twosA, onesB, twosB, onesC, twosC);

    // The nine cells add up to ones + 2 * (carry + twos) + 4 * fours.
    const ones = Rule.ones(onesA, onesB, onesC);
    const carry = Rule.twos(onesA, onesB, onesC);
    const twos = Rule.ones(twosA, twosB, twosC);
    const fours = Rule.twos(twosA, twosB, twosC);
    const bit1 = v128.xor(twos, carry);
    const bit2 = v128.xor(fours, v128.and(twos, carry));
    const bit3 = v128.and(fours, v128.and(twos, carry));
    const ifDead = Rule.cubic(masks, ones, bit1, bit2);
    const ifAlive = Rule.cubic(masks + 8 * 16, ones, bit1, bit2);
    const belowEight = Rule.term(ifDead, centre, ifAlive);
    const correction = Rule.term(v128.load(masks, EIGHTS_MASK * 16), centre, v128.load(masks, EIGHTS_MASK * 16 + 16));
    return Rule.term(belowEight, bit3, correction);
  }

  /**
   * Fourteen gates, four of them shared by the pair, where adding up the cells takes eighteen. It was found by search,
   * so its steps mean little alone; a test holds it to all 512 neighbourhoods.
   */
  @inline private static nextConway(
    centre: v128,
    onesA: v128,
    twosA: v128,
    onesB: v128,
    twosB: v128,
    onesC: v128,
    twosC: v128,
  ): v128 {
    const pairOnes = v128.xor(onesA, onesB);
    const pairTwos = v128.xor(twosA, twosB);
    const oddOrAlive = v128.or(v128.xor(pairOnes, onesC), centre);
    const mixedOnes = v128.or(pairOnes, v128.xor(onesA, onesC));
    const oddTwos = v128.xor(pairTwos, twosC);
    const inRange = v128.xor(v128.or(oddTwos, v128.xor(pairTwos, onesB)), v128.and(twosA, twosB));
    return v128.and(v128.andnot(oddOrAlive, v128.xor(oddTwos, mixedOnes)), inRange);
  }

  @inline private static term(sum: v128, variable: v128, coefficient: v128): v128 {
    return v128.xor(sum, v128.and(variable, coefficient));
  }

  /** The polynomial in three variables whose eight coefficients are at `masks`. */
  @inline private static cubic(masks: usize, x: v128, y: v128, z: v128): v128 {
    const plain = Rule.term(v128.load(masks, 0), x, v128.load(masks, 16));
    const timesY = Rule.term(v128.load(masks, 32), x, v128.load(masks, 48));
    const withoutZ = Rule.term(plain, y, timesY);
    const timesZ = Rule.term(v128.load(masks, 64), x, v128.load(masks, 80));
    const timesYZ = Rule.term(v128.load(masks, 96), x, v128.load(masks, 112));
    return Rule.term(withoutZ, z, Rule.term(timesZ, y, timesYZ));
  }
}
