// bench-viewer.js ARCHIVE CONTIG START: times the app in Chromium, with 50 ms a round trip, and prints JSON.
import { dirname, join } from "node:path";
import { host, launchBrowser, root } from "../test/support.js";

const [archive, contig, start] = process.argv.slice(2);
const RUNS = 5;
/** Keeps the work of this script, and of starting a page, out of what is timed. */
const PAUSE_MS = 1200;
const browser = await launchBrowser();
if (!browser) throw new Error("Chromium is not on PATH");
const app = await host("origin", join(root, "js/dist/app"));
const origin = await host("origin", dirname(archive), 0.05);

/** In the page: the times of its marks, and how many requests for the archive waited for one another. */
async function readClock(url) {
  const mark = (name) => performance.getEntriesByName(name)[0]?.startTime;
  while (!mark("pngr:picture")) await new Promise((resolve) => setTimeout(resolve, 500));
  const requests = performance.getEntriesByName(url).filter(({ startTime }) => startTime < mark("pngr:picture"));
  const roundOf = ({ startTime }) =>
    1 + Math.max(0, ...requests.filter(({ responseEnd }) => responseEnd <= startTime).map(roundOf));
  return {
    seconds: (mark("pngr:picture") - mark("pngr:open")) / 1000,
    pageSeconds: mark("pngr:picture") / 1000,
    rounds: Math.max(...requests.map(roundOf)),
    description: document.querySelector(".pngr-stage canvas").ariaLabel,
  };
}

/**
 * In a new page, with nothing cached. The archive's address is typed into the app, or with `linked` is in the page's.
 * @param {number} span @param {boolean} linked
 */
async function firstPicture(span, linked = false) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const url = origin.url(archive);
  const hash = new URLSearchParams({ region: `${contig}:${start}-${Number(start) + span}` });
  await page.waitForTimeout(PAUSE_MS);
  await page.goto(`${app.address}/index.html${linked ? `?${new URLSearchParams({ archive: url })}` : ""}#${hash}`);
  if (!linked) {
    await page.getByLabel("Address of an archive").fill(url);
    await page.waitForTimeout(PAUSE_MS);
    await page.keyboard.press("Enter");
  }
  await page.waitForTimeout(PAUSE_MS);
  return { page, ...(await page.evaluate(readClock, url)) };
}

/** @param {number} span @param {boolean} linked */
async function medianOfFirstPictures(span, linked = false) {
  const runs = [];
  while (runs.length < RUNS) {
    const { page, ...run } = await firstPicture(span, linked);
    runs.push(run);
    await page.close();
  }
  return runs.sort((one, other) => one.seconds - other.seconds)[RUNS >> 1];
}

/** Drags and zooms, with pauses in which new pictures arrive. Chromium's trace gives the page's tasks and frames. */
async function gestures() {
  const { page } = await firstPicture(1_000_000);
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  for (const turn of [-1, -1, -1, -1, 1, 1, 1, 1]) {
    await page.mouse.move(700, 500);
    for (let step = 0; step < 15; step++) await page.mouse.wheel(0, turn * 50);
    await page.mouse.down();
    await page.mouse.move(700 + 250 * turn, 500, { steps: 25 });
    await page.mouse.up();
    await page.locator('.pngr[aria-busy="false"]').waitFor();
  }
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const frames = events.filter(({ name }) => name === "FireAnimationFrame");
  const own = events.filter(({ pid, tid, dur }) => pid === frames[0].pid && tid === frames[0].tid && dur);
  const scripts = own.filter(({ name }) => name === "FunctionCall" || name === "RunMicrotasks");
  // All the script that starts in each sixtieth of a second in which any does; nested calls count once.
  const slots = new Map();
  let reached = 0;
  for (const { ts, dur } of scripts.sort((one, other) => one.ts - other.ts)) {
    const slot = Math.floor(ts / 16_667);
    slots.set(slot, (slots.get(slot) ?? 0) + Math.max(0, ts + dur - Math.max(ts, reached)));
    reached = Math.max(reached, ts + dur);
  }
  const times = [...slots.values()].sort((one, other) => one - other);
  const longest = Math.max(...own.filter(({ name }) => name === "RunTask").map(({ dur }) => dur));
  return {
    frames: times.length,
    frameSeconds: times[Math.floor(0.95 * times.length)] / 1e6,
    taskSeconds: longest / 1e6,
  };
}

try {
  const locus = await medianOfFirstPictures(10_000);
  const link = await medianOfFirstPictures(10_000, true);
  const megabase = await medianOfFirstPictures(1_000_000);
  console.log(JSON.stringify({ locus, link, megabase, gestures: await gestures() }));
} finally {
  await Promise.all([browser.close(), app.stop(), origin.stop()]);
}
