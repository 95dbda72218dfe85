export type ErrorKind = "not_found" | "corrupt" | "unsupported" | "limit" | "io" | "http" | "changed";

/** The base of pngr's errors. Bad arguments raise `TypeError` or `RangeError` instead. */
export class PngrError extends Error {
  override name = "PngrError";
  readonly kind: ErrorKind = "io";
}

export class CorruptArchiveError extends PngrError {
  override name = "CorruptArchiveError";
  override readonly kind = "corrupt";
}

/** From `decodeRegionalPayload`. */
export class CorruptRegionalPayloadError extends CorruptArchiveError {
  override name = "CorruptRegionalPayloadError";
}

/** A request that this archive's format cannot answer, and the base of the three below. */
export class UnsupportedError extends PngrError {
  override name = "UnsupportedError";
  override readonly kind = "unsupported";
}

export class UnsupportedArchiveVersionError extends UnsupportedError {
  override name = "UnsupportedArchiveVersionError";
}

export class UnsupportedRegionalPayloadVersionError extends UnsupportedError {
  override name = "UnsupportedRegionalPayloadVersionError";
}

export class UnsupportedChunkCodecError extends UnsupportedError {
  override name = "UnsupportedChunkCodecError";
}

export class HttpRangeResponseError extends PngrError {
  override name = "HttpRangeResponseError";
  override readonly kind = "http";
}

export class RemoteObjectChangedError extends PngrError {
  override name = "RemoteObjectChangedError";
  override readonly kind = "changed";
}

/** No such path, gene or region. */
export class NotFoundError extends RangeError {
  override name = "NotFoundError";
  readonly kind = "not_found";
}

/** Input past a stated limit. */
export class LimitError extends RangeError {
  override name = "LimitError";
  readonly kind = "limit";
}

// The core has one kind for all that it does not support, and its message says which.
function unsupported(message: string): UnsupportedError {
  if (/: codec \d+ is unknown/.test(message)) return new UnsupportedChunkCodecError(message);
  if (/payload.* version/.test(message)) return new UnsupportedRegionalPayloadVersionError(message);
  if (/version|it is in format \d+/.test(message)) return new UnsupportedArchiveVersionError(message);
  return new UnsupportedError(message);
}

const classes: Record<string, new (message: string) => Error> = {
  usage: RangeError,
  not_found: NotFoundError,
  corrupt: CorruptArchiveError,
  limit: LimitError,
  http: HttpRangeResponseError,
  changed: RemoteObjectChangedError,
};

/** The exception for the value of a failed step. */
export function errorFrom(value: unknown): Error {
  const { kind, message } = value as { kind: string; message: string };
  return kind === "unsupported" ? unsupported(message) : new (classes[kind] ?? PngrError)(message);
}
