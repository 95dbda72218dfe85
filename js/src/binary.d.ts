/** The WebAssembly module, one character for each byte. scripts/build.js writes it. */
declare const binary: string;
export default binary;
/** warm-up.pngr in base64: three haplotypes of 116 bases, with R#0#c as the reference. */
export const tinyArchive: string;
