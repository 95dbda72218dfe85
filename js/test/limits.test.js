// Hostile archives in WebAssembly, in a process whose modules may not grow past 256 MiB.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { root, work } from "./support.js";

const refusals = JSON.parse(execFileSync("python3", [join(root, "tests/e2e/hostile.py"), work], { encoding: "utf8" }));

// Prints the answer or the error of each query, and then the CPU seconds that they all took.
const asking = `
  import { readFileSync } from "node:fs";
  import { MemoryRangeSource, openPangenome } from "pngr";
  for (const { file, options } of JSON.parse(process.argv[1])) {
    const outcome = await openPangenome({ source: new MemoryRangeSource(readFileSync(file)), ...options })
      .then((archive) => new Response(archive.text({ region: "chr1:0-4", to: "gfa" })).text().finally(() => archive.close()))
      .catch(({ name, kind, message }) => ({ name, kind, message }));
    console.log(JSON.stringify(outcome));
  }
  console.log(process.cpuUsage().user / 1e6);`;

function outcomes(...queries) {
  const asked = queries.map(({ name, options }) => ({ file: join(work, `${name}.pngr`), options }));
  const words = ["--wasm-max-mem-pages=4096", "--input-type=module", "--eval", asking, JSON.stringify(asked)];
  const printed = execFileSync(process.execPath, words, {
    cwd: join(root, "js"),
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  const found = printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.ok(found.pop() < 20, "the refusals must be quick");
  return found;
}

test("hostile archives are refused with the reason", () => {
  const names = Object.keys(refusals);
  const found = outcomes(...names.map((name) => ({ name })), { name: "sound" });
  assert.match(found.pop(), /^S\t1\tACTG$/m);
  for (const [index, name] of names.entries()) {
    assert.ok(["limit", "corrupt"].includes(found[index].kind), name);
    assert.ok(found[index].message.includes(refusals[name]), `${name}: ${found[index].message}`);
  }
});

test("a lower limit holds for decoded bytes", () => {
  const found = outcomes(
    { name: "tile of 2 MiB", options: { maxChunkBytes: 1 << 20 } },
    { name: "page of 2 MiB", options: { maxPageBytes: 1 << 20 } },
  );
  for (const error of found) assert.match(`${error.name}: ${error.message}`, /^LimitError: .*the limit is 1048576/);
});

test("a tile within the limits that does not fit in memory is a LimitError", () => {
  const [error, next] = outcomes({ name: "run of 2^26 visits" }, { name: "sound" });
  assert.match(`${error.name}: ${error.message}`, /^LimitError: .*more memory/);
  assert.match(next, /^S\t1\tACTG$/m);
});
