// One instance of the C++ core. src/wasm/module.cpp is the other side.
import { compiled } from "./compile.js";

type Scalar = string | number | bigint | boolean | ArrayBufferView;
/** An operation's arguments. `undefined` and `false` are left out. */
export type Arguments = Readonly<Record<string, Scalar | readonly Scalar[] | undefined>>;

/** The numbers of `wasm::Status`. */
export const Status = { done: 0, more: 1, missing: 2, failed: 3 } as const;

export interface Outcome {
  status: number;
  value: unknown;
  /** The memory of the value's typed arrays, which a worker transfers. */
  buffers: ArrayBuffer[];
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  input(size: number): number;
  step(call: number): number;
  end(call: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function flatten(values: Arguments): Uint8Array[] {
  const parts: Uint8Array[] = [];
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined || value === false) continue;
    const key = encoder.encode(name);
    for (const item of Array.isArray(value) ? value : [value]) {
      const isBytes = ArrayBuffer.isView(item);
      parts.push(key, isBytes ? new Uint8Array(item.buffer, item.byteOffset, item.byteLength) : encoder.encode(item));
    }
  }
  return parts;
}

/** Puts bigints and typed arrays where the JSON has their placeholders. */
function revive(value: unknown, columns: readonly ArrayBufferView[]): unknown {
  const object = value as Record<string, unknown>;
  if (typeof object.$column === "number") return columns[object.$column];
  if (typeof object.$bigint === "string") return BigInt(object.$bigint);
  // An array holds objects or plain values, never both, but for nulls.
  if (Array.isArray(value) && typeof value[0] !== "object") return value;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(object)) {
    const member = object[key];
    if (typeof member === "object" && member !== null) object[key] = revive(member, columns);
  }
  return value;
}

export class Core {
  readonly #exports: Exports;

  /** `binary` is the reader's module, or the viewer's. */
  constructor(binary: string) {
    const env = { now: () => performance.now(), emscripten_notify_memory_growth: () => {} };
    const instance = new WebAssembly.Instance(compiled(binary), { env });
    this.#exports = instance.exports as unknown as Exports;
    this.#exports._initialize();
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Starts or continues the call with this number. */
  step(call: number, values: Arguments): Outcome {
    this.#write(flatten(values));
    return this.#read(this.#exports.step(call) >>> 0);
  }

  /** Gives up a call that has not ended. */
  end(call: number): void {
    this.#exports.end(call);
  }

  #write(parts: readonly Uint8Array[]): void {
    let at = this.#exports.input(parts.reduce((size, part) => size + 4 + part.length, 0)) >>> 0;
    const bytes = new Uint8Array(this.#exports.memory.buffer);
    const words = new DataView(bytes.buffer);
    for (const part of parts) {
      words.setUint32(at, part.length, true);
      bytes.set(part, at + 4);
      at += 4 + part.length;
    }
  }

  // Everything is copied out, since growing the memory detaches all views of it.
  #read(table: number): Outcome {
    const memory = this.#exports.memory.buffer;
    const view = new DataView(memory, table);
    const word = (index: number): number => view.getUint32(4 * index, true);
    const columns = Array.from({ length: word(3) }, (_, column) => {
      const at = 4 + 3 * column;
      const bytes = new Uint8Array(memory, word(at), word(at + 1)).slice();
      if (word(at + 2) === 8) return new BigUint64Array(bytes.buffer);
      return word(at + 2) === 4 ? new Uint32Array(bytes.buffer) : bytes;
    });
    const value = revive(JSON.parse(decoder.decode(new Uint8Array(memory, word(1), word(2)))), columns);
    return { status: word(0), value, buffers: columns.map((column) => column.buffer) };
  }
}
