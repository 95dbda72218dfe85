// Typed regions and their sizes, for pages that make a tube map of their own.

import type { ReferenceDescriptor } from "../types.js";
import { pure } from "./pure.js";
import type { Span } from "./scene.js";
import { regionText } from "./state.js";

export interface GenomicRegion extends Span {
  sample: string;
  contig: string;
}

export type GenomicCommand =
  ({ kind: "coordinate"; reference: ReferenceDescriptor; canonical: string } & Span) | { kind: "locus"; name: string };

export const DEFAULT_GRAPH_REGION_LIMITS = { maxSpanBp: 100_000, maxCompressedBytes: 4 * 2 ** 20, maxPayloads: 8 };

export function formatGenomicCoordinate(sample: string, contig: string, start: number, end: number): string {
  return regionText({ name: `${sample}#${contig}`, start, end });
}

/** Reads `sample#contig:start-end`, `sample contig:start-end`, `contig:start-end`, or a name without a colon. */
export function parseGenomicCommand(
  input: string,
  references: readonly ReferenceDescriptor[],
  preferredSample?: string,
): GenomicCommand {
  if (!input.trim()) throw new TypeError("give a gene's name, or a region such as chr1:1,000-2,000");
  if (!input.includes(":")) return { kind: "locus", name: input.trim() };
  const { name, start, end } = pure<{ name: string } & Partial<Span>>("parseRegion", { text: input });
  if (start === undefined || end === undefined || end <= start) {
    throw new RangeError(`'${input}' is no region; write contig:start-end, 0-based, with the start first`);
  }
  const spellings = ({ sample, haplotype, contig }: ReferenceDescriptor): string[] =>
    ["", `${sample}#`, `${sample} `, `${sample}#${haplotype ?? 0}#`].map((prefix) => prefix + contig);
  const named = references.filter((candidate) => spellings(candidate).includes(name.replace(/\s+/g, " ")));
  const sample = named.some((candidate) => candidate.sample === preferredSample) ? preferredSample : named[0]?.sample;
  const reference = named.find((part) => part.sample === sample && part.start < end && start < part.end);
  if (!reference) throw new RangeError(`no reference ${named.length > 0 ? `covers ${input}` : `is named ${name}`}`);
  const last = Number.isSafeInteger(end) ? end : reference.end;
  const canonical = formatGenomicCoordinate(reference.sample, reference.contig, start, last);
  return { kind: "coordinate", reference, start, end: last, canonical };
}

/** Whether a planned region is small enough for a tube map, and which limits it is past. */
export function decideGraphRegion(
  query: Span,
  plan: { compressedBytes: number | bigint; selectedChunks: number },
  limits: Partial<typeof DEFAULT_GRAPH_REGION_LIMITS> = {},
): { allowed: boolean; exceeded: ("span" | "compressedBytes" | "payloads")[] } {
  const { maxSpanBp, maxCompressedBytes, maxPayloads } = { ...DEFAULT_GRAPH_REGION_LIMITS, ...limits };
  const past = {
    span: query.end - query.start > maxSpanBp,
    compressedBytes: plan.compressedBytes > maxCompressedBytes,
    payloads: plan.selectedChunks > maxPayloads,
  };
  const exceeded = (Object.keys(past) as (keyof typeof past)[]).filter((limit) => past[limit]);
  return { allowed: exceeded.length === 0, exceeded };
}

/** `span` bases within the reference, centred on the locus if there is one, and else on the query. */
export function recommendedGraphRegion<Query extends Span>(
  query: Query,
  reference: Span,
  selectedLocus?: Span | { reference: Span },
  span = 40_000,
): Query {
  const centre = selectedLocus && "reference" in selectedLocus ? selectedLocus.reference : (selectedLocus ?? query);
  const length = Math.min(span, reference.end - reference.start);
  const start = Math.max(
    reference.start,
    Math.min(Math.floor((centre.start + centre.end - length) / 2), reference.end - length),
  );
  return { ...query, start, end: start + length };
}
