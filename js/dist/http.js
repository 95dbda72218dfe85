import { abortable, onAbort, sleep } from "./abort.js";
import { HttpRangeResponseError } from "./errors.js";
import { fetchGuarded, parseHeaders, parseUrl, readBody } from "./fetch.js";
import { Lanes } from "./lanes.js";
import { PureCall, pure } from "./pure.js";
import { validateArchiveRange, } from "./sources.js";
const PARALLEL_REQUESTS = 6;
const LOGGED_REQUESTS = 10_000;
export class HttpRangeSource {
    name;
    requests = [];
    #url;
    #headers;
    #options;
    #lanes = new Lanes(PARALLEL_REQUESTS);
    #origin = {};
    constructor(url, options = {}) {
        this.#url = parseUrl(url);
        this.#headers = parseHeaders(this.#url, options.headers);
        this.#options = options;
        this.name = pure("publicUrl", { url: this.#url.href }).url;
    }
    async size(signal) {
        if (this.#origin.size === undefined)
            await this.readUpTo(0n, 1, { signal });
        if (this.#origin.size !== undefined)
            return this.#origin.size;
        const response = this.#options.useHead === false ? undefined : await this.#send({ method: "HEAD" }, { signal });
        const length = response?.ok && response.headers.get("content-length");
        if (length && /^\d+$/.test(length))
            return BigInt(length);
        throw new HttpRangeResponseError(`${this.name}: the host hides the file's size; let it expose Content-Range`);
    }
    async read(offset, length, options) {
        validateArchiveRange(offset, length, this.#origin.size);
        if (length === 0)
            return new Uint8Array();
        const { bytes } = await this.readUpTo(offset, length, options);
        validateArchiveRange(offset, length, this.#origin.size);
        return bytes;
    }
    async readUpTo(offset, length, options = {}) {
        const { retries, maxFullResponseBytes } = this.#options;
        const call = new PureCall("rangeRequest");
        try {
            let next = call.step({ url: this.name, offset, length, retries, maxFullResponseBytes, ...this.#origin });
            let body = new Uint8Array();
            while (next.next === "ask") {
                const { range, delayMs } = next;
                if (delayMs > 0)
                    await sleep(delayMs, options.signal);
                [next, body] = await this.#lanes.run(() => this.#attempt(call, range, options), options.signal);
            }
            const { start, end, origin } = next;
            return { bytes: body.subarray(start, end), origin };
        }
        finally {
            call.end();
        }
    }
    strongIdentity() {
        return this.#origin.version || undefined;
    }
    async #attempt(call, range, { signal, cache }) {
        const controller = new AbortController();
        const stopListening = onAbort(signal, () => controller.abort());
        const timeoutMs = this.#options.timeoutMs ?? 15_000;
        let timer;
        const restartTimer = () => {
            clearTimeout(timer);
            timer = setTimeout(() => controller.abort(), timeoutMs);
        };
        const failed = (what) => {
            signal?.throwIfAborted();
            const failure = controller.signal.aborted ? `timed out, sending nothing for ${timeoutMs / 1000} seconds` : what;
            return [call.step({ failure }), new Uint8Array()];
        };
        const orNothing = (work) => abortable(work, controller.signal).catch(() => undefined);
        let drained = false;
        try {
            restartTimer();
            const response = await orNothing(this.#send({ method: "GET", range }, { signal: controller.signal, cache }));
            if (!response)
                return failed("cannot be reached, or does not let this page read it (CORS)");
            const step = (event) => call.step({ ...event, ...this.#origin });
            const fields = [...response.headers].flat();
            const next = step({ status: response.status, fields, now: Math.floor(Date.now() / 1000) });
            if (next.next !== "read")
                return [next, new Uint8Array()];
            const body = await orNothing(readBody(response, next.mostBytes, restartTimer));
            if (!body)
                return failed("cut its answer short");
            drained = body.length <= next.mostBytes;
            const after = step({ bodyLength: body.length });
            if (after.next === "done")
                this.#origin = after.origin;
            return [after, body];
        }
        finally {
            clearTimeout(timer);
            stopListening();
            if (!drained)
                controller.abort();
        }
    }
    async #send(record, { signal, cache }) {
        if (this.requests.push(record) > 2 * LOGGED_REQUESTS)
            this.requests.splice(0, LOGGED_REQUESTS);
        const request = { ...record, signal, cache: cache ?? this.#options.cache ?? "no-store" };
        const response = await fetchGuarded(this.#options.fetch ?? fetch, this.#url, this.#headers, request);
        record.status = response.status;
        return response;
    }
}
