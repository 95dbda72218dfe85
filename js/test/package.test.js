// The tarballs as users get them: installed into an empty folder, then used from Node, Vite and Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as vite from "vite";
import { gzippedReaderBytes, readerModules } from "../bench/size.js";
import { attempt, checkFaults, REGION } from "./faults.js";
import { build, encoded, example, host, launchBrowser, npm, pngr, root, work } from "./support.js";

const { version } = JSON.parse(readFileSync(join(root, "js/package.json")));
execFileSync("node", [join(root, "js/scripts/package.js"), build, work]);

function installed(name, ...packages) {
  const folder = join(work, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  npm(folder, "install", ...packages.map((one) => join(work, `${one}-${version}.tgz`)));
  return folder;
}

const site = installed("site", "pngr", `pngr-${process.platform}-${process.arch}`);
const command = join(site, "node_modules/.bin/pngr");
const file = encoded(example);
const bed = pngr("query", file, REGION, "--to", "bed").stdout;

const [pages, origin, other, nginx] = await Promise.all([
  host("origin", site),
  host("origin", work),
  host("origin", work),
  host("servers", work),
]);
const browser = await launchBrowser();
const inBrowser = { skip: !browser && "needs chromium" };
after(() => Promise.all([pages.stop(), origin.stop(), other.stop(), nginx.stop(), browser?.close()]));

const entry = `${pages.address}/node_modules/pngr/dist/reader.js`;

/** Writes a page that reads the region with and without a worker, and shows both answers. */
function writePage(name, specifier) {
  writeFileSync(
    join(site, name),
    `<script type="module">
      import { openPangenome } from "${specifier}";
      const read = async (worker) => {
        const archive = await openPangenome({ source: "${nginx.url(file)}", worker });
        return new Response(archive.text({ region: "${REGION}", to: "bed" })).text();
      };
      Promise.all([read(false), read(true)]).catch(String).then((answers) => { window.answers = answers; });
    </script>`,
  );
}

async function answersAt(url) {
  const page = await browser.newPage();
  await page.goto(url);
  return (await page.waitForFunction("window.answers", null, { timeout: 120_000 })).jsonValue();
}

test("the command passes on arguments, streams and status", () => {
  assert.equal(execFileSync(command, ["query", file, REGION, "--to", "bed"], { encoding: "utf8" }), bed);
  const regions = { input: "chr1\t300000\t305000\n", encoding: "utf8" };
  const piped = spawnSync(command, ["query", file, "--bed", "-", "--to", "bed"], regions).stdout;
  assert.equal(piped, pngr("query", file, "chr1:300000-305000", "--to", "bed").stdout);
  const refused = spawnSync(command, ["query", "--no-such-option"], { encoding: "utf8" });
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /no-such-option/);
});

test("the command encodes, and serves the viewer with the result", async () => {
  execFileSync(command, ["encode", example, "own.pngr"], { cwd: site });
  assert.deepEqual(readFileSync(join(site, "own.pngr")), readFileSync(file));
  const server = spawn(command, ["view", "own.pngr"], { cwd: site });
  try {
    const page = await fetch(String((await once(server.stdout, "data"))[0]).trim());
    assert.equal(await page.text(), readFileSync(join(root, "js/dist/app/index.html"), "utf8"));
  } finally {
    server.kill();
  }
});

test("the command passes on a signal, and ends by it", async () => {
  const child = spawn(command, ["query", origin.url(file, "stall"), REGION, "--timeout", "3600"]);
  while ((await origin.log()).requests.length === 0) assert.equal(child.exitCode, null);
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "close"), [null, "SIGTERM"]);
});

test("the packaged program needs only the C library, and verifies certificates without the build's folder", () => {
  const program = join(site, `node_modules/pngr-${process.platform}-${process.arch}/pngr`);
  const dynamic = execFileSync("readelf", ["-d", program], { encoding: "utf8" });
  assert.doesNotMatch(dynamic, /RPATH|RUNPATH/);
  for (const [, library] of dynamic.matchAll(/\(NEEDED\).*\[(.*)\]/g)) {
    assert.match(library, /^(lib(c|m|dl|rt|pthread)\.so|ld-linux)/);
  }
  const tests = [join(root, "tests/e2e/test_http.py"), "-q", "-k", "tls_is_verified", "-p", "no:cacheprovider"];
  execFileSync("python3", ["-m", "pytest", ...tests], { env: { ...process.env, PNGR: program } });
});

test("without the platform package the library works, and the command says what is missing", () => {
  const bare = installed("bare", "pngr");
  const script = `
    import { openPangenome } from "pngr/reader";
    import { FileRangeSource } from "pngr/node";
    const archive = await openPangenome(await FileRangeSource.open(${JSON.stringify(file)}));
    for await (const chunk of archive.text({ region: "${REGION}", to: "bed" })) process.stdout.write(chunk);
    await archive.close();`;
  assert.equal(execFileSync("node", ["--input-type=module", "-e", script], { cwd: bare, encoding: "utf8" }), bed);
  const launched = spawnSync(join(bare, "node_modules/.bin/pngr"), ["--version"], { encoding: "utf8" });
  assert.equal(launched.status, 1);
  assert.match(launched.stderr, /needs the package pngr-\w+-\w+/);
});

test("the reader entry with its WebAssembly is at most 200 kB gzipped", () => {
  const dist = join(site, "node_modules/pngr/dist");
  assert.ok(readerModules(dist).includes("binary.js"));
  assert.ok(gzippedReaderBytes(dist) <= 200_000, `${gzippedReaderBytes(dist)} bytes`);
});

test("the types compile in a strict project without Node's", () => {
  writeFileSync(
    join(site, "typed.ts"),
    `import { openPangenome, type RegionTile } from "pngr";
     const archive = await openPangenome("a.pngr");
     export const tiles: RegionTile[] = (await archive.query({ sample: "a", contig: "b", start: 0, end: 1 })).tiles;
     // @ts-expect-error
     archive.text({ region: "a", to: "bam" });`,
  );
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  const checked = spawnSync(join(root, "js/node_modules/.bin/tsc"), options, { cwd: site, encoding: "utf8" });
  assert.equal(checked.status, 0, checked.stdout);
});

test("a plain module script reads from nginx on another origin", inBrowser, async () => {
  writePage("plain.html", entry);
  assert.deepEqual(await answersAt(`${pages.address}/plain.html`), [bed, bed]);
});

test("Vite needs no configuration, in a build or in development", inBrowser, async () => {
  writePage("index.html", "pngr");
  const settings = { root: site, configFile: false, logLevel: "error" };
  await vite.build({ ...settings, base: "./" });
  assert.deepEqual(await answersAt(`${pages.address}/dist/index.html`), [bed, bed]);
  const server = await vite.createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
  try {
    assert.deepEqual(await answersAt((await server.listen()).resolvedUrls.local[0]), [bed, bed]);
  } finally {
    await server.close();
  }
});

test("the whole reader runs inside a page's own worker", inBrowser, async () => {
  const values = JSON.stringify({ entry, url: nginx.url(file), region: REGION });
  writeFileSync(join(site, "own.js"), `(${attempt})(${values}).then(postMessage);`);
  const script = 'new Worker("own.js", { type: "module" }).onmessage = ({ data }) => { window.answers = data; }';
  writeFileSync(join(site, "own.html"), `<script>${script}</script>`);
  assert.equal(await answersAt(`${pages.address}/own.html`), bed);
});

test("hosts that misbehave, from Chromium", inBrowser, async (t) => {
  writeFileSync(join(site, "blank.html"), "");
  const page = await browser.newPage();
  await page.goto(`${pages.address}/blank.html`);
  const run = (url, options, region) => page.evaluate(attempt, { entry, url, region, options });
  await checkFaults(t, origin, other, run);

  await t.test("names a host without CORS", async () => {
    assert.match(await run(origin.url(file, "no-cors"), { httpRetries: 0 }, REGION), /CORS/);
  });
  await t.test("keeps the ranges of one URL parallel, though they may be cached", async () => {
    const read = async ({ entry, url }) => {
      const source = new (await import(entry)).HttpRangeSource(url);
      return (await Promise.all([0n, 5000n, 10_000n, 15_000n].map((offset) => source.read(offset, 100)))).length;
    };
    assert.equal(await page.evaluate(read, { entry, url: origin.url(file, "together=4") }), 4);
  });
});
