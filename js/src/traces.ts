// The core's trace, under the names that pangenome-range gives its fields.
import type { CallOptions, FeatureQueryTrace, Layer, QueryTrace } from "./types.js";

/** What `write_trace` puts into a reply. */
export interface CoreTrace {
  rounds: number;
  bytes: number;
  unique_bytes: number;
  duplicate_bytes: number;
  layer_bytes: Record<Layer, number>;
  cache_hits: Record<Layer, number>;
  decode_ms: number;
  check_ms: number;
  decompress_ms: number;
  ranges: { offset: number; length: number; layer: Layer; round: number }[];
}

export type Traced<T> = Omit<T, "trace"> & { trace?: CoreTrace };

export type GraphFacts = Pick<
  QueryTrace,
  "canonicalHash" | "mergeMs" | "selectedChunks" | "selectedNodes" | "selectedTraversals"
>;

function common(trace: CoreTrace): Omit<FeatureQueryTrace, "cacheHits" | "pagesAvoidedByLimit"> {
  return {
    dependencyRounds: trace.rounds,
    requestRanges: trace.ranges.map(({ offset, length, layer, round }) => ({
      offset: BigInt(offset),
      length,
      layer,
      dependencyGroup: round + 1,
    })),
    totalBytes: trace.bytes,
    uniqueBytes: trace.unique_bytes,
    duplicateBytes: trace.duplicate_bytes,
    integrityMs: trace.check_ms,
    decompressionMs: trace.decompress_ms,
    decompressionTaskMs: trace.decompress_ms,
    decodeMs: Math.max(0, trace.decode_ms - trace.check_ms - trace.decompress_ms),
  };
}

function delivered<T>(trace: T, options: CallOptions<T>): { trace: T } {
  if (typeof options.trace === "function") options.trace(trace);
  return { trace };
}

/** The `trace` field of a result, if one was asked for. */
export function featureTrace(
  reply: { trace?: CoreTrace; pagesAvoidedByLimit?: number },
  options: CallOptions,
): { trace?: FeatureQueryTrace } {
  const { trace, pagesAvoidedByLimit = 0 } = reply;
  if (!trace) return {};
  const cacheHits = Object.values(trace.cache_hits).reduce((sum, hits) => sum + hits);
  return delivered({ ...common(trace), cacheHits, pagesAvoidedByLimit }, options);
}

export function queryTrace(
  { trace, facts }: { trace?: CoreTrace; facts?: GraphFacts },
  options: CallOptions<QueryTrace>,
): { trace?: QueryTrace } {
  if (!trace || !facts) return {};
  const { bootstrap: bootstrapBytes, directory: directoryBytes, payload: payloadBytes } = trace.layer_bytes;
  const bytes = { bootstrapBytes, directoryBytes, payloadBytes };
  return delivered({ ...common(trace), ...facts, ...bytes, cacheHits: trace.cache_hits }, options);
}
