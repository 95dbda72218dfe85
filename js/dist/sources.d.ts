export interface RangeReadOptions {
    signal?: AbortSignal;
    cache?: RequestCache;
}
/** What is known of the file. The reader fails if it changes. */
export type Origin = {
    size?: bigint;
    version?: string;
    modified?: string;
};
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
export declare function validateArchiveRange(offset: bigint, length: number, size?: bigint): void;
/** `source.readUpTo`, for any source. */
export declare function readUpTo(source: RangeSource, offset: bigint, length: number, { signal }: RangeReadOptions): Promise<PartialRead>;
export declare class MemoryRangeSource implements RangeSource {
    #private;
    /** With `copy: false`, the caller must not change the bytes afterwards. */
    constructor(bytes: Uint8Array | ArrayBuffer, { copy }?: {
        copy?: boolean;
    });
    size(): Promise<bigint>;
    read(offset: bigint, length: number, { signal }?: RangeReadOptions): Promise<Uint8Array>;
}
export declare class BlobRangeSource implements RangeSource {
    readonly blob: Blob;
    constructor(blob: Blob);
    get name(): string | undefined;
    size(): Promise<bigint>;
    read(offset: bigint, length: number, { signal }?: RangeReadOptions): Promise<Uint8Array>;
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
export declare class TracingRangeSource implements RangeSource {
    #private;
    readonly source: RangeSource;
    readonly options: {
        layer?: string;
    };
    readonly reads: TracedRead[];
    constructor(source: RangeSource, options?: {
        layer?: string;
    });
    get name(): string | undefined;
    size(signal?: AbortSignal): Promise<bigint>;
    read(offset: bigint, length: number, options?: RangeReadOptions): Promise<Uint8Array>;
    readUpTo(offset: bigint, length: number, options?: RangeReadOptions): Promise<PartialRead>;
    strongIdentity(): string | undefined;
    close(): Promise<void>;
    summary(): RangeTraceSummary;
    clear(): void;
}
