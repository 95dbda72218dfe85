// The reader in Node, against hosts that misbehave.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { HttpRangeSource, MemoryRangeSource, openPangenome, TracingRangeSource } from "pngr";
import { attempt, checkFaults, REGION } from "./faults.js";
import { encoded, example, host, seeded, work } from "./support.js";

const origin = await host("origin", work);
const other = await host("origin", work);
after(() => Promise.all([origin.stop(), other.stop()]));
const file = encoded(example);
const entry = import.meta.resolve("pngr");

test("hosts that misbehave", (t) =>
  checkFaults(t, origin, other, (url, options, region) => attempt({ entry, url, region, options })));

test("a cold query takes three rounds at the origin, and a repeated one none", async () => {
  await origin.log();
  const archive = await openPangenome(origin.url(file));
  const cold = await archive.haplotypes({ region: REGION, trace: true });
  const planned = [...archive.openTrace.requestRanges, ...cold.trace.requestRanges];
  assert.ok(archive.openTrace.dependencyRounds + cold.trace.dependencyRounds <= 3);
  const seen = (await origin.log()).requests.map(({ headers }) => headers.range);
  const asHeader = ({ offset, length }) => `bytes=${offset}-${offset + BigInt(length - 1)}`;
  assert.deepEqual(seen.sort(), planned.map(asHeader).sort());
  assert.deepEqual((await archive.haplotypes({ region: REGION })).rows, cold.rows);
  assert.deepEqual((await origin.log()).requests, []);
});

test("one request after another keeps to one connection", async (t) => {
  const unvisited = await host("origin", work);
  t.after(() => unvisited.stop());
  const source = new HttpRangeSource(unvisited.url(file));
  for (const offset of [0n, 100n, 200n]) await source.read(offset, 10);
  const { requests } = await unvisited.log();
  assert.deepEqual([requests.length, new Set(requests.map(({ connection }) => connection)).size], [3, 1]);
});

test("concurrent queries share a read, which lives until the last of them is aborted", async () => {
  const inner = new HttpRangeSource(origin.url(file));
  const signals = [];
  let gate = Promise.resolve();
  const source = new TracingRangeSource({
    async readUpTo(offset, length, options) {
      signals.push(options.signal);
      await gate;
      return inner.readUpTo(offset, length, options);
    },
  });
  const archive = await openPangenome({ source, payloadCacheBytes: 0, decodedTileCacheBytes: 0 });
  const alone = await archive.haplotypes({ region: REGION, trace: true });

  for (const survivors of [1, 0]) {
    const held = {};
    gate = new Promise((resolve) => Object.assign(held, { resolve }));
    signals.length = 0;
    const controllers = [new AbortController(), new AbortController()];
    const queries = controllers.map(({ signal }) => archive.haplotypes({ region: REGION, signal }));
    const settled = Promise.allSettled(queries);
    await new Promise(setImmediate);
    assert.equal(signals.length, 1);
    for (const controller of controllers.slice(survivors)) controller.abort();
    await assert.rejects(queries[1], { name: "AbortError" });
    await new Promise(setImmediate);
    assert.equal(signals[0].aborted, survivors === 0);
    held.resolve();
    assert.deepEqual((await settled)[0].value?.rows, survivors ? alone.rows : undefined);
  }
});

test("closing an archive ends a query that is stalled", async () => {
  const archive = await openPangenome({ source: origin.url(file, "stall:+1"), httpTimeoutMs: 3_600_000 });
  const refused = assert.rejects(archive.haplotypes({ region: REGION }), /closed/);
  await new Promise(setImmediate);
  await archive.close();
  await refused;
});

test("2,000 concurrent and aborted queries through faults are right, or fail clearly", async () => {
  const faults = "status=503:~40,cut:~40,hang-up:~40,flip-bit:~40";
  const small = encoded(example, "--window-size", 4096);
  const caches = { payloadCacheBytes: 0, decodedTileCacheBytes: 0 };
  const remote = await openPangenome({ source: origin.url(small, faults), ...caches });
  const local = await openPangenome(new MemoryRangeSource(readFileSync(small)));
  const random = seeded(1);
  const counts = { right: 0, aborted: 0, failed: 0 };
  async function runQueries() {
    for (let count = 0; count < 50; count++) {
      const start = random(300_000);
      const region = `chr1:${start}-${start + 1 + random(3000)}`;
      const signal = random(4) === 0 ? AbortSignal.timeout(random(3)) : undefined;
      const answer = await remote.haplotypes({ region, signal }).catch((error) => error);
      if (answer.rows) assert.deepEqual(answer.rows, (await local.haplotypes({ region })).rows);
      else if (answer !== signal?.reason) assert.match(answer.message, /checksum|tried 5 times/);
      counts[answer.rows ? "right" : answer === signal?.reason ? "aborted" : "failed"]++;
    }
  }
  await Promise.all(Array.from({ length: 40 }, runQueries));
  assert.ok(counts.right > 1200 && counts.aborted > 0, JSON.stringify(counts));
  assert.ok(remote.cacheStats().memoryBytes <= 16 << 20);
});

test("an HTTP source gives its size, exact reads and its identity", async () => {
  const size = await new HttpRangeSource(origin.url(file)).size();
  const hidden = new HttpRangeSource(origin.url(file, "no-content-range"));
  assert.equal(await hidden.size(), size);
  assert.equal(new TextDecoder().decode(await hidden.read(0n, 8)), "PNGRNG02");
  assert.match(hidden.strongIdentity(), /^"/);
  assert.deepEqual(hidden.requests.at(-1), { method: "GET", range: "bytes=0-7", status: 206 });
  await assert.rejects(hidden.read(size - 1n, 2), RangeError);
});
