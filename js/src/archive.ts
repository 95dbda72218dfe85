import type { Calls } from "./calls.js";
import type { Arguments } from "./core.js";
import { rowsOf, shareOutBases, type VariantPart, variantsOf } from "./haplotypes.js";
import { regionArguments, sampleArguments } from "./queries.js";
import { textStream } from "./text.js";
import { type GroupColumns, regionTile, tileArguments, traversalGroups } from "./tiles.js";
import { type CoreTrace, featureTrace, type GraphFacts, queryTrace, type Traced } from "./traces.js";
import type * as T from "./types.js";

/** The reply of "open". */
export interface Opened {
  formatVersion: 1 | 2;
  references: T.ReferenceDescriptor[];
  capabilities: T.ArchiveCapabilities;
  trace: CoreTrace;
}

/** Each part of a region but the last is a tile. */
type RegionPart = { tile: T.TileFields } | { tile?: undefined; graph: T.RegionGraph; facts?: GraphFacts };
type MembershipPart = Traced<{
  tile?: Omit<T.TileMembership, "groups"> & { groups: GroupColumns };
  pathIds: BigUint64Array;
  paths: T.NamedSourcePath[];
}>;

/** An open archive of either format. Get one from `openPangenome`. Calls may run concurrently. */
export class PangenomeArchive {
  readonly formatVersion: 1 | 2;
  /** What the traversals of `query` and `queryTiles` are. */
  readonly semantics: T.HaplotypeSemantics = "anonymous-distinct-weighted-tile-paths";
  /** What opening read. */
  readonly openTrace: T.FeatureQueryTrace;
  readonly #opened: Opened;

  constructor(
    /** The core's operations, for the package's other entries. Their names and replies may change. */
    readonly calls: Calls,
    opened: Opened,
  ) {
    this.formatVersion = opened.formatVersion;
    this.openTrace = featureTrace(opened, {}).trace as T.FeatureQueryTrace;
    this.#opened = opened;
  }

  /** One for each fragment of each reference path. */
  references(): T.ReferenceDescriptor[] {
    return this.#opened.references.map((reference) => ({ ...reference }));
  }

  capabilities(): T.ArchiveCapabilities {
    return { ...this.#opened.capabilities };
  }

  async info({ signal }: { signal?: AbortSignal } = {}): Promise<T.ArchiveInfo> {
    const info = await this.calls.run<T.ArchiveInfo>("info", {}, signal);
    const known = { formatVersion: this.formatVersion, haplotypeSemantics: this.semantics };
    return { ...info, ...known, references: this.references() };
  }

  /** A region's graph, and the tiles that it came from. */
  async query(query: T.RegionQuery): Promise<T.RegionResult> {
    const tiles: T.RegionTile[] = [];
    let rest = {} as Pick<T.RegionResult, "graph" | "trace">;
    for await (const part of this.calls.stream<RegionPart>("query", regionArguments(query), query.signal)) {
      if (part.tile) tiles.push(regionTile(part.tile));
      else rest = { graph: part.graph, ...queryTrace(part, query) };
    }
    return { query, semantics: this.semantics, tiles, ...rest };
  }

  /** The tiles one at a time, each decoded when it is asked for. */
  async *queryTiles(query: T.RegionQuery): AsyncGenerator<T.RegionTile, void> {
    const values = { ...regionArguments(query), tilesOnly: true };
    for await (const part of this.calls.stream<RegionPart>("query", values, query.signal)) {
      if (part.tile) yield regionTile(part.tile);
      else queryTrace(part, query);
    }
  }

  /** What a query would read. It reads no tile. */
  async planRegion(query: T.RegionQuery): Promise<T.RegionPlan> {
    const plan = await this.calls.run<T.RegionPlan>("planRegion", regionArguments(query), query.signal);
    const { sample, contig, start, end } = query;
    return { ...plan, sample, contig, start, end };
  }

  async searchLoci(query: T.LocusQuery): Promise<T.LocusSearchResult> {
    const { name, mode, sample, contig, limit } = query;
    if (typeof name !== "string") throw new TypeError("name must be a string");
    return this.#traced("searchLoci", { name, mode, sample, contig, limit }, query);
  }

  async summary(query: T.SummaryQuery): Promise<T.SummaryResult> {
    const values = { ...regionArguments(query), maxBins: query.maxBins };
    const result = await this.#traced<T.SummaryResult>("summary", values, query);
    for (const bin of result.bins) {
      bin.coverageFraction = (bin.reference.end - bin.reference.start) / (bin.fullBinEnd - bin.fullBinStart);
    }
    return { ...result, query };
  }

  pathCatalogInfo({ signal }: { signal?: AbortSignal } = {}): Promise<T.PathCatalogInfo> {
    return this.calls.run("pathCatalogInfo", {}, signal);
  }

  async pathById(id: bigint, options?: T.CallOptions): Promise<T.NamedSourcePath | undefined> {
    return (await this.pathsByIds([id], options))[0];
  }

  async pathsByIds(ids: Iterable<bigint>, options: T.CallOptions = {}): Promise<(T.NamedSourcePath | undefined)[]> {
    const reply = await this.#traced<{ paths: (T.NamedSourcePath | null)[] }>("pathsByIds", { ids: [...ids] }, options);
    return reply.paths.map((path) => path ?? undefined);
  }

  searchPaths(query: T.PathQuery = {}): Promise<T.PathSearchResult> {
    const { sample, contig, rawName, limit } = query;
    return this.#traced("searchPaths", { sample, contig, rawName, limit }, query);
  }

  /** Who takes each of a tile's traversals, in their order. */
  async tilePathMemberships(tile: T.RegionTile, options: T.CallOptions = {}): Promise<T.NamedTraversalGroup[]> {
    const { tiles } = await this.#memberships(tileArguments(tile), options);
    return tiles.flatMap(({ groups }) => groups);
  }

  async pathMembership(query: T.Region & T.CallOptions): Promise<T.PathMembershipResult> {
    const { pathIds, ...result } = await this.#memberships({ ...regionArguments(query), withPaths: true }, query);
    return { ...result, query };
  }

  async queryWithPathMembership(query: T.RegionQuery): Promise<T.RegionWithPathMembership> {
    const options = { signal: query.signal, trace: true };
    const region = await this.query(query);
    const { tiles, pathIds, trace: membership } = await this.#memberships(regionArguments(query), options);
    const { paths, trace: catalog } = await this.#traced<T.PathSearchResult>(
      "pathsByIds",
      { ids: [...pathIds] },
      options,
    );
    const trace = { graph: region.trace, membership, catalog } as T.RegionWithPathMembership["trace"];
    return { region, pathMembership: { query, paths, tiles }, trace };
  }

  /** Where a region lies that was typed loosely, or as a gene's name. */
  resolveRegion(region: string, { signal }: { signal?: AbortSignal } = {}): Promise<T.NamedRegion> {
    return this.calls.run("resolveRegion", { region }, signal);
  }

  /** The genes that overlap a region, by position. */
  async genes(query: T.AnyRegion & T.CallOptions): Promise<T.Gene[]> {
    return (await this.#traced<{ genes: T.Gene[] }>("genes", regionArguments(query), query)).genes;
  }

  /** Where each haplotype's copies of a region lie in its own coordinates, and their sequences. Format 2 only. */
  async haplotypes(query: T.HaplotypeQuery): Promise<T.HaplotypeResult> {
    const values = { ...regionArguments(query), ...sampleArguments(query), sequences: query.sequences };
    type Part = Traced<T.HaplotypeResult> & { fields: unknown[]; bases: Uint8Array };
    const parts = await this.#parts<Part>("haplotypes", values, query);
    const { region, fields, notes, ...last } = parts.pop() as Part;
    const rows = rowsOf(fields);
    const bases = parts.map((part) => part.bases);
    if (query.sequences) shareOutBases(bases, rows);
    return { region, rows, notes, ...featureTrace(last, query) };
  }

  /** The top-level variant sites that overlap a region, with their carriers. Format 2 only. */
  async variants(query: T.AnyRegion & T.NamedQueryOptions): Promise<T.VariantResult> {
    type Part = VariantPart & Traced<Omit<T.VariantResult, "variants">>;
    const parts = await this.#parts<Part>("variants", { ...regionArguments(query), ...sampleArguments(query) }, query);
    const { region, haplotypes, ...last } = parts.at(-1) as Part;
    const variants = parts.flatMap((part) => variantsOf(part, haplotypes));
    return { region, haplotypes, variants, notes: parts.flatMap(({ notes }) => notes), ...featureTrace(last, query) };
  }

  /** The bytes that `pngr query` writes, made as they are read, in bounded memory. */
  text(query: T.TextQuery): ReadableStream<Uint8Array> {
    return textStream(this.calls, query);
  }

  cacheStats(): T.CacheStats {
    return this.calls.cacheStats();
  }

  clearCaches(): void {
    this.calls.run("clearCaches").catch(() => {}); // a closed archive has no caches
  }

  /** Ends all queries, closes the source and frees the memory. */
  close(): Promise<void> {
    return this.calls.close();
  }

  async #traced<R>(operation: string, values: Arguments, options: T.CallOptions): Promise<R> {
    type Reply = Traced<R> & { pagesAvoidedByLimit?: number };
    const reply = await this.calls.run<Reply>(operation, { ...values, trace: !!options.trace }, options.signal);
    const { trace, pagesAvoidedByLimit, ...result } = reply;
    return { ...result, ...featureTrace(reply, options) } as R;
  }

  async #parts<Part>(operation: string, values: Arguments, options: T.CallOptions): Promise<Part[]> {
    const parts: Part[] = [];
    const traced = { ...values, trace: !!options.trace };
    for await (const part of this.calls.stream<Part>(operation, traced, options.signal)) parts.push(part);
    return parts;
  }

  async #memberships(
    values: Arguments,
    options: T.CallOptions,
  ): Promise<Omit<T.PathMembershipResult, "query"> & { pathIds: BigUint64Array }> {
    const parts = await this.#parts<MembershipPart>("memberships", values, options);
    const tiles = parts.flatMap(({ tile }) => (tile ? [{ ...tile, groups: traversalGroups(tile.groups) }] : []));
    const { paths, pathIds, ...last } = parts.at(-1) as MembershipPart;
    return { paths, pathIds, tiles, ...featureTrace(last, options) };
  }
}
