import binary from "./binary.js";
export const Status = { done: 0, more: 1, missing: 2, failed: 3 };
const encoder = new TextEncoder();
const decoder = new TextDecoder();
let compiled;
function compile() {
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++)
        bytes[index] = binary.charCodeAt(index);
    return new WebAssembly.Module(bytes);
}
function flatten(values) {
    const parts = [];
    for (const [name, value] of Object.entries(values)) {
        if (value === undefined || value === false)
            continue;
        const key = encoder.encode(name);
        for (const item of Array.isArray(value) ? value : [value]) {
            const isBytes = ArrayBuffer.isView(item);
            parts.push(key, isBytes ? new Uint8Array(item.buffer, item.byteOffset, item.byteLength) : encoder.encode(item));
        }
    }
    return parts;
}
function revive(value, columns) {
    const object = value;
    if (typeof object.$column === "number")
        return columns[object.$column];
    if (typeof object.$bigint === "string")
        return BigInt(object.$bigint);
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(object)) {
        const member = object[key];
        if (typeof member === "object" && member !== null)
            object[key] = revive(member, columns);
    }
    return value;
}
export class Core {
    #exports;
    constructor() {
        compiled ??= compile();
        const system = new Proxy({}, { get: () => () => 0 });
        const env = { now: () => performance.now(), emscripten_notify_memory_growth: () => { } };
        const instance = new WebAssembly.Instance(compiled, { env, wasi_snapshot_preview1: system });
        this.#exports = instance.exports;
        this.#exports._initialize();
    }
    get memoryBytes() {
        return this.#exports.memory.buffer.byteLength;
    }
    step(call, values) {
        this.#write(flatten(values));
        return this.#read(this.#exports.step(call) >>> 0);
    }
    end(call) {
        this.#exports.end(call);
    }
    #write(parts) {
        let at = this.#exports.input(parts.reduce((size, part) => size + 4 + part.length, 0)) >>> 0;
        const bytes = new Uint8Array(this.#exports.memory.buffer);
        const words = new DataView(bytes.buffer);
        for (const part of parts) {
            words.setUint32(at, part.length, true);
            bytes.set(part, at + 4);
            at += 4 + part.length;
        }
    }
    #read(table) {
        const memory = this.#exports.memory.buffer;
        const view = new DataView(memory, table);
        const word = (index) => view.getUint32(4 * index, true);
        const columns = Array.from({ length: word(3) }, (_, column) => {
            const at = 4 + 3 * column;
            const bytes = new Uint8Array(memory, word(at), word(at + 1)).slice();
            if (word(at + 2) === 8)
                return new BigUint64Array(bytes.buffer);
            return word(at + 2) === 4 ? new Uint32Array(bytes.buffer) : bytes;
        });
        const value = revive(JSON.parse(decoder.decode(new Uint8Array(memory, word(1), word(2)))), columns);
        return { status: word(0), value, buffers: columns.map((column) => column.buffer) };
    }
}
