import { readFileSync } from "node:fs";
import loadWabt from "wabt";
import { describe, expect, test } from "vitest";
import { MODULE_CONSTANTS, SWITCHES } from "../../assembly/memory-map";
import { Chip } from "../../host/machine/chip";
import { firmware } from "../support/play";

const wabt = await loadWabt();

describe.each(["russet.wasm", "russet-threads.wasm"])("%s", (file) => {
  const bytes = new Uint8Array(readFileSync(new URL(`../../dist/kernels/${file}`, import.meta.url)));
  const text = wabt.readWasm(bytes, { threads: true }).toText({});
  const functions = text.split("\n  (func ");

  /** The text of an exported function and of all that it calls. */
  function reachedFrom(name) {
    const numbers = new Set([new RegExp(`\\(export "${name}" \\(func (\\d+)`).exec(text)[1]]);
    const bodyOf = (number) => functions.find((body) => body.startsWith(`(;${number};)`));
    for (const number of numbers) for (const [, callee] of bodyOf(number).matchAll(/call (\d+)/g)) numbers.add(callee);
    return [...numbers].map(bodyOf).join("");
  }

  test("never grows its memory", () => expect(text).not.toContain("memory.grow"));

  test("imports nothing but the memory", () => {
    expect(text.match(/\(import "\w+" "\w+" \(\w+/g)).toEqual(['(import "env" "memory" (memory']);
  });

  test("keeps no state in globals", () => expect(text).not.toMatch(/global\.set|\(mut /));

  test("keeps its constants in their place", () => {
    const starts = [...text.matchAll(/\(data .*?\(i32\.const (\d+)\)/g)].map((segment) => Number(segment[1]));
    expect(starts.filter((start) => start < MODULE_CONSTANTS || start >= SWITCHES)).toEqual([]);
  });

  test.each(["denseAdvance", "uncoverSquare", "findSymbol"])("%s uses SIMD", (name) =>
    expect(reachedFrom(name)).toContain("v128."),
  );
});

test("the host cannot grow the memory either", () => {
  expect(() => new Chip(firmware).memory.grow(1)).toThrow(RangeError);
});
