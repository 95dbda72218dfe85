import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/**
 * What a page downloads for the reader entry: each module that it imports, the WebAssembly among them, gzipped apart.
 * @param {string} dist
 */
export function gzippedReaderBytes(dist) {
  const names = new Set(["reader.js"]);
  let bytes = 0;
  for (const name of names) {
    const content = readFileSync(join(dist, name));
    bytes += gzipSync(content, { level: 9 }).length;
    for (const [, imported] of content.toString().matchAll(/from "\.\/([\w-]+\.js)"/g)) names.add(imported);
  }
  return bytes;
}
