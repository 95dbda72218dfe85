import { pure } from "./pure.js";
export function validateArchiveRange(offset, length, size) {
    if (typeof offset !== "bigint")
        throw new TypeError("an offset must be a bigint");
    if (offset < 0n || !Number.isSafeInteger(length) || length < 0) {
        throw new RangeError("an offset and a length must be whole numbers that are not negative");
    }
    if (size !== undefined && offset + BigInt(length) > size) {
        throw new RangeError(`${length} bytes at offset ${offset} lie past the end of a file of ${size} bytes`);
    }
}
export async function readUpTo(source, offset, length, { signal }) {
    if (source.readUpTo)
        return source.readUpTo(offset, length, { signal });
    const size = BigInt(await source.size(signal));
    const within = Math.max(0, Math.min(length, Number(size - offset)));
    const bytes = within === 0 ? new Uint8Array() : await source.read(offset, within, { signal });
    if (bytes.length !== within)
        throw new RangeError(`the source gave ${bytes.length} bytes when asked for ${within}`);
    return { bytes, origin: { size, version: source.strongIdentity?.() } };
}
export class MemoryRangeSource {
    #bytes;
    constructor(bytes, { copy = true } = {}) {
        const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
        this.#bytes = copy ? new Uint8Array(view) : view;
    }
    async size() {
        return BigInt(this.#bytes.length);
    }
    async read(offset, length, { signal } = {}) {
        signal?.throwIfAborted();
        validateArchiveRange(offset, length, BigInt(this.#bytes.length));
        return new Uint8Array(this.#bytes.subarray(Number(offset), Number(offset) + length));
    }
}
export class BlobRangeSource {
    blob;
    constructor(blob) {
        this.blob = blob;
    }
    get name() {
        return this.blob.name;
    }
    async size() {
        return BigInt(this.blob.size);
    }
    async read(offset, length, { signal } = {}) {
        signal?.throwIfAborted();
        validateArchiveRange(offset, length, BigInt(this.blob.size));
        return new Uint8Array(await this.blob.slice(Number(offset), Number(offset) + length).arrayBuffer());
    }
}
export class TracingRangeSource {
    source;
    options;
    reads = [];
    constructor(source, options = {}) {
        this.source = source;
        this.options = options;
    }
    get name() {
        return this.source.name;
    }
    size(signal) {
        return this.source.size(signal);
    }
    async read(offset, length, options) {
        const read = async () => ({
            bytes: await this.source.read(offset, length, options),
            origin: {},
        });
        return (await this.#log(offset, length, read)).bytes;
    }
    readUpTo(offset, length, options = {}) {
        return this.#log(offset, length, () => readUpTo(this.source, offset, length, options));
    }
    strongIdentity() {
        return this.source.strongIdentity?.();
    }
    async close() {
        await this.source.close?.();
    }
    summary() {
        const readOffset = this.reads.map((read) => read.offset);
        const readLength = this.reads.map((read) => read.length);
        return pure("summarizeReads", { readOffset, readLength });
    }
    clear() {
        this.reads.length = 0;
    }
    async #log(offset, length, read) {
        const entry = { offset, length, ...this.options };
        const start = performance.now();
        this.reads.push(entry);
        try {
            const result = await read();
            entry.length = result.bytes.length;
            return result;
        }
        catch (error) {
            entry.failed = true;
            throw error;
        }
        finally {
            entry.elapsedMs = performance.now() - start;
        }
    }
}
