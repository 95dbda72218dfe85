import { fstatSync } from "node:fs";
import { open } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { RemoteObjectChangedError } from "./errors.js";
import { validateArchiveRange } from "./sources.js";
export class FileRangeSource {
    name;
    #file;
    #size;
    constructor(name, file) {
        this.name = name;
        this.#file = file;
        this.#size = fstatSync(file.fd, { bigint: true }).size;
    }
    static async open(path) {
        return new FileRangeSource(String(path), await open(path));
    }
    async size() {
        return this.#size;
    }
    async read(offset, length, { signal } = {}) {
        validateArchiveRange(offset, length, this.#size);
        const bytes = new Uint8Array(length);
        for (let filled = 0; filled < length;) {
            signal?.throwIfAborted();
            const { bytesRead } = await this.#file.read(bytes, filled, length - filled, Number(offset) + filled);
            if (bytesRead === 0)
                throw new RemoteObjectChangedError(`${this.name}: the archive changed; open it again`);
            filled += bytesRead;
        }
        return bytes;
    }
    strongIdentity() {
        const { size, mtimeNs } = fstatSync(this.#file.fd, { bigint: true });
        return `${size}-${mtimeNs}`;
    }
    close() {
        return this.#file.close();
    }
}
export function nodeWorker() {
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    return {
        postMessage: (message) => worker.postMessage(message),
        addEventListener: (type, listener) => worker.on(type, (data) => listener(type === "message" ? { data } : data)),
        terminate: () => worker.terminate(),
    };
}
