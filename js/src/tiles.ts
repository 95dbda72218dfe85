// Tiles, their members and their hashes, as callers see them.
import type { Arguments } from "./core.js";
import { CorruptArchiveError, CorruptRegionalPayloadError } from "./errors.js";
import { pure } from "./pure.js";
import type { EdgeTable, NamedTraversalGroup, RegionGraph, RegionTile, TileFields } from "./types.js";

/** A tile's groups, as columns. The offsets have one more item than there are groups. */
export interface GroupColumns {
  digests: Uint8Array;
  weights: BigUint64Array;
  uniquePathCounts: BigUint64Array;
  traversalOffsets: Uint32Array;
  orientedNodes: BigUint64Array;
  memberOffsets: Uint32Array;
  pathIds: BigUint64Array;
  multiplicities: BigUint64Array;
  reversed: Uint8Array;
}

function interleaved({ from, to }: EdgeTable): BigUint64Array {
  return BigUint64Array.from({ length: 2 * from.length }, (_, index) => (index % 2 ? to : from)[index >> 1] as bigint);
}

export function regionTile(fields: TileFields): RegionTile {
  const { nodes, topology, haplotypes, provenance } = fields;
  let edges: BigUint64Array | undefined;
  return {
    ...fields,
    start: fields.coreStart,
    end: fields.coreEnd,
    archiveOffset: provenance.archiveOffset,
    encodedLength: provenance.compressedBytes,
    nodeIds: nodes.ids,
    nodeSequenceOffsets: nodes.sequenceOffsets,
    nodeSequences: nodes.sequenceBytes,
    get edges(): BigUint64Array {
      edges ??= interleaved(topology);
      return edges;
    },
    traversalOffsets: haplotypes.traversalOffsets,
    traversalNodes: haplotypes.orientedNodes,
    traversalWeights: haplotypes.weights,
  };
}

export function traversalGroups(columns: GroupColumns): NamedTraversalGroup[] {
  const { digests, weights, traversalOffsets, memberOffsets } = columns;
  const digestSize = digests.length / weights.length;
  const members = Array.from(columns.pathIds, (pathId, index) => ({
    pathId,
    multiplicity: columns.multiplicities[index] as bigint,
    reversedRelativeToGroup: columns.reversed[index] === 1,
  }));
  return Array.from(weights, (occurrenceWeight, group) => ({
    traversalDigest: digests.subarray(group * digestSize, (group + 1) * digestSize),
    occurrenceWeight,
    uniquePathCount: columns.uniquePathCounts[group] as bigint,
    memberships: members.slice(memberOffsets[group], memberOffsets[group + 1]),
    orientedNodes: columns.orientedNodes.subarray(traversalOffsets[group], traversalOffsets[group + 1]),
  }));
}

/** The tile's own place in its archive. */
export function tileArguments({ reference, coreStart, coreEnd, provenance }: TileFields): Arguments {
  const { sample, contig, haplotype } = reference;
  const { archiveOffset, tileId } = provenance;
  return { sample, contig, haplotype, start: coreStart, end: coreEnd, archiveOffset, tileId };
}

/** In lower-case hexadecimal, as `canonical_hash` on the command line. */
export function canonicalGraphHash({ reference, nodes, edges, referenceTraversal }: RegionGraph): string {
  return pure<{ hash: string }>("graphHash", { ...reference, ...nodes, ...edges, referenceTraversal }).hash;
}

/** The hash of a tile's weighted traversals, in lower-case hexadecimal. */
export function canonicalHaplotypeTileHash(tile: TileFields): string {
  return pure<{ hash: string }>("tileHash", { ...tileArguments(tile), ...tile.haplotypes, ids: tile.nodes.ids }).hash;
}

function onPayload<T>(operation: string, bytes: Uint8Array): T {
  try {
    return pure(operation, { bytes });
  } catch (error) {
    throw error instanceof CorruptArchiveError ? new CorruptRegionalPayloadError(error.message) : error;
  }
}

/** Decodes a tile of format 1 from its uncompressed bytes. */
export function decodeRegionalPayload(bytes: Uint8Array): RegionTile {
  return regionTile(onPayload<{ tile: TileFields }>("decodePayload", bytes).tile);
}

export function detectRegionalPayloadVersion(bytes: Uint8Array): 1 {
  return onPayload<{ version: 1 }>("payloadVersion", bytes).version;
}

/** From an archive's first 8 bytes or more. */
export function detectArchiveVersion(bytes: Uint8Array): 1 | 2 {
  return pure<{ version: 1 | 2 }>("archiveVersion", { bytes: bytes.subarray(0, 64) }).version;
}
