import { abortable } from "./abort.js";

/** Runs at most so many tasks at once. A browser would queue the rest itself, and their time-outs would run meanwhile. */
export class Lanes {
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  async run<T>(task: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    let admit = (): void => {};
    const admitted = new Promise<void>((resolve) => {
      admit = resolve;
    });
    try {
      if (this.#free > 0) {
        this.#free--;
      } else {
        this.#waiting.add(admit);
        await abortable(admitted, signal);
      }
      return await task();
    } finally {
      // One that is still waiting never had a lane to pass on.
      if (!this.#waiting.delete(admit)) this.#passOn();
    }
  }

  #passOn(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else {
      this.#free++;
    }
  }
}
