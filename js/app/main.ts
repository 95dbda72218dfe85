// The static app: opens `?archive=URL` or a local file, and hands it to the viewer.
import { HttpRangeResponseError, openPangenome } from "pngr";
import { mountViewer, prepareViewer } from "pngr/viewer";

const HOST_ADVICE =
  "Check the address. A host must answer range requests and send Access-Control-Allow-Origin; " +
  "`pngr check-host URL` says what to change, and `pngr view URL` works without CORS.";

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
let close = (): void => {};

function showScreen(screen: "welcome" | "viewer", name = ""): void {
  byId("welcome").hidden = screen !== "welcome";
  byId("viewer").hidden = byId("open-another").hidden = screen !== "viewer";
  byId("archive-name").textContent = name;
  byId("progress").textContent = "";
  byId("problem").hidden = true;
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
    const attributes = await fetchTable(table, signal);
    performance.mark("pngr:open");
    prepareViewer();
    const archive = await openPangenome({ source, signal, httpRetries: 2 });
    showScreen("viewer", name);
    const onStateChange = (): void => void performance.mark("pngr:picture");
    const unmount = mountViewer(byId("viewer"), archive, { history: true, attributes, onStateChange });
    signal.addEventListener("abort", () => {
      unmount();
      void archive.close();
    });
  } catch (error) {
    if (signal.aborted) return;
    showScreen("welcome");
    const advice = error instanceof HttpRangeResponseError ? `\n\n${HOST_ADVICE}` : "";
    byId("problem").textContent = (error as Error).message + advice;
    byId("problem").hidden = false;
  }
}

/** The old address named another archive, and a region in it. */
function openFile(file: File | undefined): void {
  if (!file) return;
  if (location.search) history.replaceState(null, "", location.pathname);
  else if (!byId("viewer").hidden) location.hash = "";
  void open(file, file.name);
}

byId("address-form").addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(`?${new URLSearchParams({ archive: byId<HTMLInputElement>("address").value.trim() })}`);
});
byId("open-another").addEventListener("click", () => location.assign(location.pathname));
byId("file").addEventListener("change", () => openFile(byId<HTMLInputElement>("file").files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
});

const parameters = new URLSearchParams(location.search);
const address = parameters.get("archive");
if (address) {
  byId<HTMLInputElement>("address").value = address;
  void open(address, address.split("?")[0]?.split("/").pop() ?? "", parameters.get("attributes"));
}
