export type ErrorKind = "not_found" | "corrupt" | "unsupported" | "limit" | "io" | "http" | "changed";
/** The base of pngr's errors. Bad arguments raise `TypeError` or `RangeError` instead. */
export declare class PngrError extends Error {
    name: string;
    readonly kind: ErrorKind;
}
export declare class CorruptArchiveError extends PngrError {
    name: string;
    readonly kind = "corrupt";
}
/** From `decodeRegionalPayload`. */
export declare class CorruptRegionalPayloadError extends CorruptArchiveError {
    name: string;
}
/** A request that this archive's format cannot answer, and the base of the three below. */
export declare class UnsupportedError extends PngrError {
    name: string;
    readonly kind = "unsupported";
}
export declare class UnsupportedArchiveVersionError extends UnsupportedError {
    name: string;
}
export declare class UnsupportedRegionalPayloadVersionError extends UnsupportedError {
    name: string;
}
export declare class UnsupportedChunkCodecError extends UnsupportedError {
    name: string;
}
export declare class HttpRangeResponseError extends PngrError {
    name: string;
    readonly kind = "http";
}
export declare class RemoteObjectChangedError extends PngrError {
    name: string;
    readonly kind = "changed";
}
/** No such path, gene or region. */
export declare class NotFoundError extends RangeError {
    name: string;
    readonly kind = "not_found";
}
/** Input past a stated limit. */
export declare class LimitError extends RangeError {
    name: string;
    readonly kind = "limit";
}
/** The exception for the value of a failed step. */
export declare function errorFrom(value: unknown): Error;
