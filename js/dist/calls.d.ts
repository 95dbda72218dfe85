import { type Arguments } from "./core.js";
import type { Engine } from "./engine.js";
import type { RangeSource } from "./sources.js";
import type { CacheStats } from "./types.js";
/** `T` is what the operation's C++ writes into its reply. */
export declare class Calls {
    #private;
    constructor(engine: Engine, source: RangeSource);
    /** The one reply of an operation. */
    run<T>(operation: string, values?: Arguments, signal?: AbortSignal): Promise<T>;
    /** Each reply of an operation that gives several. Nothing is read or decoded ahead of the consumer. */
    stream<T>(operation: string, values?: Arguments, signal?: AbortSignal): AsyncGenerator<T, void>;
    cacheStats(): CacheStats;
    close(): Promise<void>;
}
