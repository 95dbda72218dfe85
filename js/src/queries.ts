// From a caller's query object to an operation's arguments.
import type { Arguments } from "./core.js";
import type { AnyRegion, NamedQueryOptions, Region } from "./types.js";

/** Throws a `TypeError` or a `RangeError` unless the names are text and the numbers are whole and in order. */
export function validateRegionQuery(query: Region & { context?: number }): void {
  for (const key of ["sample", "contig"] as const) {
    if (typeof query?.[key] !== "string" || query[key] === "") throw new TypeError(`${key} must be a non-empty string`);
  }
  for (const [key, value] of Object.entries({ start: query.start, end: query.end, context: query.context ?? 0 })) {
    if (typeof value !== "number") throw new TypeError(`${key} must be a number`);
    if (!Number.isSafeInteger(value) || value < 0) throw new RangeError(`${key} must be a whole number from 0`);
  }
  if (query.start >= query.end) {
    throw new RangeError("start must be less than end; coordinates are 0-based and half-open");
  }
}

export function regionArguments(query: AnyRegion & { context?: number; trace?: unknown }): Arguments {
  const options = { context: query?.context, trace: Boolean(query?.trace) };
  if (typeof query === "object" && "region" in query) return { ...options, region: query.region };
  validateRegionQuery(query);
  const { sample, contig, haplotype, start, end } = query;
  return { ...options, sample, contig, haplotype, start, end };
}

/** The core takes no names as all names, which is not what an empty list means. */
export function sampleArguments({ samples }: NamedQueryOptions): Arguments {
  if (samples?.length === 0) throw new RangeError("samples is empty; leave it out to keep all");
  return { samples };
}
