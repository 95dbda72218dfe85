// package.js BUILD OUT: packs dist/ and the native program in the folder BUILD as two tarballs in OUT.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [build, out] = process.argv.slice(2).map((path) => resolve(path));
const root = fileURLToPath(new URL("../..", import.meta.url));
const work = mkdtempSync(join(tmpdir(), "pngr-package-"));

/** @param {{ name: string }} manifest @param {Record<string, string>} files from each name to its source */
function pack(manifest, files) {
  const folder = join(work, manifest.name);
  const licences = { LICENSE: join(root, "LICENSE"), "NOTICES.md": join(root, "NOTICES.md") };
  for (const [name, source] of Object.entries({ ...files, ...licences })) {
    cpSync(source, join(folder, name), { recursive: true });
  }
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  execFileSync("npm", ["pack", "--silent", "--pack-destination", out], { cwd: folder, stdio: "inherit" });
}

try {
  mkdirSync(out, { recursive: true });
  const { scripts, devDependencies, files, ...library } = JSON.parse(readFileSync(join(root, "js/package.json")));
  const { version, license } = library;
  const name = `pngr-${process.platform}-${process.arch}`;
  // Named only here, so that `npm ci` in a checkout never looks for a package that this build makes.
  library.optionalDependencies = { [name]: version };
  pack(library, { dist: join(root, "js/dist"), "README.md": join(root, "docs/javascript.md") });

  const installed = join(work, "installed");
  execFileSync("cmake", ["--install", build, "--component", "program", "--strip", "--prefix", installed]);
  const description = "The native program behind the pngr package's command";
  const platform = { os: [process.platform], cpu: [process.arch], libc: ["glibc"] };
  pack({ name, version, description, license, ...platform }, { pngr: join(installed, "bin/pngr") });
} finally {
  rmSync(work, { recursive: true });
}
