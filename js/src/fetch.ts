// `fetch`, with credentials kept to their own origin and out of error messages.

const MOST_REDIRECTS = 10;
const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => unknown };

export function parseUrl(address: string | URL): URL {
  try {
    const url = new URL(address, globalThis.location?.href);
    if (/^(https?|blob):$/.test(url.protocol)) return url;
  } catch {} // the built-in error would repeat the address, which may hold a token
  throw new TypeError("an archive's URL must be http or https; for a file, use FileRangeSource from pngr/node");
}

/** `given`, and the URL's own user and password, which it takes out of the URL. */
export function parseHeaders(url: URL, given: HeadersInit | undefined): Headers {
  let headers: Headers;
  try {
    headers = new Headers(given);
  } catch {
    throw new TypeError("each header must have a plain name and a value on one line");
  }
  if ((url.username || url.password) && !headers.has("authorization")) {
    const user = `${url.username}:${url.password}`;
    const bytes = user.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
    headers.set("authorization", `Basic ${btoa(bytes)}`);
  }
  url.username = url.password = "";
  return headers;
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Stops once it has more than `most` bytes. */
export async function readBody(response: Response, most: number, onBytes: () => void): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  while (reader && length <= most) {
    const { value } = await reader.read();
    if (!value) break;
    onBytes();
    chunks.push(value);
    length += value.length;
  }
  return joined(chunks);
}

/** Follows redirects. `fetch` by itself would take every header but Authorization along to another origin. */
export async function fetchGuarded(
  send: typeof fetch,
  home: URL,
  credentials: Headers,
  { method, range, signal, cache }: RequestInit & { range?: string },
): Promise<Response> {
  const ask = (url: URL, secrets: [string, string][], redirect: RequestRedirect): Promise<Response> => {
    const headers = new Headers(range ? [...secrets, ["range", range]] : secrets);
    return send(url.href, { method, signal, cache, headers, redirect });
  };
  const secrets = [...credentials];
  const guardedByFetch = secrets.filter(([name]) => name === "authorization");
  if (guardedByFetch.length === secrets.length) return ask(home, secrets, "follow");
  for (let url = home, redirects = 0; ; redirects++) {
    const response = await ask(url, url.origin === home.origin ? secrets : [], "manual");
    // A browser does not say where a redirect leads.
    if (response.type === "opaqueredirect") return ask(url, guardedByFetch, "follow");
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    if (!location || redirects === MOST_REDIRECTS) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
}

/** Node frees a connection one turn after its answer. A request before that would open another, at a round trip or two. */
export async function connectionIsFree(): Promise<void> {
  if (setImmediate) await new Promise<void>((resolve) => setImmediate(resolve));
}
