export declare function parseUrl(address: string | URL): URL;
/** `given`, and the URL's own user and password, which it takes out of the URL. */
export declare function parseHeaders(url: URL, given: HeadersInit | undefined): Headers;
/** Stops once it has more than `most` bytes. */
export declare function readBody(response: Response, most: number, onBytes: () => void): Promise<Uint8Array>;
/** Follows redirects. `fetch` by itself would take every header but Authorization along to another origin. */
export declare function fetchGuarded(send: typeof fetch, home: URL, credentials: Headers, { method, range, signal, cache }: RequestInit & {
    range?: string;
}): Promise<Response>;
