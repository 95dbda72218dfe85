import { Core } from "./core.js";
import { PngrError } from "./errors.js";
export class LocalEngine {
    #core = new Core();
    step(call, values) {
        return this.#core.step(call, values);
    }
    end(call) {
        this.#core.end(call);
    }
    cacheStats() {
        const stats = this.#core.step(0, { operation: "cacheStats" }).value;
        return { ...stats, memoryBytes: this.#core.memoryBytes };
    }
    close() { }
}
export function serve(post) {
    const engine = new LocalEngine();
    return ({ call, values }) => {
        if (!values)
            return engine.end(call);
        const outcome = engine.step(call, values);
        post({ call, outcome, stats: engine.cacheStats() }, outcome.buffers);
    };
}
export class WorkerEngine {
    worker;
    #waiting = new Map();
    #stats;
    #failure;
    constructor(worker) {
        this.worker = worker;
        worker.addEventListener("message", ({ data }) => {
            this.#stats = data.stats;
            this.#waiting.get(data.call)?.resolve(data.outcome);
            this.#waiting.delete(data.call);
        });
        worker.addEventListener("error", ({ message }) => {
            this.#fail(new PngrError(`pngr's worker failed: ${message ?? "its script could not be loaded"}`));
        });
    }
    step(call, values) {
        return new Promise((resolve, reject) => {
            if (this.#failure)
                throw this.#failure;
            this.#waiting.set(call, { resolve, reject });
            this.worker.postMessage({ call, values });
        });
    }
    end(call) {
        this.worker.postMessage({ call });
    }
    cacheStats() {
        return this.#stats;
    }
    close() {
        this.#fail(new PngrError("the archive is closed"));
    }
    #fail(failure) {
        this.#failure = failure;
        this.worker.terminate();
        for (const { reject } of this.#waiting.values())
            reject(failure);
        this.#waiting.clear();
    }
}
