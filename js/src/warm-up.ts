// An engine compiles each function when it is first called, which would treble the time of a page's first query. So
// while the first request is under way, the same functions answer a query of a tiny archive.
import { sleep } from "./abort.js";
import type { PangenomeArchive } from "./archive.js";
import { tinyArchive } from "./binary.js";
import { HttpRangeSource } from "./http.js";

/** Node connects and sends on this thread, so a request needs a moment of it. */
const SENDING_MS = 6;
let started = false;

/** Its requests are answered here, and never sent. */
function tinySource(bytes: Uint8Array<ArrayBuffer>): HttpRangeSource {
  const headers = { "content-range": `bytes 0-${bytes.length - 1}/${bytes.length}`, etag: '"0"' };
  return new HttpRangeSource("http://tiny.invalid", {
    fetch: async () => new Response(bytes, { status: 206, headers }),
  });
}

/**
 * In a young process, the core's memories make a full garbage collection due. V8 begins it only when it next needs a
 * page for lasting objects, which would be as the answer is decoded. Keys are such objects, and these fill two pages.
 */
function collectGarbageIfDue(): void {
  for (const letter of "abcdef") Reflect.set({}, letter.repeat(100_000), 0);
}

/**
 * Only the first call does anything. Each pause lets requests and answers through. Without `open`, this thread will
 * only move bytes for a worker.
 */
export async function warmUp(
  opening: Promise<unknown>,
  open?: (source: HttpRangeSource) => Promise<PangenomeArchive>,
): Promise<void> {
  if (started) return;
  started = true;
  await sleep(SENDING_MS, undefined);
  const bytes = Uint8Array.from(atob(tinyArchive), (letter) => letter.charCodeAt(0));
  if (!open) {
    await tinySource(bytes).read(0n, bytes.length);
    return;
  }
  const archive = await open(tinySource(bytes));
  await sleep(0, undefined);
  await archive.haplotypes({ region: "c:100-114", trace: true });
  await archive.close();
  await opening;
  await sleep(SENDING_MS, undefined);
  collectGarbageIfDue();
}
