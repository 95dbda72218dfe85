import { Status } from "./core.js";
import { errorFrom, LimitError, PngrError } from "./errors.js";
import { SharedReads } from "./shared-reads.js";
function asArguments(reads) {
    return {
        readOffset: reads.map((read) => read.offset),
        readLength: reads.map((read) => read.length),
        readBytes: reads.map((read) => read.bytes),
        ...reads[0]?.origin,
    };
}
export class Calls {
    #engine;
    #reads;
    #lastCall = 0;
    constructor(engine, source) {
        this.#engine = engine;
        this.#reads = new SharedReads(source);
    }
    async run(operation, values = {}, signal) {
        const call = ++this.#lastCall;
        try {
            return (await this.#step(call, { ...values, operation }, signal)).value;
        }
        catch (error) {
            this.#engine?.end(call);
            throw error;
        }
    }
    async *stream(operation, values = {}, signal) {
        const call = ++this.#lastCall;
        try {
            for (let more = true; more;) {
                const { status, value } = await this.#step(call, { ...values, operation }, signal);
                more = status === Status.more;
                yield value;
            }
        }
        finally {
            this.#engine?.end(call);
        }
    }
    cacheStats() {
        return this.#open().cacheStats();
    }
    async close() {
        if (!this.#engine)
            return;
        this.#engine.close();
        this.#engine = undefined;
        this.#reads.abortAll(new PngrError("the archive is closed"));
        await this.#reads.source.close?.();
    }
    #open() {
        if (!this.#engine)
            throw new PngrError("the archive is closed");
        return this.#engine;
    }
    async #step(call, values, signal) {
        const rounds = new Set();
        for (let supplied = {};;) {
            signal?.throwIfAborted();
            const outcome = await this.#open().step(call, { ...values, ...supplied });
            signal?.throwIfAborted();
            if (outcome.status === Status.failed)
                throw errorFrom(outcome.value);
            if (outcome.status !== Status.missing)
                return outcome;
            const { ranges } = outcome.value;
            const round = ranges.map(({ offset, length }) => `${offset}+${length}`).join();
            if (rounds.has(round))
                throw new LimitError("this needs larger caches than the archive was opened with");
            rounds.add(round);
            this.#open();
            supplied = asArguments(await this.#reads.read(ranges, signal));
        }
    }
}
