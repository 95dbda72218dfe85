import { type Arguments, type Outcome } from "./core.js";
import type { CacheStats } from "./types.js";
export interface Engine {
    step(call: number, values: Arguments): Outcome | Promise<Outcome>;
    end(call: number): void;
    cacheStats(): CacheStats;
    close(): void;
}
/** A browser's `Worker`, or what `nodeWorker` gives. It runs `pngr/worker`. */
export interface WorkerLike {
    postMessage(message: unknown): void;
    addEventListener(type: "message" | "error", listener: (event: any) => void): void;
    terminate(): void;
}
/** Without `values`, it ends the call. */
export interface WorkerRequest {
    call: number;
    values?: Arguments;
}
interface WorkerResponse {
    call: number;
    outcome: Outcome;
    stats: CacheStats;
}
export declare class LocalEngine implements Engine {
    #private;
    step(call: number, values: Arguments): Outcome;
    end(call: number): void;
    cacheStats(): CacheStats;
    close(): void;
}
/** The worker's side: a function that takes each request. */
export declare function serve(post: (response: WorkerResponse, transfer: ArrayBuffer[]) => void): (to: WorkerRequest) => void;
export declare class WorkerEngine implements Engine {
    #private;
    readonly worker: WorkerLike;
    constructor(worker: WorkerLike);
    step(call: number, values: Arguments): Promise<Outcome>;
    end(call: number): void;
    /** As of the worker's last answer. */
    cacheStats(): CacheStats;
    close(): void;
}
export {};
