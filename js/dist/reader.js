export { CorruptArchiveError, CorruptRegionalPayloadError, HttpRangeResponseError, LimitError, NotFoundError, PngrError, RemoteObjectChangedError, UnsupportedArchiveVersionError, UnsupportedChunkCodecError, UnsupportedError, UnsupportedRegionalPayloadVersionError, } from "./errors.js";
export { HttpRangeSource } from "./http.js";
export { openPangenome } from "./open.js";
export { BlobRangeSource, MemoryRangeSource, TracingRangeSource, validateArchiveRange, } from "./sources.js";
