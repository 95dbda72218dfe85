/**
 * The bytes of sample.pngr, which scripts/build.js embeds. It is 5 kb of the example graph, from `pngr encode` with
 * `--contig chr1 --start 100000 --end 105000 --annotations examples/example.gff3`.
 */
export function sampleArchive(): Uint8Array<ArrayBuffer>;
