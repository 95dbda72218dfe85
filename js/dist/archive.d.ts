import type { Calls } from "./calls.js";
import type { CacheStats } from "./types.js";
/** An open archive. Get one from `openPangenome`. */
export declare class PangenomeArchive {
    /** The core's operations, for the package's other entries. Their names and replies may change. */
    readonly calls: Calls;
    readonly formatVersion: 1 | 2;
    constructor(
    /** The core's operations, for the package's other entries. Their names and replies may change. */
    calls: Calls, opened: {
        formatVersion: 1 | 2;
    });
    cacheStats(): CacheStats;
    clearCaches(): void;
    /** Ends all queries, closes the source and frees the memory. */
    close(): Promise<void>;
}
