import { type PartialRead, type RangeSource } from "./sources.js";
export interface ByteRange {
    offset: bigint;
    length: number;
}
/** A read that holds the range that was asked for, and perhaps more. */
export type Supplied = ByteRange & PartialRead;
export declare class SharedReads {
    #private;
    readonly source: RangeSource;
    constructor(source: RangeSource);
    /** One round. If it fails or is aborted, the reads that no other query waits for are aborted too. */
    read(ranges: readonly ByteRange[], signal: AbortSignal | undefined): Promise<Supplied[]>;
    abortAll(reason: unknown): void;
}
