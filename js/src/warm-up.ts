// An engine compiles each function when it is first called, which would treble the time of a page's first query. So
// while the first request is under way, the same functions answer a query of a tiny archive.
import { sleep } from "./abort.js";
import type { PangenomeArchive } from "./archive.js";
import { tinyArchive } from "./binary.js";
import { HttpRangeSource } from "./http.js";

/** Node connects and sends on this thread, so the first request needs a moment of it. */
const CONNECT_MS = 6;
let started = false;

/** Its requests are answered here, and never sent. */
function tinySource(): HttpRangeSource {
  const bytes = Uint8Array.from(atob(tinyArchive), (letter) => letter.charCodeAt(0));
  const headers = { "content-range": `bytes 0-${bytes.length - 1}/${bytes.length}`, etag: '"0"' };
  return new HttpRangeSource("http://tiny.invalid", {
    fetch: async () => new Response(bytes, { status: 206, headers }),
  });
}

/**
 * Only the first call does anything. Each pause lets requests and answers through. Without `open`, this thread will
 * only move bytes for a worker.
 */
export async function warmUp(open?: (source: HttpRangeSource) => Promise<PangenomeArchive>): Promise<void> {
  if (started) return;
  started = true;
  await sleep(CONNECT_MS, undefined);
  if (!open) {
    await tinySource().readUpTo(0n, 16_384);
    return;
  }
  const archive = await open(tinySource());
  await sleep(0, undefined);
  await archive.haplotypes({ region: "c:100-114", trace: true });
  await archive.close();
}
