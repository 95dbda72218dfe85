import type { Calls } from "./calls.js";
import type { CacheStats } from "./types.js";

/** An open archive. Get one from `openPangenome`. */
export class PangenomeArchive {
  readonly formatVersion: 1 | 2;

  constructor(
    /** The core's operations, for the package's other entries. Their names and replies may change. */
    readonly calls: Calls,
    opened: { formatVersion: 1 | 2 },
  ) {
    this.formatVersion = opened.formatVersion;
  }

  cacheStats(): CacheStats {
    return this.calls.cacheStats();
  }

  clearCaches(): void {
    this.calls.run("clearCaches").catch(() => {}); // a closed archive has no caches
  }

  /** Ends all queries, closes the source and frees the memory. */
  close(): Promise<void> {
    return this.calls.close();
  }
}
