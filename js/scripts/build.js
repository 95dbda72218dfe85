// Builds dist/: the core as WebAssembly, then the TypeScript. Needs Emscripten, CMake and Ninja on PATH.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const build = "../build-wasm";

/** @param {string} program @param {string[]} options */
function run(program, ...options) {
  const { status, error } = spawnSync(program, options, { stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(1);
}

/**
 * The module is a string inside a script, one character for each byte. No bundler, server or runtime then needs to be
 * told of a second file, and gzip packs this far better than base64.
 * @param {Buffer} binary
 */
function asScript(binary) {
  const escapes = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r" };
  return `export default "${binary.toString("latin1").replace(/[\\"\n\r]/g, (found) => escapes[found])}";\n`;
}

if (!existsSync(`${build}/build.ninja`)) {
  run("emcmake", "cmake", "-S", "..", "-B", build, "-G", "Ninja", "--log-level=WARNING");
}
run("cmake", "--build", build, "--parallel", process.env.JOBS ?? "2");
rmSync("dist", { recursive: true, force: true });
// Comments go into the declarations only, where editors show them.
run("node_modules/.bin/tsc", "--removeComments", "--declaration", "false");
run("node_modules/.bin/tsc", "--emitDeclarationOnly");
writeFileSync("dist/binary.js", asScript(readFileSync(`${build}/pngr.wasm`)));
writeFileSync("dist/viewer/binary.js", asScript(readFileSync(`${build}/pngr-viewer.wasm`)));
const sample = readFileSync("src/viewer/sample.pngr").join();
writeFileSync("dist/viewer/sample.js", `export const sampleArchive = () => new Uint8Array([${sample}]);\n`);
chmodSync("dist/launcher.js", 0o755);
run("node_modules/.bin/vite", "build", "app", "--logLevel", "warn");
