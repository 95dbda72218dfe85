// What a reader must do on each misbehaving host. Node and Chromium both run `attempt`, which may use only its
// arguments, since it is sent to the browser as text.
import assert from "node:assert/strict";
import { data, encoded, example, pngr } from "./support.js";

export const REGION = "chr1:300,000-305,000";

/** Gives the region's BED, or the error's name and message. */
export async function attempt({ entry, url, region, options }) {
  const { openPangenome } = await import(entry);
  try {
    const archive = await openPangenome({ source: url, ...options });
    let text = "";
    for await (const chunk of archive.text({ region, to: "bed" }).pipeThrough(new TextDecoderStream())) text += chunk;
    await archive.close();
    return text;
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

const PASSING = [
  "no-head,no-preflight",
  "weak-etag",
  "hide-headers",
  "hide-headers,chunked",
  "no-etag,no-content-range,no-accept-ranges",
  "repeat-accept-ranges",
  "redirect",
  "status=503:2",
  "status=429:1,retry-after=0",
  "hang-up:1",
  "most=3000",
  "cut:2",
  "cut:1,hide-headers,chunked",
  "stall:1",
  "stall-body:1",
];

const LASTING = {
  "ignore-range": /^HttpRangeResponseError: .*ignores Range/,
  "ignore-range,chunked": /^HttpRangeResponseError: .*ignores Range/,
  "wrong-range": /^HttpRangeResponseError: .*was asked for/,
  gzip: /^HttpRangeResponseError: .*compresses/,
  "status=404": /^HttpRangeResponseError: .*no such file/,
  "status=503": /^HttpRangeResponseError: .*status 503 \(tried 2 times\)/,
  stall: /^HttpRangeResponseError: .*timed out/,
  "other-etag:+1": /^RemoteObjectChangedError: .*the archive changed/,
  "flip-bit:+1,hide-headers": /^CorruptArchiveError: .*checksum/,
};

/** `attemptThere(url, options, region)` is `attempt` on some platform. Both origins serve the tests' folder. */
export async function checkFaults(t, origin, other, attemptThere) {
  const run = (url, options, region = REGION) => attemptThere(url, options, region);
  const archive = encoded(example);
  const expected = pngr("query", archive, REGION, "--to", "bed").stdout;
  const tiny = encoded(data("fixtures/plain.gbz"));
  const tinyRegion = "chr1:0-5";
  const tinyExpected = pngr("query", tiny, tinyRegion, "--to", "bed").stdout;
  const timeout = (faults) => ({ httpTimeoutMs: faults.includes("stall") ? 700 : 15_000 });
  for (const faults of PASSING) {
    await t.test(`carries on through ${faults}`, async () => {
      // On a busy machine, sound answers can miss a short timeout too.
      assert.equal(await run(origin.url(archive, faults), { ...timeout(faults), httpRetries: 20 }), expected);
    });
  }
  for (const [faults, message] of Object.entries(LASTING)) {
    await t.test(`names ${faults}, and not the token`, async () => {
      const answer = await run(`${origin.url(archive, faults)}?token=hush`, { ...timeout(faults), httpRetries: 1 });
      assert.match(answer, message);
      assert.doesNotMatch(answer, /hush/);
    });
  }
  for (const faults of ["strict-416", "strict-416,hide-headers", "hide-headers", "ignore-range"]) {
    await t.test(`reads a file shorter than the first read with ${faults}`, async () => {
      assert.equal(await run(origin.url(tiny, faults), {}, tinyRegion), tinyExpected);
    });
  }
  await t.test("takes a whole file within the size that the caller allows", async () => {
    assert.equal(await run(origin.url(archive, "ignore-range"), { maxFullResponseBytes: 1 << 20 }), expected);
  });
  await t.test("sends only plain ranges, in three rounds", async () => {
    await origin.log();
    await run(origin.url(archive), {});
    const { requests } = await origin.log();
    assert.ok(requests.length <= 4, `${requests.length} requests`);
    for (const { method, headers } of requests) {
      assert.equal(method, "GET");
      assert.match(headers.range, /^bytes=\d+-\d+$/);
      assert.equal(headers["if-range"], undefined);
    }
  });
  for (const name of ["authorization", "x-key"]) {
    await t.test(`sends ${name} to its own origin and no other`, async () => {
      const options = { httpHeaders: { [name]: "hush" } };
      assert.equal(await run(origin.url(archive, "token=hush"), options), expected);
      assert.equal(await run(origin.url(archive, `redirect=${new URL(other.address).port}`), options), expected);
      const { requests } = await other.log();
      assert.ok(requests.length > 0);
      assert.ok(requests.every(({ headers }) => headers[name] === undefined));
    });
  }
}
