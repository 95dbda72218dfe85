// What only Node has: files, and worker threads.
import { fstatSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import type { WorkerLike } from "./engine.js";
import { type RangeReadOptions, type RangeSource, RemoteObjectChangedError, validateArchiveRange } from "./reader.js";

export class FileRangeSource implements RangeSource {
  readonly #file: FileHandle;
  readonly #size: bigint;

  private constructor(
    readonly name: string,
    file: FileHandle,
  ) {
    this.#file = file;
    this.#size = fstatSync(file.fd, { bigint: true }).size;
  }

  static async open(path: string | URL): Promise<FileRangeSource> {
    return new FileRangeSource(String(path), await open(path));
  }

  async size(): Promise<bigint> {
    return this.#size;
  }

  async read(offset: bigint, length: number, { signal }: RangeReadOptions = {}): Promise<Uint8Array> {
    validateArchiveRange(offset, length, this.#size);
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      signal?.throwIfAborted();
      const { bytesRead } = await this.#file.read(bytes, filled, length - filled, Number(offset) + filled);
      if (bytesRead === 0) throw new RemoteObjectChangedError(`${this.name}: the archive changed; open it again`);
      filled += bytesRead;
    }
    return bytes;
  }

  /** Differs once the file has been written to. */
  strongIdentity(): string {
    const { size, mtimeNs } = fstatSync(this.#file.fd, { bigint: true });
    return `${size}-${mtimeNs}`;
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

/** A thread for the option `worker` of `openPangenome`. It keeps the process alive until the archive is closed. */
export function nodeWorker(): WorkerLike {
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  return {
    postMessage: (message) => worker.postMessage(message),
    addEventListener: (type, listener) => worker.on(type, (data) => listener(type === "message" ? { data } : data)),
    terminate: () => worker.terminate(),
  };
}
