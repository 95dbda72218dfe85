// Runs the core's operations on one archive: a step that lacks bytes is given them and run again.
import { type Arguments, Status } from "./core.js";
import type { Engine } from "./engine.js";
import { errorFrom, LimitError, PngrError } from "./errors.js";
import { type ByteRange, SharedReads, type Supplied } from "./shared-reads.js";
import type { RangeSource } from "./sources.js";
import type { CacheStats } from "./types.js";

export function asArguments(reads: readonly Supplied[]): Arguments {
  return {
    readOffset: reads.map((read) => read.offset),
    readLength: reads.map((read) => read.length),
    readBytes: reads.map((read) => read.bytes),
    ...reads[0]?.origin,
  };
}

/** `T` is what the operation's C++ writes into its reply. */
export class Calls {
  #engine: Engine | undefined;
  readonly #reads: SharedReads;
  /** The steps that opened the archive, with the bytes that they were given. */
  readonly #opening: Arguments[] = [];
  #lastCall = 0;

  constructor(
    engine: Engine,
    source: RangeSource,
    readonly ownsSource = true,
  ) {
    this.#engine = engine;
    this.#reads = new SharedReads(source);
  }

  /** The one reply of an operation. */
  async run<T>(operation: string, values: Arguments = {}, signal?: AbortSignal): Promise<T> {
    const call = ++this.#lastCall;
    try {
      return (await this.#step(call, { ...values, operation }, signal)).value as T;
    } catch (error) {
      this.#engine?.end(call);
      throw error;
    }
  }

  /** Each reply of an operation that gives several. Nothing is read or decoded ahead of the consumer. */
  async *stream<T>(operation: string, values: Arguments = {}, signal?: AbortSignal): AsyncGenerator<T, void> {
    const call = ++this.#lastCall;
    try {
      for (let more = true; more; ) {
        const { status, value } = await this.#step(call, { ...values, operation }, signal);
        more = status === Status.more;
        yield value as T;
      }
    } finally {
      this.#engine?.end(call);
    }
  }

  /** Opens the same archive in another core, without a read. Closing the result leaves this one open. */
  async copy(engine: Engine): Promise<Calls> {
    const copy = new Calls(engine, this.#reads.source, false);
    await Promise.all(this.#opening.map((values) => copy.run(values.operation as string, values)));
    return copy;
  }

  cacheStats(): CacheStats {
    return this.#open().cacheStats();
  }

  async close(): Promise<void> {
    if (!this.#engine) return;
    this.#engine.close();
    this.#engine = undefined;
    this.#reads.abortAll(new PngrError("the archive is closed"));
    if (this.ownsSource) await this.#reads.source.close?.();
  }

  #open(): Engine {
    if (!this.#engine) throw new PngrError("the archive is closed");
    return this.#engine;
  }

  async #step(call: number, values: Arguments, signal?: AbortSignal): Promise<{ status: number; value: unknown }> {
    const rounds = new Set<string>();
    for (let supplied: Arguments = {}; ; ) {
      signal?.throwIfAborted();
      const outcome = await this.#open().step(call, { ...values, ...supplied });
      signal?.throwIfAborted();
      if (outcome.status === Status.failed) throw errorFrom(outcome.value);
      if (outcome.status !== Status.missing) {
        if (values.operation === "configure" || values.operation === "open")
          this.#opening.push({ ...values, ...supplied });
        return outcome;
      }
      const { ranges } = outcome.value as { ranges: ByteRange[] };
      // A step that lets go of its reads relies on the caches to get further the next time.
      const round = ranges.map(({ offset, length }) => `${offset}+${length}`).join();
      if (rounds.has(round)) throw new LimitError("this needs larger caches than the archive was opened with");
      rounds.add(round);
      this.#open();
      supplied = asArguments(await this.#reads.read(ranges, signal));
    }
  }
}
