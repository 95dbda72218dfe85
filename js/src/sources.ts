// Where an archive's bytes come from. http.ts and node.ts have the other two sources.
import { pure } from "./pure.js";

export interface RangeReadOptions {
  signal?: AbortSignal;
  cache?: RequestCache;
}

/** What is known of the file. The reader fails if it changes. */
export type Origin = { size?: bigint; version?: string; modified?: string };

export interface PartialRead {
  bytes: Uint8Array;
  origin: Origin;
}

export interface RangeSource {
  /** What messages call the archive. */
  readonly name?: string;
  size(signal?: AbortSignal): Promise<bigint>;
  /** Exactly `length` bytes. */
  read(offset: bigint, length: number, options?: RangeReadOptions): Promise<Uint8Array>;
  /** Fewer bytes only where the file ends. A source that has this is never asked for its size, which saves a round. */
  readUpTo?(offset: bigint, length: number, options?: RangeReadOptions): Promise<PartialRead>;
  strongIdentity?(): string | undefined;
  close?(): void | Promise<void>;
}

/** Throws unless `offset` and `length` name bytes of a file of this size. */
export function validateArchiveRange(offset: bigint, length: number, size?: bigint): void {
  if (typeof offset !== "bigint") throw new TypeError("an offset must be a bigint");
  if (offset < 0n || !Number.isSafeInteger(length) || length < 0) {
    throw new RangeError("an offset and a length must be whole numbers that are not negative");
  }
  if (size !== undefined && offset + BigInt(length) > size) {
    throw new RangeError(`${length} bytes at offset ${offset} lie past the end of a file of ${size} bytes`);
  }
}

/** `source.readUpTo`, for any source. */
export async function readUpTo(
  source: RangeSource,
  offset: bigint,
  length: number,
  { signal }: RangeReadOptions,
): Promise<PartialRead> {
  if (source.readUpTo) return source.readUpTo(offset, length, { signal });
  const size = BigInt(await source.size(signal));
  const within = Math.max(0, Math.min(length, Number(size - offset)));
  const bytes = within === 0 ? new Uint8Array() : await source.read(offset, within, { signal });
  if (bytes.length !== within) throw new RangeError(`the source gave ${bytes.length} bytes when asked for ${within}`);
  return { bytes, origin: { size, version: source.strongIdentity?.() } };
}

export class MemoryRangeSource implements RangeSource {
  readonly #bytes: Uint8Array;

  /** With `copy: false`, the caller must not change the bytes afterwards. */
  constructor(bytes: Uint8Array | ArrayBuffer, { copy = true }: { copy?: boolean } = {}) {
    const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
    this.#bytes = copy ? new Uint8Array(view) : view;
  }

  async size(): Promise<bigint> {
    return BigInt(this.#bytes.length);
  }

  async read(offset: bigint, length: number, { signal }: RangeReadOptions = {}): Promise<Uint8Array> {
    signal?.throwIfAborted();
    validateArchiveRange(offset, length, BigInt(this.#bytes.length));
    return new Uint8Array(this.#bytes.subarray(Number(offset), Number(offset) + length));
  }
}

export class BlobRangeSource implements RangeSource {
  constructor(readonly blob: Blob) {}

  get name(): string | undefined {
    return (this.blob as File).name;
  }

  async size(): Promise<bigint> {
    return BigInt(this.blob.size);
  }

  async read(offset: bigint, length: number, { signal }: RangeReadOptions = {}): Promise<Uint8Array> {
    signal?.throwIfAborted();
    validateArchiveRange(offset, length, BigInt(this.blob.size));
    return new Uint8Array(await this.blob.slice(Number(offset), Number(offset) + length).arrayBuffer());
  }
}

export interface TracedRead {
  offset: bigint;
  length: number;
  layer?: string;
  /** Absent while the read is in flight. */
  elapsedMs?: number;
  failed?: boolean;
}

export interface RangeTraceSummary {
  reads: number;
  totalBytes: number;
  uniqueBytes: number;
  duplicateBytes: number;
}

/** Logs the reads of another source, in call order. */
export class TracingRangeSource implements RangeSource {
  readonly reads: TracedRead[] = [];

  constructor(
    readonly source: RangeSource,
    readonly options: { layer?: string } = {},
  ) {}

  get name(): string | undefined {
    return this.source.name;
  }

  size(signal?: AbortSignal): Promise<bigint> {
    return this.source.size(signal);
  }

  async read(offset: bigint, length: number, options?: RangeReadOptions): Promise<Uint8Array> {
    const read = async (): Promise<PartialRead> => ({
      bytes: await this.source.read(offset, length, options),
      origin: {},
    });
    return (await this.#log(offset, length, read)).bytes;
  }

  readUpTo(offset: bigint, length: number, options: RangeReadOptions = {}): Promise<PartialRead> {
    return this.#log(offset, length, () => readUpTo(this.source, offset, length, options));
  }

  strongIdentity(): string | undefined {
    return this.source.strongIdentity?.();
  }

  async close(): Promise<void> {
    await this.source.close?.();
  }

  summary(): RangeTraceSummary {
    const readOffset = this.reads.map((read) => read.offset);
    const readLength = this.reads.map((read) => read.length);
    return pure("summarizeReads", { readOffset, readLength });
  }

  clear(): void {
    this.reads.length = 0;
  }

  async #log(offset: bigint, length: number, read: () => Promise<PartialRead>): Promise<PartialRead> {
    const entry: TracedRead = { offset, length, ...this.options };
    const start = performance.now();
    this.reads.push(entry);
    try {
      const result = await read();
      entry.length = result.bytes.length;
      return result;
    } catch (error) {
      entry.failed = true;
      throw error;
    } finally {
      entry.elapsedMs = performance.now() - start;
    }
  }
}
