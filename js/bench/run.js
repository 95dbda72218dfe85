// run.js FORMAT1 FORMAT2: runs workload.json on two archives of one graph, in Node and in Chromium, and prints JSON.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { openPangenome } from "pngr";
import { FileRangeSource } from "pngr/node";
import { host, launchBrowser, root, seeded, work } from "../test/support.js";
import { timeFirstAnswer, timeQueries } from "./measure.js";
import { gzippedReaderBytes, readerModules } from "./size.js";

const ROUND_TRIP_MS = 50;
const workload = JSON.parse(readFileSync(new URL("workload.json", import.meta.url)));

/** Regions of the first reference's longest stretch. @param {string} path */
async function placeQueries(path) {
  const archive = await openPangenome(await FileRangeSource.open(path));
  const references = archive.references().filter((one, _, [first]) => one.sample === first.sample);
  const [{ sample, contig, start, end }] = references.sort((a, b) => b.end - b.start - (a.end - a.start));
  await archive.close();
  const random = seeded(workload.seed);
  return workload.sizes
    .filter(({ bases }) => bases <= end - start)
    .flatMap(({ bases, count }) =>
      Array.from({ length: count }, () => start + random(end - start - bases)).map((from) => {
        return { sample, contig, start: from, end: from + bases, context: workload.context };
      }),
    );
}

/** @param {(task: Function, values: object) => Promise<object>} runFresh @param {string} entry */
async function measure(runFresh, entry) {
  const format1 = await runFresh(timeQueries, { entry, url: near.url("1.pngr"), method: "query", queries });
  const format2 = await runFresh(timeQueries, { entry, url: near.url("2.pngr"), method: "haplotypes", queries });
  const firstAnswers = [];
  for (const query of queries.slice(0, 9)) {
    const answer = await runFresh(timeFirstAnswer, { entry, url: far.url("2.pngr"), query });
    const { requests, rounds } = await far.log();
    const originRequests = requests.map(({ headers, round, bytes }) => ({ range: headers.range, round, bytes }));
    firstAnswers.push({ ...answer, originRounds: rounds, originRequests });
  }
  return { format1, format2, firstAnswers };
}

/** `fetch` is used once and then left idle for half a second, as it is in Chromium. */
async function inNode(task, values) {
  const script = `await (await fetch("${near.url("page.html")}")).text();
    await new Promise((resolve) => setTimeout(resolve, 500));
    console.log(JSON.stringify(await (${task})(${JSON.stringify(values)})));`;
  writeFileSync(join(work, "task.mjs"), script);
  return JSON.parse(execFileSync(process.execPath, [join(work, "task.mjs")], { encoding: "utf8" }));
}

/** The page has fetched the modules, and run none. */
async function inChromium(task, values) {
  const page = await browser.newPage();
  await page.goto(`${near.address}/page.html`, { waitUntil: "networkidle" });
  return page.evaluate(task, values).finally(() => page.close());
}

const dist = join(root, "js/dist");
cpSync(dist, join(work, "dist"), { recursive: true });
const modules = readerModules(dist);
writeFileSync(
  join(work, "page.html"),
  modules.map((name) => `<link rel="modulepreload" href="dist/${name}">`).join(""),
);
for (const format of [1, 2]) symlinkSync(resolve(process.argv[1 + format]), join(work, `${format}.pngr`));

const queries = await placeQueries(process.argv[2]);
const near = await host("origin", work);
const far = await host("origin", work, ROUND_TRIP_MS / 1000);
const browser = await launchBrowser();
try {
  const runs = { [`Node ${process.versions.node}`]: await measure(inNode, import.meta.resolve("pngr")) };
  if (browser) runs[`Chromium ${browser.version()}`] = await measure(inChromium, `${near.address}/dist/reader.js`);
  const gzippedBytes = gzippedReaderBytes(dist);
  console.log(JSON.stringify({ workload, queries, roundTripMs: ROUND_TRIP_MS, gzippedBytes, runs }));
} finally {
  await Promise.all([near.stop(), far.stop(), browser?.close()]);
}
