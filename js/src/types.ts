// What an archive takes and gives. Coordinates are 0-based and half-open. A handle is 2 * node id, plus 1 if reverse.

/** Part of one named sequence. */
export interface Region {
  sample: string;
  contig: string;
  start: number;
  end: number;
  /** Needed only where a sample has the contig on several haplotypes. */
  haplotype?: number;
}

export interface CallOptions<Trace = FeatureQueryTrace> {
  signal?: AbortSignal;
  /** Puts a trace into the result. A function is also given it. */
  trace?: boolean | ((trace: Trace) => void);
}

export interface RegionQuery extends Region, CallOptions<QueryTrace> {
  /** Bases around the interval; 100 by default, and at most that in format 1. */
  context?: number;
}

export type HaplotypeSemantics = "anonymous-distinct-weighted-tile-paths";

export interface ReferenceDescriptor extends Region {
  fragment?: number;
  orientation?: "forward" | "reverse";
}

export interface ArchiveCapabilities {
  namedLoci: boolean;
  multiscaleSummaries: boolean;
  pathMembership: boolean;
}

export interface ArchiveProvenance {
  sourceGbzBytes: bigint;
  sourceGbzSha256: string;
  encoderPackageVersion: string;
  formatImplementation: string;
  regionalWindowSize: number;
  constructionContext: number;
  payloadCodec: string;
  haplotypeSemantics: string;
  referenceSample?: string;
  referenceAssembly?: string;
  datasetTitle?: string;
  datasetDescription?: string;
  sourceUri?: string;
  annotationFilename?: string;
  annotationSha256?: string;
  annotationRelease?: string;
  annotationAssembly?: string;
}

export interface ArchiveInfo {
  formatVersion: 1 | 2;
  haplotypeSemantics: HaplotypeSemantics;
  /** 0 for a format 1 archive whose host hides its size. */
  archiveBytes: bigint;
  strongRemoteIdentity?: string;
  references: readonly ReferenceDescriptor[];
  extensions: string[];
  namedLoci: { state: "absent" | "present-empty" | "present-populated"; recordCount: bigint };
  pathMembership: { state: "absent" | "present"; pathCount: bigint };
  summaries?: { baseBinSpan: number; levelsByManifest: number[] };
  provenance?: ArchiveProvenance;
}

export interface NodeTable {
  ids: BigUint64Array;
  /** One more than there are nodes. */
  sequenceOffsets: Uint32Array;
  sequenceBytes: Uint8Array;
}

export interface EdgeTable {
  from: BigUint64Array;
  to: BigUint64Array;
}

export interface RegionGraph {
  reference: ReferenceDescriptor;
  nodes: NodeTable;
  edges: EdgeTable;
  referenceTraversal: BigUint64Array;
}

export interface WeightedTraversalTable {
  kind: "weighted-traversals";
  traversalOffsets: Uint32Array;
  orientedNodes: BigUint64Array;
  weights: BigUint64Array;
}

export interface TileProvenance {
  archiveOffset: bigint;
  compressedBytes: number;
  /** 0 in format 2. */
  uncompressedBytes: number;
  codec: string;
  /** Only in format 2. */
  tileId?: number;
}

export interface TileFields {
  /** With the interval of the reference's walk. */
  reference: ReferenceDescriptor;
  coreStart: number;
  coreEnd: number;
  semantics: HaplotypeSemantics;
  nodes: NodeTable;
  topology: EdgeTable;
  referenceTraversal: BigUint64Array;
  haplotypes: WeightedTraversalTable;
  provenance: TileProvenance;
}

/** The fields beyond `TileFields` are pangenome-range's other names for the same data. */
export interface RegionTile extends TileFields {
  start: number;
  end: number;
  archiveOffset: bigint;
  encodedLength: number;
  nodeIds: BigUint64Array;
  nodeSequenceOffsets: Uint32Array;
  nodeSequences: Uint8Array;
  /** `from` and `to` in turn. */
  readonly edges: BigUint64Array;
  traversalOffsets: Uint32Array;
  traversalNodes: BigUint64Array;
  traversalWeights: BigUint64Array;
}

export interface RegionResult {
  query: RegionQuery;
  semantics: HaplotypeSemantics;
  graph: RegionGraph;
  tiles: RegionTile[];
  trace?: QueryTrace;
}

export interface RegionPlan extends Region {
  selectedChunks: number;
  compressedBytes: bigint;
  /** 0 in format 2, whose directory does not hold it. */
  decodedBytes: bigint;
  ranges: { coreStart: number; coreEnd: number; offset: bigint; compressedBytes: bigint; decodedBytes: bigint }[];
}

export interface LocusQuery extends CallOptions {
  name: string;
  mode?: "exact" | "prefix";
  sample?: string;
  contig?: string;
  /** 50 by default, and at most 1,000. */
  limit?: number;
}

export interface Gene {
  displayName: string;
  stableId: string;
  featureType: string;
  reference: ReferenceDescriptor;
  strand: "unknown" | "forward" | "reverse";
}

export interface LocusHit extends Gene {
  matchedName: string;
}

export interface LocusSearchResult {
  query: string;
  normalizedQuery: string;
  mode: "exact" | "prefix";
  annotationName?: string;
  annotationSha256?: string;
  totalIndexedRecords: bigint;
  hits: LocusHit[];
  truncated: boolean;
  trace?: FeatureQueryTrace;
}

export interface SummaryQuery extends Region, CallOptions {
  /** 512 by default. */
  maxBins?: number;
}

export interface OverviewBin {
  /** Clipped to the query. */
  reference: ReferenceDescriptor;
  fullBinStart: number;
  fullBinEnd: number;
  coverageFraction: number;
  level: number;
  binSpan: number;
  coveredBases: bigint;
  tileCount: bigint;
  encodedBytes: bigint;
  decodedBytes: bigint;
  nodeRecords: bigint;
  edgeRecords: bigint;
  gbwtRecords: bigint;
  occurrences: bigint;
  /** Format 2 counts these four, and has 0 for `decodedBytes`, `edgeRecords`, `gbwtRecords` and `occurrences`. */
  variantSites?: bigint;
  distinctPieces?: bigint;
  otherBases?: bigint;
  pathsPresent?: bigint;
}

export interface SummaryResult {
  query: SummaryQuery;
  bins: OverviewBin[];
  trace?: FeatureQueryTrace;
}

export interface PathCatalogInfo {
  pathCount: bigint;
  recordsPerPage: number;
  pageCount: number;
  identitySource: string;
  identitySourceSha256: string;
  membershipGroupCount: bigint;
  membershipOccurrenceTotal: bigint;
  membershipGroupUniquePathCountSum: bigint;
  codecDistribution: { deltaGroups: bigint; runGroups: bigint };
}

export interface NamedSourcePath {
  pathId: bigint;
  canonicalName: string;
  sample: string;
  contig: string;
  haplotype: bigint;
  fragment: bigint;
  sense: "unknown" | "generic" | "reference" | "haplotype";
}

export interface PathQuery extends CallOptions {
  sample?: string;
  contig?: string;
  /** The exact canonical name. */
  rawName?: string;
  /** 1,000 by default. */
  limit?: number;
}

export interface PathSearchResult {
  paths: NamedSourcePath[];
  truncated: boolean;
  trace?: FeatureQueryTrace;
}

export interface NamedTraversalGroup {
  traversalDigest: Uint8Array;
  occurrenceWeight: bigint;
  uniquePathCount: bigint;
  memberships: { pathId: bigint; multiplicity: bigint; reversedRelativeToGroup: boolean }[];
  orientedNodes?: BigUint64Array;
}

export interface TileMembership {
  reference: ReferenceDescriptor;
  coreStart: number;
  coreEnd: number;
  groups: NamedTraversalGroup[];
}

export interface PathMembershipResult {
  query: Region;
  paths: NamedSourcePath[];
  tiles: TileMembership[];
  trace?: FeatureQueryTrace;
}

export interface RegionWithPathMembership {
  region: RegionResult;
  pathMembership: PathMembershipResult;
  trace: { graph?: QueryTrace; membership: FeatureQueryTrace; catalog: FeatureQueryTrace };
}

/** A region by its fields, or as people type it: `chr1:100,000-110,000`, `HG002#1#chr6:5kb-6kb` or a gene's name. */
export type AnyRegion = Region | { region: string };

export interface NamedRegion extends Region {
  /** `sample#haplotype#contig`. */
  name: string;
}

export interface NamedQueryOptions extends CallOptions {
  /** Bases around the interval; 100 by default. */
  context?: number;
  /** Keeps only these, each a sample, `sample#haplotype` or a path's whole name. */
  samples?: readonly string[];
}

export type HaplotypeQuery = AnyRegion & NamedQueryOptions & { sequences?: boolean };

/** One pass of a path through a region, trimmed to it, in that path's own coordinates. */
export interface HaplotypeRow extends NamedRegion {
  /** "-" if the path runs against the queried one. */
  strand: "+" | "-";
  /** In the direction of the queried path; only with `sequences: true`. */
  sequence?: string;
}

export interface HaplotypeResult {
  region: NamedRegion;
  rows: HaplotypeRow[];
  /** Sentences that the user should read. */
  notes: string[];
  trace?: FeatureQueryTrace;
}

export interface Allele {
  /** Empty where the site is deleted. */
  sequence: string;
  /** Its segments, with the shared ones around them: `>1>2>4`. */
  traversal: string;
  /** The haplotypes that have this allele and no other. */
  count: number;
}

export interface Variant {
  /** Of the reference allele; the two are equal for a pure insertion. */
  start: number;
  end: number;
  /** The reference's first. */
  alleles: Allele[];
  /** For each of the result's haplotypes: an allele, -1 if it does not cross the site, or -2 if its copies differ. */
  genotypes: Int32Array;
  /** Each crossing by a haplotype that crosses more than once. */
  copies: { haplotype: number; allele: number }[];
  /** The haplotypes that have this allele in any copy. */
  carriers(allele: number): string[];
}

export interface VariantResult {
  region: NamedRegion;
  /** `sample#haplotype`. */
  haplotypes: string[];
  variants: Variant[];
  notes: string[];
  trace?: FeatureQueryTrace;
}

export type TextQuery = (AnyRegion | { regions: readonly string[] }) &
  NamedQueryOptions & {
    to: "gfa" | "fasta" | "bed" | "vcf" | "json";
    /** FASTA: one record for each distinct sequence. */
    collapse?: boolean;
    /** GFA: P lines in place of W lines. */
    pLines?: boolean;
    /** GFA: name segments by node id. */
    nodeIds?: boolean;
    onNote?(note: string): void;
  };

export type Layer = "bootstrap" | "directory" | "payload" | "extension";

export interface RequestRange {
  offset: bigint;
  length: number;
  layer: Layer;
  /** Its round, from 1. */
  dependencyGroup: number;
}

/** The ranges that the reader planned for one call. Opening has read the first 16 KiB and the root already. */
interface Trace {
  dependencyRounds: number;
  requestRanges: RequestRange[];
  totalBytes: number;
  uniqueBytes: number;
  duplicateBytes: number;
  /** Checking, decompressing and the rest of decoding. */
  integrityMs: number;
  decompressionMs: number;
  decompressionTaskMs: number;
  decodeMs: number;
}

export interface QueryTrace extends Trace {
  canonicalHash: string;
  bootstrapBytes: number;
  directoryBytes: number;
  payloadBytes: number;
  cacheHits: Record<Layer, number>;
  mergeMs: number;
  selectedChunks: number;
  selectedNodes: number;
  selectedTraversals: number;
}

export interface FeatureQueryTrace extends Trace {
  cacheHits: number;
  pagesAvoidedByLimit: number;
}

type CacheName = "directory" | "payload" | "extension" | "decodedFeature" | "decodedTile";

/** `memoryBytes` is the size of the archive's WebAssembly memory, which holds the caches. */
export type CacheStats = Record<`${CacheName}${"Bytes" | "Entries"}` | "memoryBytes", number>;
