import { moveCells, toTree } from "../../machine/life/cells";
import { leafRow, nodePopulations } from "../../machine/life/measure-cells";
import { fileRowOffset, type Pattern, type Tree } from "../../machine/life/pattern";
import { ruleText } from "../../machine/life/rule-text";
import { LEAF_LEVEL } from "../../machine/life/tree-builder";
import { Ascii } from "../ascii";
import { commentLines } from "./draft";
import { Output } from "./output";

export function writeMacrocell(pattern: Pattern): Uint8Array {
  const tree = toTree(moveCells(pattern.cells, 0n, fileRowOffset(pattern.grid) - 1n));
  const output = new Output("Save a part of the pattern, or an earlier generation.");
  output.line("[M2] (russet)");
  output.line(`#R ${ruleText(pattern)}`);
  if (pattern.generation > 0n) output.line(`#G ${pattern.generation}`);
  for (const comment of commentLines(pattern, "#C ")) output.line(comment);

  const numbers = numberNodesInUse(tree);
  for (let node = 1; node < numbers.length; node++) {
    if (numbers[node] === 0) continue;
    if (tree.levels[node] === LEAF_LEVEL) writeLeaf(output, tree, node);
    else {
      output.number(tree.levels[node]);
      for (let at = 4 * node; at < 4 * node + 4; at++) {
        output.byte(Ascii.Space);
        output.number(numbers[tree.nodes[at]]);
      }
    }
    output.byte(Ascii.Newline);
  }
  return output.finish();
}

/** Numbers from 1 for the nodes under the root that hold a live cell, and 0 for the rest. */
function numberNodesInUse(tree: Tree): Uint32Array {
  const populations = nodePopulations(tree);
  const numbers = new Uint32Array(tree.levels.length).fill(1, -1);
  for (let node = numbers.length - 1; node > 0; node--) {
    if (numbers[node] === 0 || tree.levels[node] === LEAF_LEVEL) continue;
    for (let at = 4 * node; at < 4 * node + 4; at++) numbers[tree.nodes[at]] = 1;
  }
  let count = 0;
  return numbers.map((isUsed, node) => (isUsed && populations[node] > 0 ? ++count : 0));
}

function writeLeaf(output: Output, tree: Tree, leaf: number): void {
  let height = 8;
  while (leafRow(tree, leaf, height - 1) === 0) height--;
  for (let y = 0; y < height; y++) {
    for (let row = leafRow(tree, leaf, y); row !== 0; row >>= 1) output.byte(row & 1 ? Ascii.Star : Ascii.Dot);
    output.byte(Ascii.Dollar);
  }
}
