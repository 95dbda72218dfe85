import { abortable } from "./abort.js";
import { PangenomeArchive } from "./archive.js";
import binary from "./binary.js";
import { asArguments, Calls } from "./calls.js";
import { type Engine, LocalEngine, WorkerEngine, type WorkerLike } from "./engine.js";
import { HttpRangeSource } from "./http.js";
import { BlobRangeSource, type RangeSource, readUpTo } from "./sources.js";
import { warmUp } from "./warm-up.js";

export type ArchiveSource = string | URL | Blob | RangeSource;

export interface OpenPangenomeOptions {
  source: ArchiveSource;
  /** Aborts the opening only. */
  signal?: AbortSignal;
  /** Decode off this thread: `true` in a browser, `nodeWorker()` in Node, or a worker that runs `pngr/worker`. */
  worker?: boolean | WorkerLike;

  // For a URL; see HttpRangeSourceOptions.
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

function isSource(input: unknown): input is ArchiveSource {
  const isLocation = typeof input === "string" || input instanceof URL || input instanceof Blob;
  return isLocation || typeof (input as RangeSource | undefined)?.read === "function";
}

function rangeSource(options: OpenPangenomeOptions): RangeSource {
  const { source } = options;
  if (!isSource(source)) throw new TypeError("openPangenome takes a URL, a Blob, a RangeSource, or { source }");
  if (source instanceof Blob) return new BlobRangeSource(source);
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  return new HttpRangeSource(source, {
    fetch: options.fetch,
    headers: options.httpHeaders,
    cache: options.httpCache,
    useHead: options.httpUseHead,
    timeoutMs: options.httpTimeoutMs,
    retries: options.httpRetries,
    maxFullResponseBytes: options.maxFullResponseBytes,
  });
}

function engine(worker: OpenPangenomeOptions["worker"]): Engine {
  if (!worker) return new LocalEngine(binary);
  if (worker !== true) return new WorkerEngine(worker);
  if (typeof Worker === "undefined") throw new TypeError("in Node, give `worker: nodeWorker()` from pngr/node");
  return new WorkerEngine(new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));
}

/** What the core reads first, as `kHeadBytes` in src/reader/session.h. */
const HEAD = { offset: 0n, length: 16_384 };

/** The first read leaves before the core is compiled, so that the two overlap. */
async function open(source: RangeSource, options: Omit<OpenPangenomeOptions, "source">): Promise<PangenomeArchive> {
  const sizes = Object.fromEntries(Object.entries(options).filter(([name]) => name.endsWith("Bytes")));
  const { signal, worker } = options;
  let closing: Calls | RangeSource = source;
  const started = worker ? engine(worker) : undefined;
  try {
    signal?.throwIfAborted();
    const head = { ...HEAD, ...(await abortable(readUpTo(source, HEAD.offset, HEAD.length, { signal }), signal)) };
    const calls = new Calls(started ?? engine(false), source);
    closing = calls;
    await calls.run("configure", { ...(sizes as Record<string, number>), name: source.name ?? "the archive" });
    return new PangenomeArchive(calls, await calls.run("open", { trace: true, ...asArguments([head]) }, signal));
  } catch (error) {
    started?.close();
    await closing.close?.();
    throw error;
  }
}

/** Reads the archive's first bytes. Closing the archive closes its source, and so does a failure to open it. */
export async function openPangenome(input: ArchiveSource | OpenPangenomeOptions): Promise<PangenomeArchive> {
  const options = isSource(input) ? { source: input } : { ...input };
  const source = rangeSource(options);
  const opening = open(source, options);
  // If warming up fails, so does the opening, which says why.
  if (source instanceof HttpRangeSource) {
    warmUp(opening, options.worker ? undefined : (tiny) => open(tiny, {})).catch(() => {});
  }
  return opening;
}
