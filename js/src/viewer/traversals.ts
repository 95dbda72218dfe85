// Exports of one traversal of a format 1 tile, and saved choices of traversals.

import type { NamedSourcePath, NamedTraversalGroup, RegionTile } from "../types.js";
import { messageOf, tsvLine } from "./dom.js";
import { pure } from "./pure.js";
import { formatGenomicCoordinate } from "./regions.js";
import type { TubeMapModel, TubeMapPattern } from "./tube-map.js";

const FASTA_LINE = 80;

export class LocalTraversalExportError extends Error {
  override name = "LocalTraversalExportError";
}

/** A saved choice of traversals does not fit this archive. */
export class ValidatedPresetError extends Error {
  override name = "ValidatedPresetError";
}

export function bytesToHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function localTraversalSequence({ nodes }: RegionTile, orientedNodes: Iterable<bigint>): string {
  const values = { ids: nodes.ids, offsets: nodes.sequenceOffsets, bases: nodes.sequenceBytes };
  try {
    return pure<{ sequence: string }>("spellHandles", { ...values, handles: BigUint64Array.from(orientedNodes) })
      .sequence;
  } catch (error) {
    throw new LocalTraversalExportError(messageOf(error));
  }
}

export function localTraversalFasta(options: {
  tile: RegionTile;
  orientedNodes: Iterable<bigint>;
  name?: string;
}): string {
  const { tile, orientedNodes, name = "traversal" } = options;
  const place = formatGenomicCoordinate(tile.reference.sample, tile.reference.contig, tile.coreStart, tile.coreEnd);
  const lines = localTraversalSequence(tile, orientedNodes).match(new RegExp(`.{1,${FASTA_LINE}}`, "g")) ?? [];
  return `${[`>${name} tile=${place}`.replace(/[\r\n]/g, " "), ...lines].join("\n")}\n`;
}

/** A row for each member of `group`. `paths` holds at least those. */
export function namedPathMembershipTsv(options: {
  group: NamedTraversalGroup;
  paths: readonly NamedSourcePath[];
}): string {
  const byId = new Map(options.paths.map((path) => [path.pathId, path]));
  const rows = options.group.memberships.map(({ pathId, multiplicity, reversedRelativeToGroup }) => {
    const path = byId.get(pathId);
    if (!path) throw new LocalTraversalExportError(`path ${pathId} is a member, but is not among the given paths`);
    return [
      pathId,
      path.canonicalName,
      path.sample,
      path.haplotype,
      path.contig,
      multiplicity,
      reversedRelativeToGroup,
    ];
  });
  return [["path_id", "name", "sample", "haplotype", "contig", "multiplicity", "reversed"], ...rows]
    .map(tsvLine)
    .join("");
}

/** The groups with these hexadecimal digests, in their order, from the result of `pathMembership`. */
export function locateValidatedPresetGroups(
  membership: { tiles: readonly { groups: readonly NamedTraversalGroup[] }[] },
  digests: readonly string[],
): NamedTraversalGroup[] {
  const groups = membership.tiles.flatMap((tile) => tile.groups);
  return digests.map((digest) => {
    const group = groups.find(({ traversalDigest }) => bytesToHex(traversalDigest) === digest);
    if (!group) throw new ValidatedPresetError(`no traversal here has the digest ${digest}`);
    return group;
  });
}

/** The pattern that draws each group. The groups must have their `orientedNodes`. */
export function matchValidatedPresetPatterns(
  model: TubeMapModel,
  groups: readonly NamedTraversalGroup[],
): TubeMapPattern[] {
  return groups.map(({ orientedNodes, traversalDigest }) => {
    const wanted = orientedNodes?.join();
    const pattern = model.patterns.find(({ traversals }) => traversals.some((handles) => handles.join() === wanted));
    if (!pattern) throw new ValidatedPresetError(`no pattern draws the traversal ${bytesToHex(traversalDigest)}`);
    return pattern;
  });
}
