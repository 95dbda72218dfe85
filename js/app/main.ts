// The static app: opens `?archive=URL` or a local file, and hands it to the viewer.
import { mountViewer, prepareViewer } from "pngr/viewer";
import { sampleArchive } from "pngr-sample";

const HOST_ADVICE =
  "Check the address. A host must answer range requests and send Access-Control-Allow-Origin; " +
  "`pngr check-host URL` says what to change, and `pngr view URL` works without CORS.";

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
let close = (): void => {};
let shownSearch = "";

// The reader's script and the worker's are the two large files. This way they load side by side.
const reader = import("pngr");

/** As `prepareViewer` does for the worker: the reader's code is compiled while the user chooses an archive. */
async function prepareReader(): Promise<void> {
  const bytes = sampleArchive();
  const options = { source: location.href, fetch: async () => new Response(bytes) };
  await (await (await reader).openPangenome({ ...options, maxFullResponseBytes: bytes.length })).close();
}

function showScreen(screen: "welcome" | "viewer", name = ""): void {
  byId("welcome").hidden = screen !== "welcome";
  byId("viewer").hidden = byId("open-another").hidden = screen !== "viewer";
  byId("archive-name").textContent = name;
  byId("progress").textContent = "";
  byId("problem").hidden = true;
  if (screen === "welcome") prepareViewer();
  document.title = name ? `${name} · pngr` : "pngr";
}

async function fetchTable(address: string | null, signal: AbortSignal): Promise<Uint8Array | undefined> {
  if (!address) return undefined;
  const response = await fetch(address, { signal }).catch(() => undefined);
  if (!response?.ok) throw new Error("The table of attributes cannot be read. Check its address, and its host's CORS.");
  return new Uint8Array(await response.arrayBuffer());
}

async function open(source: string | File, name: string, table: string | null = null): Promise<void> {
  close();
  const opening = new AbortController();
  const { signal } = opening;
  close = () => opening.abort();
  showScreen("welcome");
  byId("progress").textContent = `Opening ${name}…`;
  try {
    const [{ openPangenome }, attributes] = await Promise.all([reader, fetchTable(table, signal)]);
    performance.mark("pngr:open");
    const archive = openPangenome({ source, signal, httpRetries: 2 });
    // The view is built while the first request is on its way.
    await Promise.race([archive, new Promise((resolve) => setTimeout(resolve))]);
    signal.throwIfAborted();
    showScreen("viewer", name);
    const onStateChange = (): void => void performance.mark("pngr:picture");
    const unmount = mountViewer(byId("viewer"), archive, { history: true, attributes, onStateChange });
    signal.addEventListener("abort", () => {
      unmount();
      archive.then((opened) => opened.close()).catch(() => {});
    });
    await archive;
  } catch (error) {
    if (signal.aborted) return;
    close();
    showScreen("welcome");
    const advice = (error as Error).name === "HttpRangeResponseError" ? `\n\n${HOST_ADVICE}` : "";
    byId("problem").textContent = (error as Error).message + advice;
    byId("problem").hidden = false;
  }
}

/** The old address named another archive, and a region in it. */
function openFile(file: File | undefined): void {
  if (!file) return;
  if (location.search) history.replaceState(null, "", location.pathname);
  else if (!byId("viewer").hidden) location.hash = "";
  shownSearch = location.search;
  void open(file, file.name);
}

function followAddress(): void {
  close();
  shownSearch = location.search;
  const parameters = new URLSearchParams(shownSearch);
  const address = parameters.get("archive");
  byId<HTMLInputElement>("address").value = address ?? "";
  if (address) void open(address, address.split("?")[0]?.split("/").pop() ?? "", parameters.get("attributes"));
  else showScreen("welcome");
}

function goTo(address: string): void {
  history.pushState(null, "", address);
  followAddress();
}

byId("address-form").addEventListener("submit", (event) => {
  event.preventDefault();
  goTo(`?${new URLSearchParams({ archive: byId<HTMLInputElement>("address").value.trim() })}${location.hash}`);
});
byId("open-another").addEventListener("click", () => goTo(location.pathname));
byId("file").addEventListener("change", () => openFile(byId<HTMLInputElement>("file").files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
});
addEventListener("popstate", () => location.search === shownSearch || followAddress());
followAddress();
if (!shownSearch) void prepareReader();
