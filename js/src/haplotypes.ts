// Named rows and variants, from the core's columns.
import type { HaplotypeRow, Variant } from "./types.js";

type RowFields = [string, string, string, number | null, number, number, "+" | "-"];
const ROW_FIELDS = 7;

/** From the fields of each row in turn. */
export function rowsOf(fields: readonly unknown[]): HaplotypeRow[] {
  const rows: HaplotypeRow[] = [];
  for (let at = 0; at < fields.length; at += ROW_FIELDS) {
    const [name, sample, contig, haplotype, start, end, strand] = fields.slice(at, at + ROW_FIELDS) as RowFields;
    const row: HaplotypeRow = { name, sample, contig, start, end, strand };
    if (haplotype !== null) row.haplotype = haplotype;
    rows.push(row);
  }
  return rows;
}

/** Gives each row its sequence. `parts` hold them all, end to end. */
export function shareOutBases(parts: Uint8Array[], rows: HaplotypeRow[]): void {
  const decoder = new TextDecoder();
  let part: Uint8Array = new Uint8Array();
  for (const row of rows) {
    row.sequence = "";
    for (let wanted = row.end - row.start; wanted > 0; ) {
      if (part.length === 0) part = parts.shift() as Uint8Array;
      const taken = part.subarray(0, wanted);
      row.sequence += decoder.decode(taken);
      part = part.subarray(taken.length);
      wanted -= taken.length;
    }
  }
}

/** One part of the reply of "variants". */
export interface VariantPart {
  sites: Pick<Variant, "start" | "end" | "alleles" | "copies">[];
  /** For each site, an item for each haplotype. */
  genotypes: Uint32Array;
}

export function variantsOf({ sites, genotypes }: VariantPart, haplotypes: readonly string[]): Variant[] {
  function carriers(this: Variant, allele: number): string[] {
    const byCopy = new Set(this.copies.filter((copy) => copy.allele === allele).map((copy) => copy.haplotype));
    return haplotypes.filter((_, haplotype) => this.genotypes[haplotype] === allele || byCopy.has(haplotype));
  }
  const all = new Int32Array(genotypes.buffer);
  const count = haplotypes.length;
  return sites.map((site, index) => ({
    ...site,
    genotypes: all.subarray(index * count, (index + 1) * count),
    carriers,
  }));
}
