import { type PartialRead, type RangeReadOptions, type RangeSource } from "./sources.js";
export interface HttpRangeSourceOptions {
    fetch?: typeof fetch;
    /** Sent only to the origin of the URL itself. */
    headers?: HeadersInit;
    /** The default is "no-store", because Chrome's cache makes the ranges of one URL wait for each other. */
    cache?: RequestCache;
    /** Whether `size()` may fall back on HEAD when the host hides Content-Range. Queries never send it. */
    useHead?: boolean;
    /** Ignored: If-Range forces a preflight, and comparing each answer with the first does the same job. */
    useIfRange?: boolean;
    /** A host that ignores Range is put up with for a file of at most this size. The default is 0. */
    maxFullResponseBytes?: number;
    /** How long the host may stay silent. The default is 15,000. */
    timeoutMs?: number;
    /** Of each request. The default is 4. */
    retries?: number;
}
export interface HttpRequestRecord {
    method: "GET" | "HEAD";
    range?: string;
    /** Absent until a response has come. */
    status?: number;
}
export declare class HttpRangeSource implements RangeSource {
    #private;
    /** The URL without its password and query. */
    readonly name: string;
    /** The latest requests, retries included. */
    readonly requests: HttpRequestRecord[];
    constructor(url: string | URL, options?: HttpRangeSourceOptions);
    size(signal?: AbortSignal): Promise<bigint>;
    read(offset: bigint, length: number, options?: RangeReadOptions): Promise<Uint8Array>;
    readUpTo(offset: bigint, length: number, options?: RangeReadOptions): Promise<PartialRead>;
    strongIdentity(): string | undefined;
}
