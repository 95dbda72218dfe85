/** Settles as `promise` does, or rejects as soon as `signal` aborts. */
export declare function abortable<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T>;
/** Calls `listener` with the reason when `signal` aborts, or now if it has. The result stops the listening. */
export declare function onAbort(signal: AbortSignal | undefined, listener: (reason: unknown) => void): () => void;
export declare function sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void>;
