import { expect, test } from "vitest";
import { russet } from "../../support/command";

test("--json prints one object for each row that is picked", () => {
  const { status, stdout } = russet(["bench", "lookup/fresh/100-", "--json"]);
  expect(status).toBe(0);
  const [row, ...others] = JSON.parse(stdout);
  expect(others).toEqual([]);
  expect(Object.keys(row)).toEqual(["name", "seconds", "baseline", "baselineSeconds", "ratio"]);
  expect(row.ratio).toBeCloseTo(row.baselineSeconds / row.seconds);
});

test("prints a table otherwise", () => {
  expect(russet(["bench", "lookup/hashed/100-"]).stdout).toMatch(/^lookup\/hashed\/100-keys .* ms .*× +Map/m);
});

test("an unknown name is wrong usage, and the names are listed", () => {
  const { status, stdout, stderr } = russet(["bench", "lookup/", "lokup"]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/“lokup”.*lookup\/fresh\/100-keys/s);
});
