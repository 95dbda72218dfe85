import { abortable } from "./abort.js";
import { readUpTo } from "./sources.js";
function holds(outer, inner) {
    return outer.offset <= inner.offset && Number(inner.offset - outer.offset) + inner.length <= outer.length;
}
export class SharedReads {
    source;
    #flights = new Set();
    constructor(source) {
        this.source = source;
    }
    async read(ranges, signal) {
        const others = [...this.#flights];
        const flights = [...new Set(ranges.map((range) => others.find((one) => holds(one, range)) ?? this.#start(range)))];
        for (const flight of flights)
            flight.waiters++;
        try {
            const reads = flights.map(async ({ offset, length, result }) => ({ offset, length, ...(await result) }));
            return await abortable(Promise.all(reads), signal);
        }
        finally {
            for (const flight of flights) {
                if (--flight.waiters === 0 && this.#flights.delete(flight))
                    flight.controller.abort();
            }
        }
    }
    abortAll(reason) {
        for (const flight of this.#flights)
            flight.controller.abort(reason);
    }
    #start({ offset, length }) {
        const controller = new AbortController();
        const result = readUpTo(this.source, offset, length, controller).finally(() => this.#flights.delete(flight));
        const flight = { offset, length, result, controller, waiters: 0 };
        this.#flights.add(flight);
        return flight;
    }
}
