// The viewer's functions that need no page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openPangenome } from "pngr";
import * as viewer from "pngr/viewer";
import { encoded, example, pngr } from "./support.js";

const archive = await openPangenome(new Blob([readFileSync(encoded(example, "--format", 1, "--path-membership"))]));
const query = { sample: "REF", contig: "chr1", start: 97_800, end: 98_800 };
const { tiles } = await archive.query(query);

test("a tube map is the same for any order of tiles, and joins nothing across them", () => {
  const model = viewer.buildTubeMapModel(tiles, query, { maxPatterns: 16 });
  assert.deepEqual(model.tileBoundaries, [98_304]);
  const size = { width: 1000, height: 500 };
  const layout = viewer.layoutTubeMap(model, size);
  const turned = viewer.buildTubeMapModel(tiles.toReversed(), query, { maxPatterns: 16 });
  assert.deepEqual(viewer.layoutTubeMap(turned, size).scene, layout.scene);
  assert.equal(layout.nodes.length, model.nodes.length);
  const byKey = new Map(layout.nodes.map((node) => [node.key, node]));
  for (const { from, to } of layout.edges) assert.ok(byKey.get(from).x < byKey.get(to).x);
  for (const { nodeKeys } of model.patterns) {
    assert.ok(byKey.get(nodeKeys[0]).end > 98_304 || byKey.get(nodeKeys.at(-1)).start < 98_304);
  }
  assert.equal(viewer.fitTubeMapVerticalScale(model, { ...size, height: 5000 }), 1.45);
  assert.equal(viewer.fitTubeMapVerticalScale(model, { ...size, height: 50 }), 0.75);
});

test("a figure is that of the command line", async () => {
  const file = encoded(example);
  const figure = await viewer.renderFigure(await openPangenome(new Blob([readFileSync(file)])), {
    region: "chr2:0-9000",
  });
  const texts = (svg) => svg.match(/>[^<]+<\/(text|title)>/g);
  assert.deepEqual(texts(figure), texts(pngr("query", file, "chr2:0-9000", "--to", "svg").stdout));
});

test("the built-in archive holds the view that a waiting worker draws", async () => {
  const sample = await openPangenome(new Blob([readFileSync(new URL("../src/viewer/sample.pngr", import.meta.url))]));
  assert.match(await viewer.renderFigure(sample, { region: "chr1:100,000-105,000" }), /90 haplotypes.*BIRCH1/s);
});

test("chains become one node unless they are expanded", () => {
  const build = (options) => viewer.buildTubeMapModel(tiles, query, { maxPatterns: 0, ...options });
  const [{ key, nodeIds }] = build({}).nodes;
  const counts = [{}, { expandedNodeGroups: [key] }, { simplifyLinearChains: false }].map(
    (each) => build(each).nodes.length,
  );
  assert.deepEqual(counts, [1, nodeIds.length, nodeIds.length]);
  assert.equal(build({ maxPatterns: 8, maxDisplayedNodeGroups: 2 }).withinDisplayLimits, false);
  assert.equal(viewer.nodeWidth(10), 10 * viewer.nodeWidth(1));
  assert.ok(viewer.patternThickness(9, 10) > viewer.patternThickness(1, 10));
});

test("typed regions are read, written and sized", () => {
  const parse = (text, sample) => viewer.parseGenomicCommand(text, archive.references(), sample);
  for (const text of ["REF#chr1:1,000-2,000", " REF chr1:1000-2000"])
    assert.equal(parse(text).canonical, "REF#chr1:1,000-2,000");
  assert.equal(parse("chr2:5", "ALT").canonical, "ALT#chr2:5-6");
  assert.deepEqual(parse("MAPLE"), { kind: "locus", name: "MAPLE" });
  for (const text of ["chr9:1-2", "chr1:9-2", "chr1:x"]) assert.throws(() => parse(text), RangeError);
  const plan = { compressedBytes: 10n, selectedChunks: 9 };
  assert.deepEqual(viewer.decideGraphRegion(query, plan), { allowed: false, exceeded: ["payloads"] });
  assert.deepEqual(viewer.recommendedGraphRegion(query, { start: 0, end: 100_000 }), {
    ...query,
    start: 60_000,
    end: 100_000,
  });
});

test("a traversal is exported with its members", async () => {
  const [tile] = tiles;
  const forward = viewer.localTraversalSequence(tile, tile.referenceTraversal);
  assert.equal(forward.length, tile.reference.end - tile.reference.start);
  const backward = viewer.localTraversalSequence(tile, tile.referenceTraversal.map((handle) => handle ^ 1n).reverse());
  assert.equal(
    backward,
    Array.from(forward, (base) => "TGCA"["ACGT".indexOf(base)])
      .reverse()
      .join(""),
  );
  const fasta = viewer.localTraversalFasta({ tile, orientedNodes: tile.referenceTraversal });
  assert.equal(fasta.split("\n").slice(1).join(""), forward);
  assert.throws(() => viewer.localTraversalSequence(tile, [2n ** 40n]), viewer.LocalTraversalExportError);

  const { region, pathMembership } = await archive.queryWithPathMembership(query);
  const [group] = pathMembership.tiles[0].groups.toSorted((one, other) =>
    Number(other.occurrenceWeight - one.occurrenceWeight),
  );
  const paths = pathMembership.paths.map((path) => ({ ...path, sample: "=A1\tx" }));
  const rows = viewer.namedPathMembershipTsv({ group, paths }).trim().split("\n").slice(1);
  assert.deepEqual(
    rows.map((row) => row.split("\t")[2]),
    group.memberships.map(() => "'=A1%09x"),
  );
  const found = viewer.locateValidatedPresetGroups(pathMembership, [viewer.bytesToHex(group.traversalDigest)]);
  const model = viewer.buildTubeMapModel(region.tiles, query, { maxPatterns: 99 });
  assert.ok(viewer.matchValidatedPresetPatterns(model, found)[0].weight >= group.occurrenceWeight);
  assert.throws(() => viewer.locateValidatedPresetGroups(pathMembership, ["00"]), viewer.ValidatedPresetError);
});
