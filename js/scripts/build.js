// Builds dist/: the core as WebAssembly, then the TypeScript. Needs Emscripten, CMake and Ninja on PATH.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build as bundle } from "rolldown";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const build = "../build-wasm";
const ENTRIES = ["reader", "node", "viewer", "worker", "node-worker", "viewer/worker", "launcher"];

/** @param {string} program @param {string[]} options */
function run(program, ...options) {
  const { status, error } = spawnSync(program, options, { stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(1);
}

/**
 * Bytes as a string that src/compile.ts reads. No bundler, server or runtime then needs to be told of a second file.
 * The commonest bytes get the characters that take one byte in a script, which gzip packs far better than base64.
 * @param {string} path
 */
function embedded(path) {
  const bytes = readFileSync(path);
  const all = [...Array(256).keys()];
  const counts = all.map(() => 0);
  for (const byte of bytes) counts[byte]++;
  const escapes = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r" };
  const characters = all.map((code) => escapes[String.fromCharCode(code)] ?? String.fromCharCode(code));
  characters.sort((a, b) => Buffer.byteLength(a) - Buffer.byteLength(b));
  const commonest = all.toSorted((a, b) => counts[b] - counts[a]);
  const alphabet = all.map((byte) => characters[commonest.indexOf(byte)]);
  return `"${[...all, ...bytes].map((byte) => alphabet[byte]).join("")}"`;
}

if (!existsSync(`${build}/build.ninja`)) {
  run("emcmake", "cmake", "-S", "..", "-B", build, "-G", "Ninja", "--log-level=WARNING");
}
run("cmake", "--build", build, "--parallel", process.env.JOBS ?? "2");
rmSync("dist", { recursive: true, force: true });
run("node_modules/.bin/tsc", "--emitDeclarationOnly");
// A page that imports an entry waits for each level of imports in turn, so each entry is a few files and one level.
await bundle({
  input: Object.fromEntries(ENTRIES.map((name) => [name, `src/${name}.ts`])),
  preserveEntrySignatures: "allow-extension",
  external: [/^node:/, /\/(binary|sample)\.js$/],
  output: {
    dir: "dist",
    minify: {
      mangle: { keepNames: { class: true, function: false } },
      compress: { keepNames: { class: true, function: false } },
    },
    codeSplitting: { groups: [{ name: "shared", test: /src\/(compile|core|engine|errors)\.ts$/ }] },
    chunkFileNames: "[name].js",
  },
});
const tinyArchive = readFileSync("src/warm-up.pngr").toString("base64");
writeFileSync(
  "dist/binary.js",
  `export default ${embedded(`${build}/pngr.wasm`)};\nexport const tinyArchive = "${tinyArchive}";\n`,
);
writeFileSync("dist/viewer/binary.js", `export default ${embedded(`${build}/pngr-viewer.wasm`)};\n`);
const sample = readFileSync("src/viewer/sample.pngr").join();
writeFileSync("dist/viewer/sample.js", `export const sampleArchive = () => new Uint8Array([${sample}]);\n`);
chmodSync("dist/launcher.js", 0o755);
run("node_modules/.bin/vite", "build", "app", "--logLevel", "warn");
