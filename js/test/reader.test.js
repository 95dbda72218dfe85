// The reader API in Node, against what the native program says of the same archives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as api from "pngr";
import { FileRangeSource, nodeWorker } from "pngr/node";
import { data, encoded, example, pngr, root, seeded, work } from "./support.js";

const genes = ["--annotations", join(root, "examples/example.gff3")];
const files = { 1: encoded(example, "--format", 1, "--path-membership", ...genes), 2: encoded(example, ...genes) };
const rowsOf = (text) =>
  text
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => line.split("\t"));
const textOf = (archive, query) => new Response(archive.text(query)).text();

async function open(t, path, options) {
  const archive = await api.openPangenome({ source: await FileRangeSource.open(path), ...options });
  t.after(() => archive.close());
  return archive;
}

function regionOf(archive, start, end) {
  const [{ sample, contig }] = archive.references();
  return [{ sample, contig, start, end }, `${sample}#${contig}:${start}-${end}`];
}

function spelled({ nodes }, handles) {
  const complement = { A: "T", C: "G", G: "C", T: "A" };
  return Array.from(handles, (handle) => {
    const node = nodes.ids.indexOf(handle >> 1n);
    const bases = Buffer.from(
      nodes.sequenceBytes.subarray(...nodes.sequenceOffsets.subarray(node, node + 2)),
    ).toString();
    return handle & 1n
      ? [...bases]
          .reverse()
          .map((base) => complement[base])
          .join("")
      : bases;
  }).join("");
}

for (const [format, outputs] of [
  [1, ["gfa", "json"]],
  [2, ["gfa", "fasta", "bed", "vcf", "json"]],
]) {
  test(`format ${format}: outputs and read traces are those of the native program`, async (t) => {
    const random = seeded(format);
    for (const to of outputs) {
      for (const length of [1, 3000, 70_000]) {
        const archive = await open(t, files[format]);
        const start = random(300_000);
        const region = `chr1:${start}-${start + length}`;
        const native = pngr("query", files[format], region, "--to", to, "--trace", "--threads", 1);
        let trace;
        const text = await textOf(archive, { region, to, trace: (given) => (trace = given) });
        assert.ok(text === native.stdout, `${to} of ${region}`);
        const ranges = [archive.openTrace, trace].flatMap(({ requestRanges }) => requestRanges);
        const place = ({ offset, length, layer }) => `${offset}+${length} ${layer}`;
        assert.deepEqual(ranges.map(place), JSON.parse(native.stderr.trim().split("\n").at(-1)).ranges.map(place));
      }
    }
  });

  test(`format ${format}: one of several regions may lie on no path`, async (t) => {
    const archive = await open(t, files[format]);
    const regions = ["chr1:900000-900100", "chr1:1000-2000"];
    const notes = [];
    const text = await textOf(archive, { regions, to: "gfa", onNote: (note) => notes.push(note) });
    assert.ok(text === pngr("query", files[format], ...regions).stdout);
    assert.match(notes.join(), /900000-900100 is not covered/);
    await assert.rejects(textOf(archive, { regions: regions.slice(0, 1), to: "gfa" }), api.NotFoundError);
  });

  test(`format ${format}: the graph, tiles, plan and members of a region agree`, async (t) => {
    const archive = await open(t, files[format]);
    const [query, typed] = regionOf(archive, 60_000, 70_000);
    const plan = await archive.planRegion(query);
    assert.equal(archive.cacheStats().payloadEntries, 0);
    const { region, pathMembership, trace } = await archive.queryWithPathMembership({ ...query, trace: true });
    const { graph, tiles } = region;
    assert.equal(api.canonicalGraphHash(graph), trace.graph.canonicalHash);
    assert.deepEqual(
      plan.ranges.map(({ offset }) => offset),
      tiles.map((tile) => tile.provenance.archiveOffset),
    );
    const [, sequence] = pngr("query", files[2], typed, "--to", "fasta").stdout.split(/^>.*\n/m);
    assert.ok(spelled(graph, graph.referenceTraversal).includes(sequence.replaceAll("\n", "")));

    let index = 0;
    for await (const tile of archive.queryTiles(query)) {
      assert.equal(api.canonicalHaplotypeTileHash(tile), api.canonicalHaplotypeTileHash(tiles[index]));
      assert.equal(spelled(tile, tile.referenceTraversal).length, tile.reference.end - tile.reference.start);
      assert.deepEqual([...tile.edges.subarray(0, 2)], [tile.topology.from[0], tile.topology.to[0]]);
      const groups = await archive.tilePathMemberships(tile);
      assert.deepEqual(groups, pathMembership.tiles[index++].groups);
      const weights = groups.map(({ memberships }) => memberships.reduce((sum, one) => sum + one.multiplicity, 0n));
      assert.deepEqual(weights, [...tile.haplotypes.weights]);
    }
    assert.equal(index, tiles.length);
    assert.deepEqual((await archive.pathMembership(query)).paths, pathMembership.paths);
    const samples = new Set(pathMembership.paths.map(({ sample }) => sample));
    for (const [name] of rowsOf(pngr("query", files[2], typed, "--to", "bed").stdout).slice(1)) {
      assert.ok(samples.has(name.split("#")[0]), name);
    }
  });

  test(`format ${format}: genes, summaries, paths and provenance`, async (t) => {
    const archive = await open(t, files[format]);
    assert.deepEqual(archive.capabilities(), { namedLoci: true, multiscaleSummaries: true, pathMembership: true });
    const [whole] = regionOf(archive, 0, archive.references()[0].end);
    const [gene] = await archive.genes(whole);
    const { hits } = await archive.searchLoci({ name: gene.displayName.toLowerCase() });
    const asRow = ({ reference, displayName }) => [
      reference.contig,
      `${reference.start}`,
      `${reference.end}`,
      displayName,
    ];
    assert.deepEqual(
      hits.map(asRow),
      rowsOf(pngr("search", files[format], gene.displayName).stdout).map((row) => row.slice(0, 4)),
    );
    assert.equal((await archive.resolveRegion(gene.displayName)).start, gene.reference.start);
    const cut = await archive.searchLoci({ name: gene.stableId[0], mode: "prefix", limit: 1 });
    assert.deepEqual([cut.hits.length, cut.truncated], [1, true]);

    const { bins } = await archive.summary({ ...whole, maxBins: 8 });
    assert.ok(bins.length > 0 && bins.length <= 8);
    const [half] = (await archive.summary({ ...whole, end: bins[0].fullBinEnd / 2, maxBins: 1 })).bins;
    assert.equal(half.coverageFraction * half.fullBinEnd, bins[0].fullBinEnd / 2);
    assert.equal(
      bins.reduce((sum, bin) => sum + bin.coveredBases, 0n),
      BigInt(whole.end),
    );

    const info = await archive.info();
    const { pathCount } = await archive.pathCatalogInfo();
    assert.equal(info.provenance.sourceGbzBytes, BigInt(readFileSync(example).length));
    assert.equal(info.archiveBytes, BigInt(readFileSync(files[format]).length));
    assert.deepEqual([info.namedLoci.state, info.pathMembership.pathCount], ["present-populated", pathCount]);
    const [last, absent, huge] = await archive.pathsByIds([pathCount - 1n, pathCount, 1n << 32n]);
    assert.deepEqual([absent, huge], [undefined, undefined]);
    assert.deepEqual((await archive.searchPaths({ rawName: last.canonicalName })).paths, [last]);
    assert.equal((await archive.searchPaths({ limit: 1 })).truncated, true);
  });

  test(`format ${format}: a worker gives the same answers and errors`, async (t) => {
    const [here, there] = [await open(t, files[format]), await open(t, files[format], { worker: nodeWorker() })];
    const [query] = regionOf(here, 1000, 40_000);
    assert.deepEqual(await there.query(query), await here.query(query));
    assert.equal(there.cacheStats().decodedTileEntries, here.cacheStats().decodedTileEntries);
    await assert.rejects(there.query({ ...query, contig: "nowhere" }), api.NotFoundError);
  });

  test(`format ${format}: memory stays bounded over a thousand queries, some left unfinished`, async (t) => {
    const archive = await open(t, files[format], { payloadCacheBytes: 50_000, decodedTileCacheBytes: 1 << 20 });
    const random = seeded(7);
    const sizes = [];
    for (let count = 0; count < 1000; count++) {
      const start = random(300_000);
      const [query] = regionOf(archive, start, start + 1 + random(20_000));
      if (count % 4 === 0) for await (const _ of archive.queryTiles(query)) break;
      else await archive.query(query);
      sizes.push(archive.cacheStats().memoryBytes);
    }
    assert.ok(sizes[999] <= 1.25 * sizes[200] && sizes[999] <= 32 << 20, `${sizes[200]}, then ${sizes[999]}`);
    archive.clearCaches();
    assert.equal(archive.cacheStats().payloadBytes + archive.cacheStats().decodedTileBytes, 0);
  });

  test(`format ${format}: a changed bit gives a clear error or, if unread, the right answer`, async (t) => {
    const bytes = readFileSync(encoded(data("fixtures/plain.gbz"), "--format", format));
    const answer = async (content) => {
      const archive = await api.openPangenome(new api.MemoryRangeSource(content));
      return textOf(archive, { region: "chr1:0-5", to: "gfa" }).finally(() => archive.close());
    };
    const right = await answer(bytes);
    const random = seeded(3);
    for (let count = 0; count < 200; count++) {
      const damaged = Buffer.from(bytes);
      damaged[random(count % 2 ? 256 : bytes.length)] ^= 1 << random(8);
      const result = await answer(damaged).catch((error) => error);
      if (result instanceof Error) assert.ok(result.kind, result.stack);
      else if (format === 2) assert.equal(result, right); // no checksum covers the names in format 1's root
    }
    const small = await open(t, files[format], { maxChunkBytes: 100 });
    await assert.rejects(textOf(small, { region: "chr1:200000-200001", to: "gfa" }), api.LimitError);
  });
}

test("format 1: the canonical hash is the native program's", async (t) => {
  const archive = await open(t, files[1]);
  const [query, typed] = regionOf(archive, 16_000, 50_000);
  const native = JSON.parse(pngr("query", files[1], typed, "--to", "json", "--context", 7).stdout);
  assert.equal(api.canonicalGraphHash((await archive.query({ ...query, context: 7 })).graph), native.canonical_hash);
  await assert.rejects(archive.haplotypes(query), { name: "UnsupportedError", message: /format 2/ });
});

for (const [source, region] of [
  [example, "chr1:100,000-140,000"],
  [data("fixtures/inversion-hairpin.gbz"), "chr1"],
  [data("fixtures/cycles.gbz"), "chr1"],
]) {
  test(`haplotypes and variants are the BED, FASTA and VCF of ${source.split("/").at(-1)}`, async (t) => {
    const archive = await open(t, encoded(source));
    const native = (to) => pngr("query", encoded(source), region, "--to", to).stdout;
    const { rows } = await archive.haplotypes({ region, sequences: true });
    const bed = rowsOf(native("bed")).map(([name, start, end, , , strand]) => [name, +start, +end, strand]);
    assert.deepEqual(
      rows.map(({ name, start, end, strand }) => [name, start, end, strand]),
      bed,
    );
    const sequences = native("fasta")
      .split(/^>.*\n/m)
      .slice(1)
      .map((lines) => lines.replaceAll("\n", ""));
    assert.deepEqual(
      rows.map(({ sequence }) => sequence),
      sequences,
    );
    const kept = await archive.haplotypes({ region, samples: [rows.at(-1).sample] });
    assert.deepEqual(new Set(kept.rows.map(({ sample }) => sample)), new Set([rows.at(-1).sample]));
    assert.deepEqual(await archive.haplotypes({ region, samples: [rows.at(-1).sample.toLowerCase()] }), kept);
    for (const call of ["haplotypes", "variants"]) {
      await assert.rejects(archive[call]({ region, samples: ["nobody"] }), /no sample is named 'nobody'/);
    }

    const { variants, haplotypes } = await archive.variants({ region });
    const records = rowsOf(native("vcf"));
    assert.equal(variants.length, records.length);
    variants.forEach((variant, index) => {
      const calls = records[index].slice(9).flatMap((column) => column.split(":")[0].split("|"));
      assert.deepEqual(
        Array.from(variant.genotypes, (allele) => (allele < 0 ? "." : `${allele}`)),
        calls,
      );
      if (variant.copies.length === 0)
        assert.deepEqual(
          variant.carriers(1),
          haplotypes.filter((_, at) => calls[at] === "1"),
        );
    });
  });
}

test("a gene search reports the pages that its limit saved", async (t) => {
  const lines = Array.from(
    { length: 5000 },
    (_, n) => `chr1\t.\tgene\t${n + 1}\t${n + 9}\t.\t+\t.\tID=I${n};Name=G${n}\n`,
  );
  writeFileSync(join(work, "many.gff3"), lines.join(""));
  const archive = await open(
    t,
    encoded(example, "--annotations", join(work, "many.gff3"), "--annotation-sample", "REF"),
  );
  const avoided = async (name) =>
    (await archive.searchLoci({ name, mode: "prefix", limit: 20, trace: true })).trace.pagesAvoidedByLimit;
  assert.ok((await avoided("G")) > 0);
  assert.equal(await avoided("G499"), 0);
});

test("every kind of source gives the same answer, and a tracing one sees the planned ranges", async () => {
  const bytes = readFileSync(files[2]);
  const own = {
    size: async () => BigInt(bytes.length),
    read: async (at, length) => bytes.subarray(Number(at), Number(at) + length),
  };
  const tracing = new api.TracingRangeSource(new api.BlobRangeSource(new Blob([bytes])));
  const query = { region: "chr1:300000-301000", to: "bed" };
  for (const source of [new Blob([bytes]), new api.MemoryRangeSource(bytes), own, tracing]) {
    assert.equal(
      await textOf(await api.openPangenome(source), query),
      pngr("query", files[2], query.region, "--to", "bed").stdout,
    );
  }
  const native = JSON.parse(pngr("query", files[2], query.region, "--to", "bed", "--stats").stderr);
  assert.deepEqual([tracing.summary().reads, tracing.summary().totalBytes], [native.requests, native.bytes]);
});

test("bad arguments, a closed archive and a rewritten file each raise their own error", async (t) => {
  const path = join(work, "rewritten.pngr");
  writeFileSync(path, readFileSync(files[2]));
  const archive = await open(t, path);
  const [query] = regionOf(archive, 300_000, 300_010);
  await assert.rejects(archive.query({ ...query, start: "0" }), TypeError);
  await assert.rejects(archive.query({ ...query, end: 0 }), RangeError);
  await assert.rejects(archive.query({ ...query, signal: AbortSignal.abort() }), { name: "AbortError" });
  await assert.rejects(textOf(archive, { ...query, to: "bam" }), RangeError);
  await assert.rejects(api.openPangenome("graph.pngr"), /FileRangeSource/);
  await assert.rejects(open(t, example), { name: "CorruptArchiveError", message: /GBZ graph/ });
  writeFileSync(path, "longer", { flag: "a" });
  await assert.rejects(archive.query(query), api.RemoteObjectChangedError);
  await archive.close();
  await assert.rejects(archive.info(), /closed/);
});

const reference =
  process.env.PNGR_REFERENCE ?? join(process.env.PNGR_SHARED ?? join(root, "../shared"), "tools/reference");
const skip = !existsSync(reference) && "needs pangenome-range";
test("the conformance files of pangenome-range", { skip }, async (t) => {
  const folder = join(work, "their-conformance");
  execFileSync(reference, ["fixtures", "export", folder]);
  const { fixtures, expectedFailures } = JSON.parse(readFileSync(join(folder, "manifest.json")));
  for (const { id, expected } of fixtures) {
    const { graph, tiles } = await (await open(t, join(folder, `${id}.pngr`))).query(expected.query);
    assert.equal(api.canonicalGraphHash(graph), expected.canonicalHash);
    const payload = readFileSync(join(folder, `${id}.payload.raw`));
    assert.equal(api.detectRegionalPayloadVersion(payload), 1);
    assert.equal(api.detectArchiveVersion(readFileSync(join(folder, `${id}.header.bin`))), 1);
    for (const tile of [tiles[0], api.decodeRegionalPayload(payload)]) {
      assert.equal(api.canonicalHaplotypeTileHash(tile), expected.tileLocalHaplotypeHash);
      assert.deepEqual(Array.from(tile.edges, String), expected.tile.edges);
    }
  }
  const classes = {
    "unsupported-version": api.UnsupportedArchiveVersionError,
    codec: api.UnsupportedChunkCodecError,
  };
  for (const { file, inputKind } of expectedFailures) {
    const path = join(folder, file);
    if (inputKind === "regional-payload") {
      assert.throws(() => api.decodeRegionalPayload(readFileSync(path)), api.CorruptRegionalPayloadError, file);
    } else if (inputKind === "archive") {
      const [, kind = api.CorruptArchiveError] = Object.entries(classes).find(([word]) => file.includes(word)) ?? [];
      await assert.rejects(async () => (await open(t, path)).query(fixtures[0].expected.query), kind, file);
    }
  }
});

test("pngr's own conformance files", async (t) => {
  const folder = join(work, "conformance");
  pngr("fixtures", "export", folder);
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json")));
  const answer = async ({ file }) => (await open(t, join(folder, file))).query(manifest.query);
  for (const fixture of manifest.fixtures) {
    const { graph, tiles } = await answer(fixture);
    assert.equal(api.canonicalGraphHash(graph), manifest.canonicalHash);
    assert.equal(api.canonicalHaplotypeTileHash(tiles[0]), manifest.tileHash);
  }
  for (const fixture of manifest.expectedFailures) await assert.rejects(answer(fixture), { kind: /./ }, fixture.file);
});
