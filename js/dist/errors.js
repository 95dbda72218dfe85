export class PngrError extends Error {
    name = "PngrError";
    kind = "io";
}
export class CorruptArchiveError extends PngrError {
    name = "CorruptArchiveError";
    kind = "corrupt";
}
export class CorruptRegionalPayloadError extends CorruptArchiveError {
    name = "CorruptRegionalPayloadError";
}
export class UnsupportedError extends PngrError {
    name = "UnsupportedError";
    kind = "unsupported";
}
export class UnsupportedArchiveVersionError extends UnsupportedError {
    name = "UnsupportedArchiveVersionError";
}
export class UnsupportedRegionalPayloadVersionError extends UnsupportedError {
    name = "UnsupportedRegionalPayloadVersionError";
}
export class UnsupportedChunkCodecError extends UnsupportedError {
    name = "UnsupportedChunkCodecError";
}
export class HttpRangeResponseError extends PngrError {
    name = "HttpRangeResponseError";
    kind = "http";
}
export class RemoteObjectChangedError extends PngrError {
    name = "RemoteObjectChangedError";
    kind = "changed";
}
export class NotFoundError extends RangeError {
    name = "NotFoundError";
    kind = "not_found";
}
export class LimitError extends RangeError {
    name = "LimitError";
    kind = "limit";
}
function unsupported(message) {
    if (/: codec \d+ is unknown/.test(message))
        return new UnsupportedChunkCodecError(message);
    if (/payload.* version/.test(message))
        return new UnsupportedRegionalPayloadVersionError(message);
    if (/version|it is in format \d+/.test(message))
        return new UnsupportedArchiveVersionError(message);
    return new UnsupportedError(message);
}
const classes = {
    usage: RangeError,
    not_found: NotFoundError,
    corrupt: CorruptArchiveError,
    limit: LimitError,
    http: HttpRangeResponseError,
    changed: RemoteObjectChangedError,
};
export function errorFrom(value) {
    const { kind, message } = value;
    return kind === "unsupported" ? unsupported(message) : new (classes[kind] ?? PngrError)(message);
}
