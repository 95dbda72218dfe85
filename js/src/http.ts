// Ranges by `fetch`. The core judges each response and says when to try again; this file only moves bytes and waits.
import { abortable, onAbort, sleep } from "./abort.js";
import type { Arguments } from "./core.js";
import { HttpRangeResponseError } from "./errors.js";
import { connectionIsFree, fetchGuarded, joined, parseHeaders, parseUrl, readBody } from "./fetch.js";
import { Lanes } from "./lanes.js";
import { PureCall, pure } from "./pure.js";
import {
  type Origin,
  type PartialRead,
  type RangeReadOptions,
  type RangeSource,
  validateArchiveRange,
} from "./sources.js";

export interface HttpRangeSourceOptions {
  fetch?: typeof fetch;
  /** Sent only to the origin of the URL itself. */
  headers?: HeadersInit;
  /** The default is "no-store", because Chrome's cache makes the ranges of one URL wait for each other. */
  cache?: RequestCache;
  /** Whether `size()` may fall back on HEAD when the host hides Content-Range. Queries never send it. */
  useHead?: boolean;
  /** Ignored: If-Range forces a preflight, and comparing each answer with the first does the same job. */
  useIfRange?: boolean;
  /** A host that ignores Range is put up with for a file of at most this size. The default is 0. */
  maxFullResponseBytes?: number;
  /** How long the host may stay silent. The default is 15,000. */
  timeoutMs?: number;
  /** Of each request. The default is 4. */
  retries?: number;
}

export interface HttpRequestRecord {
  method: "GET" | "HEAD";
  range?: string;
  /** Absent until a response has come. */
  status?: number;
}

/** What src/wasm/sources.cpp says to do next, and which part of the body to keep, if any. */
type Next = { start?: number; end?: number } & (
  | { next: "ask"; range: string; delayMs: number }
  | { next: "read"; mostBytes: number }
  | { next: "done"; origin: Origin }
);

const PARALLEL_REQUESTS = 6;
const LOGGED_REQUESTS = 10_000;

export class HttpRangeSource implements RangeSource {
  /** The latest requests, retries included. */
  readonly requests: HttpRequestRecord[] = [];
  readonly #url: URL;
  readonly #headers: Headers;
  readonly #options: HttpRangeSourceOptions;
  readonly #lanes = new Lanes(PARALLEL_REQUESTS);
  #origin: Origin = {};
  #name: string | undefined;

  constructor(url: string | URL, options: HttpRangeSourceOptions = {}) {
    this.#url = parseUrl(url);
    this.#headers = parseHeaders(this.#url, options.headers);
    this.#options = options;
  }

  /** The URL without its password and query. */
  get name(): string {
    this.#name ??= pure<{ url: string }>("publicUrl", { url: this.#url.href }).url;
    return this.#name;
  }

  async size(signal?: AbortSignal): Promise<bigint> {
    if (this.#origin.size === undefined) await this.readUpTo(0n, 1, { signal });
    if (this.#origin.size !== undefined) return this.#origin.size;
    const response = this.#options.useHead === false ? undefined : await this.#send({ method: "HEAD" }, { signal });
    const length = response?.ok && response.headers.get("content-length");
    if (length && /^\d+$/.test(length)) return BigInt(length);
    throw new HttpRangeResponseError(`${this.name}: the host hides the file's size; let it expose Content-Range`);
  }

  async read(offset: bigint, length: number, options?: RangeReadOptions): Promise<Uint8Array> {
    validateArchiveRange(offset, length, this.#origin.size);
    if (length === 0) return new Uint8Array();
    const { bytes } = await this.readUpTo(offset, length, options);
    validateArchiveRange(offset, length, this.#origin.size);
    return bytes;
  }

  async readUpTo(offset: bigint, length: number, options: RangeReadOptions = {}): Promise<PartialRead> {
    const { retries, maxFullResponseBytes } = this.#options;
    const call = new PureCall("rangeRequest");
    // The origin goes with each event, since another read may have seen the file since this one began.
    const report = (event: Arguments): Next =>
      call.step({ url: this.name, offset, length, retries, maxFullResponseBytes, ...event, ...this.#origin });
    try {
      // The core has no say in the first attempt, so that can leave before the core has been compiled.
      let next: Next = { next: "ask", range: `bytes=${offset}-${offset + BigInt(length - 1)}`, delayMs: 0 };
      let body: Uint8Array;
      const parts: Uint8Array[] = [];
      while (next.next === "ask") {
        const { range, delayMs }: { range: string; delayMs: number } = next;
        if (delayMs > 0) await sleep(delayMs, options.signal);
        [next, body] = await this.#lanes.run(() => this.#attempt(report, range, options), options.signal);
        if (next.end) parts.push(body.subarray(next.start, next.end));
      }
      return { bytes: joined(parts), origin: (next as { origin: Origin }).origin };
    } finally {
      call.end();
    }
  }

  strongIdentity(): string | undefined {
    return this.#origin.version || undefined;
  }

  async #attempt(
    report: (event: Arguments) => Next,
    range: string,
    { signal, cache }: RangeReadOptions,
  ): Promise<[Next, Uint8Array]> {
    const controller = new AbortController();
    const stopListening = onAbort(signal, () => controller.abort());
    const timeoutMs = this.#options.timeoutMs ?? 15_000;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const restartTimer = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => controller.abort(), timeoutMs);
    };
    // What `fetch` throws is not passed on, since it may repeat the URL and its token.
    const failed = (what: string): [Next, Uint8Array] => {
      signal?.throwIfAborted();
      const failure = controller.signal.aborted ? `timed out, sending nothing for ${timeoutMs / 1000} seconds` : what;
      return [report({ failure }), new Uint8Array()];
    };
    const orNothing = <T>(work: Promise<T>) => abortable(work, controller.signal).catch(() => undefined);
    let drained = false;
    try {
      restartTimer();
      const response = await orNothing(this.#send({ method: "GET", range }, { signal: controller.signal, cache }));
      if (!response) return failed("cannot be reached, lacks CORS, or compresses the file");
      const fields = [...response.headers].flat();
      const next = report({ status: response.status, fields, now: Math.floor(Date.now() / 1000) });
      if (next.next !== "read") return [next, new Uint8Array()];
      const body = await orNothing(readBody(response, next.mostBytes, restartTimer));
      if (!body) return failed("cut its answer short");
      drained = body.length <= next.mostBytes;
      await connectionIsFree();
      const after = report({ bodyLength: body.length });
      if (after.next === "done") this.#origin = after.origin;
      return [after, body];
    } finally {
      clearTimeout(timer);
      stopListening();
      if (!drained) controller.abort();
    }
  }

  async #send(record: HttpRequestRecord, { signal, cache }: RangeReadOptions): Promise<Response> {
    if (this.requests.push(record) > 2 * LOGGED_REQUESTS) this.requests.splice(0, LOGGED_REQUESTS);
    const request = { ...record, signal, cache: cache ?? this.#options.cache ?? "no-store" };
    const response = await fetchGuarded(this.#options.fetch ?? fetch, this.#url, this.#headers, request);
    record.status = response.status;
    return response;
  }
}
