// What the tests share: the native program, archives that it encodes, and hosts on loopback.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.PNGR_BUILD ?? join(root, "build");
export const example = join(root, "examples/example.gbz");
export const data = (name) => join(root, "tests/data", name);

export const work = mkdtempSync(join(tmpdir(), "pngr-test-"));
process.on("exit", () => rmSync(work, { recursive: true }));

/** Runs the native program, which must succeed. */
export function pngr(...words) {
  const done = spawnSync(join(build, "pngr"), words.map(String), { encoding: "utf8", maxBuffer: 1 << 28 });
  if (done.status !== 0) throw new Error(`pngr ${words.join(" ")}: ${done.error ?? done.stderr}`);
  return done;
}

/** The path of an archive in `work`. */
export function encoded(source, ...options) {
  const path = join(work, `${[source, ...options].map((word) => basename(`${word}`)).join("")}.pngr`);
  if (!existsSync(path)) pngr("encode", source, path, ...options);
  return path;
}

/** Runs "origin" or "servers" (nginx) of tests/e2e on a folder. */
export async function host(script, folder, ...options) {
  const words = [join(root, `tests/e2e/${script}.py`), folder, ...options.map(String)];
  const server = spawn("python3", words, { stdio: ["pipe", "pipe", "inherit"] });
  const { value: address } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (!address) throw new Error(`${script}.py did not start`);
  return {
    address,
    url: (file, faults = "plain") => `${address}/${script === "origin" ? `${faults}/` : ""}${basename(file)}`,
    /** The requests since the last call. */
    log: async () => (await fetch(`${address}/_log`)).json(),
    async stop() {
      server.stdin.end();
      await once(server, "exit");
    },
  };
}

/** Headless Chromium, from CHROMIUM or PATH; undefined if there is none. */
export async function launchBrowser() {
  const onPath = process.env.PATH.split(":").map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) return undefined;
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function npm(folder, ...words) {
  return execFileSync("npm", [...words, "--offline", "--no-audit", "--no-fund"], { cwd: folder, encoding: "utf8" });
}

/** A repeatable source of whole numbers below a bound. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
