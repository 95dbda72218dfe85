// Lets concurrent queries share a read that is in flight.
import { abortable } from "./abort.js";
import { type PartialRead, type RangeSource, readUpTo } from "./sources.js";

export interface ByteRange {
  offset: bigint;
  length: number;
}

/** A read that holds the range that was asked for, and perhaps more. */
export type Supplied = ByteRange & PartialRead;

interface Flight extends ByteRange {
  result: Promise<PartialRead>;
  controller: AbortController;
  waiters: number;
}

function holds(outer: ByteRange, inner: ByteRange): boolean {
  return outer.offset <= inner.offset && Number(inner.offset - outer.offset) + inner.length <= outer.length;
}

export class SharedReads {
  readonly #flights = new Set<Flight>();

  constructor(readonly source: RangeSource) {}

  /** One round. If it fails or is aborted, the reads that no other query waits for are aborted too. */
  async read(ranges: readonly ByteRange[], signal: AbortSignal | undefined): Promise<Supplied[]> {
    const others = [...this.#flights];
    const flights = [...new Set(ranges.map((range) => others.find((one) => holds(one, range)) ?? this.#start(range)))];
    for (const flight of flights) flight.waiters++;
    try {
      const reads = flights.map(async ({ offset, length, result }) => ({ offset, length, ...(await result) }));
      return await abortable(Promise.all(reads), signal);
    } finally {
      for (const flight of flights) {
        if (--flight.waiters === 0 && this.#flights.delete(flight)) flight.controller.abort();
      }
    }
  }

  abortAll(reason: unknown): void {
    for (const flight of this.#flights) flight.controller.abort(reason);
  }

  #start({ offset, length }: ByteRange): Flight {
    const controller = new AbortController();
    const result = readUpTo(this.source, offset, length, controller).finally(() => this.#flights.delete(flight));
    const flight: Flight = { offset, length, result, controller, waiters: 0 };
    this.#flights.add(flight);
    return flight;
  }
}
