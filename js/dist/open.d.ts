import { PangenomeArchive } from "./archive.js";
import { type WorkerLike } from "./engine.js";
import { type RangeSource } from "./sources.js";
export type ArchiveSource = string | URL | Blob | RangeSource;
export interface OpenPangenomeOptions {
    source: ArchiveSource;
    /** Aborts the opening only. */
    signal?: AbortSignal;
    /** Decode off this thread: `true` in a browser, `nodeWorker()` in Node, or a worker that runs `pngr/worker`. */
    worker?: boolean | WorkerLike;
    fetch?: typeof fetch;
    httpHeaders?: HeadersInit;
    httpCache?: RequestCache;
    httpUseHead?: boolean;
    httpUseIfRange?: boolean;
    httpTimeoutMs?: number;
    httpRetries?: number;
    maxFullResponseBytes?: number;
    /** The defaults of these five are 1, 32, 8, 16 and 48 MiB. */
    directoryCacheBytes?: number;
    payloadCacheBytes?: number;
    extensionCacheBytes?: number;
    decodedFeatureCacheBytes?: number;
    decodedTileCacheBytes?: number;
    /** Ranges this close together are read as one. By default a gap is bridged only if it is small beside them. */
    payloadCoalescingGapBytes?: number;
    /** The defaults of these three are 16, 64 and 64 MiB. */
    maxRootBytes?: number;
    maxChunkBytes?: number;
    maxPageBytes?: number;
    /** Ignored: the core has zstd built in. */
    decompressor?: unknown;
}
/** Reads the archive's first bytes. Closing the archive closes its source, and so does a failure to open it. */
export declare function openPangenome(input: ArchiveSource | OpenPangenomeOptions): Promise<PangenomeArchive>;
