import type { WorkerLike } from "./engine.js";
import { type RangeReadOptions, type RangeSource } from "./sources.js";
export declare class FileRangeSource implements RangeSource {
    #private;
    readonly name: string;
    private constructor();
    static open(path: string | URL): Promise<FileRangeSource>;
    size(): Promise<bigint>;
    read(offset: bigint, length: number, { signal }?: RangeReadOptions): Promise<Uint8Array>;
    /** Differs once the file has been written to. */
    strongIdentity(): string;
    close(): Promise<void>;
}
/** A thread for the option `worker` of `openPangenome`. It keeps the process alive until the archive is closed. */
export declare function nodeWorker(): WorkerLike;
