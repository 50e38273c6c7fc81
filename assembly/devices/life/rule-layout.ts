// Where the rules being run are kept. Both compilers read this file, so it holds plain constants only.
import { ARENA } from "../../memory-map";

/** A byte: 1 if both phases are B3/S23, which has a circuit of its own. */
export const RULE_IS_CONWAY = ARENA + 0x1000;
/** A table of masks for each of the two phases. A mask is a vector of all ones or all zeros. */
export const RULE_MASKS = RULE_IS_CONWAY + 0x100;
export const RULE_MASKS_BYTES = 0x200;
/**
 * Masks 0 to 15 are the coefficients of a polynomial over XOR and AND. Bits 0 to 2 of a mask's number stand for those
 * bits of the count of nine cells, and bit 3 for the centre. Two more masks, from here, correct counts of 8 and 9.
 */
export const EIGHTS_MASK = 16;
