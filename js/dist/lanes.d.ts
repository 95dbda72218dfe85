/** Runs at most so many tasks at once. A browser would queue the rest itself, and their time-outs would run meanwhile. */
export declare class Lanes {
    #private;
    constructor(count: number);
    run<T>(task: () => Promise<T>, signal: AbortSignal | undefined): Promise<T>;
}
