type CacheName = "directory" | "payload" | "extension" | "decodedFeature" | "decodedTile";
/** `memoryBytes` is the size of the archive's WebAssembly memory, which holds the caches. */
export type CacheStats = Record<`${CacheName}${"Bytes" | "Entries"}` | "memoryBytes", number>;
export {};
