// The public reader. It uses neither the DOM nor Node's modules.
export type { PangenomeArchive } from "./archive.js";
export type { WorkerLike } from "./engine.js";
export {
  CorruptArchiveError,
  CorruptRegionalPayloadError,
  type ErrorKind,
  HttpRangeResponseError,
  LimitError,
  NotFoundError,
  PngrError,
  RemoteObjectChangedError,
  UnsupportedArchiveVersionError,
  UnsupportedChunkCodecError,
  UnsupportedError,
  UnsupportedRegionalPayloadVersionError,
} from "./errors.js";
export { HttpRangeSource, type HttpRangeSourceOptions, type HttpRequestRecord } from "./http.js";
export { type ArchiveSource, type OpenPangenomeOptions, openPangenome } from "./open.js";
export { validateRegionQuery } from "./queries.js";
export {
  BlobRangeSource,
  MemoryRangeSource,
  type Origin,
  type PartialRead,
  type RangeReadOptions,
  type RangeSource,
  type RangeTraceSummary,
  type TracedRead,
  TracingRangeSource,
  validateArchiveRange,
} from "./sources.js";
export {
  canonicalGraphHash,
  canonicalHaplotypeTileHash,
  decodeRegionalPayload,
  detectArchiveVersion,
  detectRegionalPayloadVersion,
} from "./tiles.js";
export type * from "./types.js";

/** The version of pangenome-range's reader API that this package implements. */
export const PANGENOME_RANGE_API_VERSION = "0.1.0";
