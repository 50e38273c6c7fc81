#!/usr/bin/env node
// Starts the command from the code that V8 compiled when it was built, which shortens every run. Node 20
// has no such cache of its own. Another version of V8 ignores this one, and compiles as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

/** These are slow to load, and wait until something of theirs is asked for. */
const RARELY_USED = /^\.\/lazy-|^node:(?:child_process|readline)$/;

const requireFromNode = createRequire(import.meta.filename);
const loaded = new Map<string, { exports: object; script: Script }>();
const cacheOf = (name: string): string => join(import.meta.dirname, `${name}.cache`);

function load(name: string): object {
  if (loaded.has(name)) return loaded.get(name)!.exports;
  const filename = join(import.meta.dirname, name);
  const source = `(function (exports, require, __filename, __dirname) {"use strict";${readFileSync(filename, "utf8")}\n})`;
  const cachedData = existsSync(cacheOf(name)) ? readFileSync(cacheOf(name)) : undefined;
  const chunk = { exports: {}, script: new Script(source, { filename, cachedData }) };
  loaded.set(name, chunk);
  chunk.script.runInThisContext()(chunk.exports, requireChunk, filename, import.meta.dirname);
  return chunk.exports;
}

function requireChunk(name: string): object {
  const open = (): object => (name.startsWith("./") ? load(name) : requireFromNode(name));
  return RARELY_USED.test(name) ? new Proxy({}, { get: (_, key) => Reflect.get(open(), key) }) : open();
}

// Written last, so that it holds every function that the run needed.
if (process.env.RUSSET_BUILDING) {
  process.on("exit", () =>
    loaded.forEach(({ script }, name) => writeFileSync(cacheOf(name), script.createCachedData())),
  );
}
load("./main.js");
