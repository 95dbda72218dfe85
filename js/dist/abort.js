export function abortable(promise, signal) {
    if (!signal)
        return promise;
    return new Promise((resolve, reject) => {
        const stop = onAbort(signal, reject);
        promise.then(resolve, reject).finally(stop);
    });
}
export function onAbort(signal, listener) {
    const abort = () => listener(signal?.reason);
    if (signal?.aborted)
        abort();
    signal?.addEventListener("abort", abort, { once: true });
    return () => signal?.removeEventListener("abort", abort);
}
export async function sleep(milliseconds, signal) {
    let timer;
    const elapsed = new Promise((resolve) => {
        timer = setTimeout(resolve, milliseconds);
    });
    await abortable(elapsed, signal).finally(() => clearTimeout(timer));
}
