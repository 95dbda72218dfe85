import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/**
 * What a page downloads for the reader entry: each module that it imports, the WebAssembly among them, gzipped apart.
 * @param {string} dist
 */
export function gzippedReaderBytes(dist) {
  const sizes = readerModules(dist).map((name) => gzipSync(readFileSync(join(dist, name)), { level: 9 }).length);
  return sizes.reduce((sum, size) => sum + size);
}

/** @param {string} dist */
export function readerModules(dist) {
  const names = new Set(["reader.js"]);
  for (const name of names) {
    for (const [, imported] of readFileSync(join(dist, name), "utf8").matchAll(/(?:from|import) ?"\.\/([\w-]+\.js)"/g))
      names.add(imported);
  }
  return [...names];
}
