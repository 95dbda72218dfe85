const MOST_REDIRECTS = 10;
export function parseUrl(address) {
    try {
        const url = new URL(address, globalThis.location?.href);
        if (/^(https?|blob):$/.test(url.protocol))
            return url;
    }
    catch { }
    throw new TypeError("an archive's URL must be http or https; for a file, use FileRangeSource from pngr/node");
}
export function parseHeaders(url, given) {
    let headers;
    try {
        headers = new Headers(given);
    }
    catch {
        throw new TypeError("each header must have a plain name and a value on one line");
    }
    if ((url.username || url.password) && !headers.has("authorization")) {
        const user = `${url.username}:${url.password}`;
        const bytes = user.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
        headers.set("authorization", `Basic ${btoa(bytes)}`);
    }
    url.username = url.password = "";
    return headers;
}
export async function readBody(response, most, onBytes) {
    const reader = response.body?.getReader();
    const chunks = [];
    let length = 0;
    while (reader && length <= most) {
        const { value } = await reader.read();
        if (!value)
            break;
        onBytes();
        chunks.push(value);
        length += value.length;
    }
    const body = new Uint8Array(length);
    for (const chunk of chunks.reverse()) {
        length -= chunk.length;
        body.set(chunk, length);
    }
    return body;
}
export async function fetchGuarded(send, home, credentials, { method, range, signal, cache }) {
    const ask = (url, secrets, redirect) => {
        const headers = new Headers(range ? [...secrets, ["range", range]] : secrets);
        return send(url.href, { method, signal, cache, headers, redirect });
    };
    const secrets = [...credentials];
    const guardedByFetch = secrets.filter(([name]) => name === "authorization");
    if (guardedByFetch.length === secrets.length)
        return ask(home, secrets, "follow");
    for (let url = home, redirects = 0;; redirects++) {
        const response = await ask(url, url.origin === home.origin ? secrets : [], "manual");
        if (response.type === "opaqueredirect")
            return ask(url, guardedByFetch, "follow");
        const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
        if (!location || redirects === MOST_REDIRECTS)
            return response;
        await response.body?.cancel();
        url = new URL(location, url);
    }
}
