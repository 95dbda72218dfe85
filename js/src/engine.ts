// Where an archive's core runs: on this thread, or in a worker. Bytes are always fetched on this thread.
import { type Arguments, Core, type Outcome } from "./core.js";
import { PngrError } from "./errors.js";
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
  // biome-ignore lint/suspicious/noExplicitAny: browsers and Node have different event types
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

export class LocalEngine implements Engine {
  readonly #core: Core;

  constructor(binary: string) {
    this.#core = new Core(binary);
  }

  step(call: number, values: Arguments): Outcome {
    return this.#core.step(call, values);
  }

  end(call: number): void {
    this.#core.end(call);
  }

  cacheStats(): CacheStats {
    const stats = this.#core.step(0, { operation: "cacheStats" }).value as CacheStats;
    return { ...stats, memoryBytes: this.#core.memoryBytes };
  }

  close(): void {} // dropping the engine drops the memory
}

/** The worker's side: a function that takes each request. */
export function serve(
  binary: string,
  post: (response: WorkerResponse, transfer: ArrayBuffer[]) => void,
): (to: WorkerRequest) => void {
  const engine = new LocalEngine(binary);
  return ({ call, values }) => {
    if (!values) return engine.end(call);
    const outcome = engine.step(call, values);
    post({ call, outcome, stats: engine.cacheStats() }, outcome.buffers);
  };
}

export class WorkerEngine implements Engine {
  readonly #waiting = new Map<number, { resolve(outcome: Outcome): void; reject(error: Error): void }>();
  #stats: CacheStats | undefined;
  #failure: Error | undefined;

  constructor(readonly worker: WorkerLike) {
    worker.addEventListener("message", ({ data }: { data: WorkerResponse }) => {
      this.#stats = data.stats;
      this.#waiting.get(data.call)?.resolve(data.outcome);
      this.#waiting.delete(data.call);
    });
    worker.addEventListener("error", ({ message }: { message?: string }) => {
      this.#fail(new PngrError(`pngr's worker failed: ${message ?? "its script could not be loaded"}`));
    });
  }

  step(call: number, values: Arguments): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#waiting.set(call, { resolve, reject });
      this.worker.postMessage({ call, values });
    });
  }

  end(call: number): void {
    this.worker.postMessage({ call });
  }

  /** As of the worker's last answer. */
  cacheStats(): CacheStats {
    return this.#stats as CacheStats;
  }

  close(): void {
    this.#fail(new PngrError("the archive is closed"));
  }

  #fail(failure: Error): void {
    this.#failure = failure;
    this.worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(failure);
    this.#waiting.clear();
  }
}
