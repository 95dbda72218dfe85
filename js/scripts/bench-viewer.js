// bench-viewer.js ARCHIVE CONTIG START: times the app in Chromium, with 50 ms a round trip, and prints JSON.
import { dirname, join } from "node:path";
import { host, launchBrowser, root } from "../test/support.js";

const [archive, contig, start] = process.argv.slice(2);
const RUNS = 5;
const browser = await launchBrowser();
if (!browser) throw new Error("Chromium is not on PATH");
const app = await host("origin", join(root, "js/dist/app"));
const origin = await host("origin", dirname(archive), 0.05);

/** A new page, with nothing cached. The time runs from opening the archive. @param {number} span */
async function firstPicture(span) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const region = `${contig}:${start}-${Number(start) + span}`;
  const query = `${new URLSearchParams({ archive: origin.url(archive) })}#${new URLSearchParams({ region })}`;
  await page.goto(`${app.address}/index.html?${query}`);
  const seconds = await page.evaluate(async () => {
    const mark = (name) => performance.getEntriesByName(name)[0];
    while (!mark("pngr:picture")) await new Promise((resolve) => setTimeout(resolve, 200));
    return (mark("pngr:picture").startTime - mark("pngr:open").startTime) / 1000;
  });
  // The first round opens the archive, before the viewer counts.
  const rounds = 1 + Number((await page.getByRole("note").innerText()).match(/(\d+) round/)[1]);
  return { page, seconds, rounds, description: await page.locator(".pngr-stage canvas").getAttribute("aria-label") };
}

/** @param {number} span */
async function medianOfFirstPictures(span) {
  const runs = [];
  while (runs.length < RUNS) {
    const { page, ...run } = await firstPicture(span);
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
  const [locus, megabase] = [await medianOfFirstPictures(10_000), await medianOfFirstPictures(1_000_000)];
  console.log(JSON.stringify({ locus, megabase, gestures: await gestures() }));
} finally {
  await Promise.all([browser.close(), app.stop(), origin.stop()]);
}
