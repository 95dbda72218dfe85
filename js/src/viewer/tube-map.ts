// A tube map of decoded format 1 tiles, in the steps that pangenome-range has. src/wasm/viewer/tube_map.cpp does the work.
import type { Arguments } from "../core.js";
import type { RegionTile } from "../types.js";
import { pure } from "./pure.js";
import type { GenomicRegion } from "./regions.js";
import {
  type Box,
  hitsOf,
  type PackedScene,
  type Scene,
  type Span,
  type TargetKind,
  unpackScene,
  xOf,
} from "./scene.js";

export interface TubeMapBuildOptions {
  /** The heaviest traversals to draw in each tile. */
  maxPatterns?: number;
  simplifyLinearChains?: boolean;
  /** The keys of chains to draw node by node. */
  expandedNodeGroups?: Iterable<string>;
  maxDisplayedNodeGroups?: number;
  maxDisplayedTopologyEdges?: number;
}

export const DEFAULT_TUBE_MAP_BUILD_OPTIONS = {
  maxPatterns: 8,
  simplifyLinearChains: true,
  maxDisplayedNodeGroups: 2500,
  maxDisplayedTopologyEdges: 5000,
} as const;
export const EXTENDED_TUBE_MAP_DISPLAY_LIMITS = { maxDisplayedNodeGroups: 10_000, maxDisplayedTopologyEdges: 20_000 };

/** One box: a node, an unbranched chain or a long allele. Its span is on the reference. */
export interface TubeMapNode extends Span {
  key: string;
  nodeIds: bigint[];
  length: number;
  onReference: boolean;
  inverted: boolean;
  loop: boolean;
}

/** The traversals of one tile that agree within the query. */
export interface TubeMapPattern {
  id: string;
  weight: bigint;
  nodeKeys: string[];
  traversals: BigUint64Array[];
}

export interface TubeMapModel {
  query: GenomicRegion;
  nodes: TubeMapNode[];
  edges: { from: string; to: string }[];
  /** The keys of the reference's nodes. */
  reference: string[];
  patterns: TubeMapPattern[];
  tileBoundaries: number[];
  counts: { tiles: number; nodeGroups: number; edges: number; patterns: number; traversals: number };
  semantics?: string;
  withinDisplayLimits: boolean;
  displayLimitMessage?: string;
  /** What the core lays the map out from. */
  input: Arguments;
}

export interface TubeMapLayoutOptions {
  width: number;
  height: number;
  /** From 0.2 to 5. */
  zoom?: number;
  panX?: number;
  /** From 0.75 to 1.45. */
  verticalScale?: number;
  /** Bases are never drawn over each other, so "on" is as "automatic". */
  showBases?: "automatic" | "on" | "off";
}

/** Places are before the shift by `panX`. A pattern's box is its line in the key. */
export interface TubeMapLayout {
  model: TubeMapModel;
  scene: Scene;
  width: number;
  height: number;
  panX: number;
  contentWidth: number;
  referenceY: number;
  nodes: (TubeMapNode & Box)[];
  edges: TubeMapModel["edges"];
  patterns: (TubeMapPattern & Box)[];
  tileBoundaries: { coordinate: number; x: number }[];
  elementCount: number;
}

interface Graph {
  nodes: (Omit<TubeMapNode, "key" | "nodeIds"> & { nodeIds: string[] })[];
  tubes: { nodes: number[]; walks: number[] }[];
}

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

function heaviest({ haplotypes }: RegionTile, owner: number, most: number) {
  const { weights, orientedNodes, traversalOffsets: offsets } = haplotypes;
  return Array.from(weights, (weight, at) => ({
    owner,
    weight,
    handles: orientedNodes.subarray(offsets[at], offsets[at + 1]),
  }))
    .sort((one, other) => Number(other.weight - one.weight))
    .slice(0, most);
}

export function buildTubeMapModel(
  tiles: readonly RegionTile[],
  query: GenomicRegion,
  options: TubeMapBuildOptions = {},
): TubeMapModel {
  const settings = { ...DEFAULT_TUBE_MAP_BUILD_OPTIONS, ...options };
  const ordered = [...tiles].sort((one, other) => one.coreStart - other.coreStart);
  const chosen = ordered.flatMap((tile, owner) => heaviest(tile, owner, settings.maxPatterns));
  const input: Arguments = {
    name: `${query.sample}#${query.contig}`,
    start: query.start,
    end: query.end,
    tile: ordered.flatMap(({ nodes, referenceTraversal }) => [
      nodes.ids,
      nodes.sequenceOffsets,
      nodes.sequenceBytes,
      referenceTraversal,
    ]),
    span: ordered.flatMap(({ coreStart, coreEnd, reference }) => [coreStart, coreEnd, reference.start]),
    traversal: chosen.map(({ handles }) => handles),
    owner: chosen.map(({ owner }) => owner),
    weight: chosen.map(({ weight }) => weight),
    joinChains: settings.simplifyLinearChains,
    expanded: Array.from(settings.expandedNodeGroups ?? [], (key) => key.split(":")[0] as string),
  };
  const graph = pure<Graph>("tubeMap", input);
  const nodes = graph.nodes.map((node, at) => ({
    ...node,
    key: `${node.nodeIds[0]}:${at}`,
    nodeIds: node.nodeIds.map(BigInt),
  }));
  const routes = graph.tubes.map((tube) => tube.nodes.map((at) => nodes[at]?.key as string));
  const links = new Set(routes.flatMap((keys) => keys.slice(1).map((key, at) => `${keys[at]} ${key}`)));
  const edges = Array.from(links, (link) => link.split(" ") as [string, string]).map(([from, to]) => ({ from, to }));
  const patterns = graph.tubes.slice(1).map(({ walks }, at) => {
    const members = chosen.filter((_, walk) => walks.includes(walk));
    const weight = members.reduce((sum, member) => sum + member.weight, 0n);
    return {
      id: `pattern-${at + 1}`,
      weight,
      nodeKeys: routes[at + 1] ?? [],
      traversals: members.map(({ handles }) => handles),
    };
  });
  const fits = nodes.length <= settings.maxDisplayedNodeGroups && edges.length <= settings.maxDisplayedTopologyEdges;
  const traversals = ordered.reduce((sum, tile) => sum + tile.haplotypes.weights.length, 0);
  return {
    query,
    nodes,
    edges,
    reference: routes[0] ?? [],
    patterns,
    tileBoundaries: ordered.map(({ coreStart }) => coreStart).filter((at) => at > query.start && at < query.end),
    counts: {
      tiles: ordered.length,
      nodeGroups: nodes.length,
      edges: edges.length,
      patterns: patterns.length,
      traversals,
    },
    semantics: ordered[0]?.semantics,
    withinDisplayLimits: fits,
    ...(!fits && { displayLimitMessage: `${nodes.length} nodes and ${edges.length} edges are too many; zoom in` }),
    input,
  };
}

export function layoutTubeMap(model: TubeMapModel, options: TubeMapLayoutOptions): TubeMapLayout {
  const { width, height, zoom = 1, panX = 0, verticalScale = 1, showBases } = options;
  const packed = pure<PackedScene>("tubeMap", {
    ...model.input,
    width: Math.round(width * clamp(zoom, 0.2, 5)),
    percent: Math.round(100 * clamp(verticalScale, 0.75, 1.45)),
    bases: showBases !== "off",
  });
  const scene = unpackScene(packed);
  const boxes = (kind: TargetKind): Box[] =>
    scene.level === "tubes" ? hitsOf(scene, (target) => target.kind === kind).map(({ box }) => box) : [];
  const nodes = boxes("node").map((box, at) => ({ ...(model.nodes[at] as TubeMapNode), ...box }));
  return {
    model,
    scene,
    width,
    height,
    panX,
    contentWidth: scene.width,
    referenceY: nodes[0] ? nodes[0].y + nodes[0].height / 2 : scene.headerHeight,
    nodes,
    edges: model.edges,
    patterns: boxes("pattern")
      .slice(1)
      .map((box, at) => ({ ...(model.patterns[at] as TubeMapPattern), ...box })),
    tileBoundaries: model.tileBoundaries.map((coordinate) => ({ coordinate, x: xOf(scene, coordinate) })),
    elementCount: scene.shapes.length / 24,
  };
}

/** The largest vertical scale at which the map fits the height. */
export function fitTubeMapVerticalScale(
  model: TubeMapModel,
  options: TubeMapLayoutOptions & { minimumScale?: number; maximumScale?: number; verticalPadding?: number },
): number {
  const { minimumScale = 0.75, maximumScale = 1.45, verticalPadding = 0 } = options;
  const heightAt = (verticalScale: number): number => layoutTubeMap(model, { ...options, verticalScale }).scene.height;
  const [low, high] = [heightAt(minimumScale), heightAt(maximumScale)];
  const share = (options.height - 2 * verticalPadding - low) / Math.max(high - low, 1);
  return minimumScale + clamp(share, 0, 1) * (maximumScale - minimumScale);
}

/** The pixels at which a node of so many bases has each of them spelled out. */
export function nodeWidth(length: number): number {
  return pure<{ width: number }>("tubeSizes", { length }).width;
}

/** The pixels of a tube with this weight, among tubes that weigh `total` together. */
export function patternThickness(weight: number | bigint, total: number | bigint = weight): number {
  return pure<{ thickness: number }>("tubeSizes", { weight, total }).thickness;
}
