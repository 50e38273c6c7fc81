#!/usr/bin/env node
// Loads the command's bundles with the bytecode that the build kept for them, which saves a third of a short run.
// The engine ignores bytecode that another version of it made.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const loaded = new Map<string, { exports: unknown; script: Script }>();

function load(name: string): unknown {
  if (!name.startsWith(".")) return require(name);
  const filename = join(__dirname, name);
  const known = loaded.get(filename);
  if (known) return known.exports;
  const source = readFileSync(filename, "utf8");
  const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
  const wrapped = `(function (module, exports, require, __filename, __dirname) { "use strict"; ${source}\n})`;
  const bundle = { exports: {}, script: new Script(wrapped, { filename, cachedData }) };
  loaded.set(filename, bundle);
  bundle.script.runInThisContext()(bundle, bundle.exports, load, filename, __dirname);
  return bundle.exports;
}

if (process.env.RUSSET_KEEP_BYTECODE) {
  process.on("exit", () => {
    for (const [filename, { script }] of loaded) writeFileSync(`${filename}.cache`, script.createCachedData());
  });
}

load("./main.js");
