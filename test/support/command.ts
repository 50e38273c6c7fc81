import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const RUSSET = join(import.meta.dirname, "../../dist/cli/russet.js");

/** Runs the built command. */
export function russet(args, options = {}) {
  return spawnSync(process.execPath, [RUSSET, ...args], {
    encoding: "utf8",
    input: "",
    maxBuffer: 2 ** 28,
    ...options,
  });
}

/** A folder holding these files, removed when the test ends. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "russet-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
