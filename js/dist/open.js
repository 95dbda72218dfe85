import { PangenomeArchive } from "./archive.js";
import { Calls } from "./calls.js";
import { LocalEngine, WorkerEngine } from "./engine.js";
import { HttpRangeSource } from "./http.js";
import { BlobRangeSource } from "./sources.js";
function isSource(input) {
    const isLocation = typeof input === "string" || input instanceof URL || input instanceof Blob;
    return isLocation || typeof input?.read === "function";
}
function rangeSource(options) {
    const { source } = options;
    if (!isSource(source))
        throw new TypeError("openPangenome takes a URL, a Blob, a RangeSource, or { source }");
    if (source instanceof Blob)
        return new BlobRangeSource(source);
    if (typeof source !== "string" && !(source instanceof URL))
        return source;
    return new HttpRangeSource(source, {
        fetch: options.fetch,
        headers: options.httpHeaders,
        cache: options.httpCache,
        useHead: options.httpUseHead,
        timeoutMs: options.httpTimeoutMs,
        retries: options.httpRetries,
        maxFullResponseBytes: options.maxFullResponseBytes,
    });
}
function engine(worker) {
    if (!worker)
        return new LocalEngine();
    if (worker !== true)
        return new WorkerEngine(worker);
    if (typeof Worker === "undefined")
        throw new TypeError("in Node, give `worker: nodeWorker()` from pngr/node");
    return new WorkerEngine(new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));
}
export async function openPangenome(input) {
    const options = isSource(input) ? { source: input } : { ...input };
    const source = rangeSource(options);
    const sizes = Object.fromEntries(Object.entries(options).filter(([name]) => name.endsWith("Bytes")));
    const name = source.name ?? "the archive";
    const calls = new Calls(engine(options.worker), source);
    try {
        await calls.run("configure", { ...sizes, name });
        return new PangenomeArchive(calls, await calls.run("open", {}, options.signal));
    }
    catch (error) {
        await calls.close();
        throw error;
    }
}
