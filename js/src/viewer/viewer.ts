// The whole view: ties the state, the archive's answers and the parts on the screen together.
import type { PangenomeArchive } from "../archive.js";
import { Chrome } from "./chrome.js";
import { Controls } from "./controls.js";
import { download, messageOf } from "./dom.js";
import { listenToGestures, type Verbs } from "./gestures.js";
import type { InspectorActions } from "./inspector.js";
import { Overview } from "./overview.js";
import { type Picture, Questions } from "./questions.js";
import { baseAt, type Place, type Span, stretchFor, xOf } from "./scene.js";
import { SearchBox } from "./search-box.js";
import { Selection } from "./selection.js";
import { Stage } from "./stage.js";
import { DEFAULT_STATE, regionText, stateFromHash, stateToHash, type ViewerState } from "./state.js";

/** How long the view must rest before a new picture is asked for. */
const REST_MS = 120;
/** Changing the address takes some milliseconds, so that waits until the first request is out. */
const RECORD_MS = 25;
const LEAST_BASES = 20;
const GENE_MARGIN = 0.1;

export interface ViewerOptions extends Partial<ViewerState> {
  /** The bytes or text of a table of sample attributes. */
  attributes?: Uint8Array | string;
  /** Keep the state in the page's URL, after `#`, so that links, back and forward work. */
  history?: boolean;
  /** Called once each new picture is on the screen. */
  onStateChange?: (state: ViewerState) => void;
}

class Viewer {
  readonly #life = new AbortController();
  readonly #questions: Questions;
  readonly #stage = new Stage(this.#life.signal);
  readonly #overview = new Overview((span) => this.#move(span, 0));
  readonly #selection = new Selection(this.#stage, () => this.#inspectorActions());
  readonly #search: SearchBox;
  readonly #controls: Controls;
  readonly #chrome: Chrome;
  readonly #systemDark = matchMedia("(prefers-color-scheme: dark)");
  #state: ViewerState = DEFAULT_STATE;
  #attributes: Uint8Array | undefined;
  /** The first picture waits for it. */
  #firstTable: Promise<void> | undefined;
  /** Not whole numbers while it is being moved. Absent until `state.region` has been found. */
  #view: Place | undefined;
  #extent: Span = { start: 0, end: 0 };
  /** A search that has no answer yet. A change of size or options meanwhile must not lose it. */
  #searching: string | undefined;
  #size = "";
  #overviewOf = "";
  #loading = new AbortController();
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether the next picture takes the place of the page's present history entry. */
  #replacing = true;

  constructor(
    host: Element,
    archive: PangenomeArchive | Promise<PangenomeArchive>,
    readonly options: ViewerOptions,
  ) {
    this.#questions = new Questions(archive, this.#life.signal);
    this.#search = new SearchBox(
      (text, signal) => this.#questions.suggest(text, signal),
      (text) => this.#load(0, text),
    );
    this.#controls = new Controls({
      change: (changes) => this.#change(changes),
      loadAttributes: (file) => void this.#loadAttributes(file),
      saveFigure: () => void this.#saveFigure(),
    });
    const verbs = this.#verbs();
    const main = [this.#stage.root, this.#stage.more, this.#selection.panel, this.#selection.tip];
    const parts = { search: this.#search.root, controls: this.#controls.root, overview: this.#overview.root, main };
    this.#chrome = new Chrome(parts, verbs);
    host.append(this.#chrome.root);
    listenToGestures(this.#stage, verbs);
    this.#listenToPage();
    const given = Object.entries(options).filter(([name, value]) => name in DEFAULT_STATE && value !== undefined);
    const fromUrl = options.history && location.hash.length > 1;
    this.#restore(fromUrl ? stateFromHash(location.hash) : { ...DEFAULT_STATE, ...Object.fromEntries(given) });
    if (options.attributes)
      this.#firstTable = this.#loadAttributes(new File([options.attributes as BlobPart], "the table"));
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.#loading.abort();
    this.#life.abort();
    this.#chrome.root.remove();
  }

  get #dark(): boolean {
    return this.#state.theme === "auto" ? this.#systemDark.matches : this.#state.theme === "dark";
  }

  #listenToPage(): void {
    const { signal } = this.#life;
    this.#systemDark.addEventListener("change", () => this.#change({}), { signal });
    if (this.options.history)
      addEventListener("popstate", () => this.#restore(stateFromHash(location.hash)), { signal });
    const observer = new ResizeObserver(() => {
      if (this.#size && this.#size !== this.#stage.size) this.#load(REST_MS);
    });
    observer.observe(this.#stage.root);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  #verbs(): Verbs {
    return {
      zoom: (factor, x) => this.#zoom(factor, x),
      drag: (pixels) => {
        const { scene } = this.#stage;
        if (scene) this.#pan(-pixels / (xOf(scene, scene.end) - xOf(scene, scene.start)));
      },
      pan: (share) => this.#pan(share),
      click: (x, y) => this.#selection.select(this.#stage.hitAt(x, y)),
      hover: (point) => this.#selection.hover(point),
      step: (along, direction) => this.#selection.step(along, direction),
      escape: () => this.#selection.select(undefined),
    };
  }

  #inspectorActions(): InspectorActions {
    return {
      named: this.#questions.named,
      go: (place) => (place.name === this.#view?.name ? this.#move(place, 0) : this.#load(0, regionText(place))),
      highlight: (highlight) => this.#change({ highlight }),
      askForNames: this.#state.names ? undefined : () => this.#change({ names: "on" }),
      export: (place, to, haplotypes) =>
        void this.#save(`${regionText(place)}.${to}`, "text/plain", (signal) =>
          this.#questions.export(place, to, haplotypes, signal),
        ),
      close: () => {
        this.#selection.select(undefined);
        this.#stage.root.focus();
      },
    };
  }

  #setState(state: ViewerState): void {
    this.#state = state;
    this.#chrome.root.dataset.theme = this.#dark ? "dark" : "light";
    this.#controls.setState(state);
  }

  #restore(state: ViewerState): void {
    this.#setState(state);
    this.#replacing = true;
    this.#load(0, state.region);
  }

  #change(changes: Partial<ViewerState>): void {
    this.#setState({ ...this.#state, ...changes });
    this.#load("filter" in changes || "highlight" in changes ? 2 * REST_MS : 0);
  }

  #pan(share: number): void {
    if (!this.#view) return;
    const { start, end } = this.#view;
    this.#move({ start: start + share * (end - start), end: end + share * (end - start) }, REST_MS);
  }

  /** In the picture's own pixels, since a tube map's scale is uneven. */
  #zoom(factor: number, x?: number): void {
    const [{ scene }, view] = [this.#stage, this.#view];
    if (!scene || view?.name !== scene.name) return;
    const { scale, shift } = stretchFor(scene, view);
    const [left, right] = [xOf(scene, view.start), xOf(scene, view.end)];
    const anchor = x === undefined ? (left + right) / 2 : Math.max(left, Math.min(right, (x - shift) / scale));
    const bounded = Math.max(factor, LEAST_BASES / (view.end - view.start));
    const edge = (at: number): number => baseAt(scene, anchor + (at - anchor) * bounded);
    this.#move({ start: edge(left), end: edge(right) }, REST_MS);
  }

  #setView(name: string, { start, end }: Span): void {
    const extent = this.#extent;
    const length = Math.min(Math.max(end - start, LEAST_BASES), extent.end - extent.start);
    const first = Math.max(extent.start, Math.min((start + end - length) / 2, extent.end - length));
    this.#view = { name, start: first, end: first + length };
    this.#stage.setView(this.#view);
    this.#overview.setView(this.#view);
  }

  #move(span: Span, delay: number): void {
    if (!this.#view) return;
    this.#setView(this.#view.name, span);
    this.#selection.hover(undefined);
    this.#searching = undefined;
    this.#load(delay);
  }

  #picture(height: number): Picture | undefined {
    if (!this.#view) return undefined;
    const start = Math.round(this.#view.start);
    const place = { name: this.#view.name, start, end: start + Math.round(this.#view.end - this.#view.start) };
    return { place, state: this.#state, width: this.#stage.root.clientWidth, height, attributes: this.#attributes };
  }

  /** Cancels the picture on its way and asks for another: of `search`, or else of the view. */
  #load(delay: number, search = this.#searching ?? (this.#view ? undefined : this.#state.region)): void {
    this.#searching = search;
    clearTimeout(this.#timer);
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#chrome.busy("Loading…");
    const run = (): void => {
      this.#chrome.dismiss();
      this.#show(search, signal).catch((error) => {
        if (signal.aborted) return;
        this.#searching = undefined;
        this.#chrome.fail(error, error instanceof RangeError ? undefined : () => this.#load(0, search));
      });
    };
    if (delay === 0) run();
    else this.#timer = setTimeout(run, delay);
  }

  async #show(search: string | undefined, signal: AbortSignal): Promise<void> {
    const began = performance.now();
    if (search !== undefined) {
      const { name, start, end, extent, gene } = await this.#questions.locate(search, signal);
      const margin = gene ? Math.round((end - start) * GENE_MARGIN) : 0;
      this.#searching = undefined;
      this.#extent = extent;
      this.#setView(name, { start: start - margin, end: end + margin });
    }
    await this.#firstTable;
    signal.throwIfAborted();
    const picture = this.#picture(this.#stage.root.clientHeight) as Picture;
    this.#size = this.#stage.size;
    const region = regionText(picture.place);
    this.#setView(picture.place.name, picture.place);
    this.#chrome.busy(`Loading ${region}…`);
    this.#timer = setTimeout(() => this.#record(region), RECORD_MS);
    const { scene, cost } = await this.#questions.scene(picture, signal);
    await this.#stage.show(scene, this.#dark);
    signal.throwIfAborted();
    clearTimeout(this.#timer);
    this.#record(region);
    this.#selection.renew();
    this.#chrome.done(cost, performance.now() - began);
    Object.assign(this.#chrome.root.dataset, { region, drawing: scene.level });
    this.options.onStateChange?.(this.#state);
    await this.#showOverview(picture, signal);
  }

  async #showOverview({ place: { name }, width }: Picture, signal: AbortSignal): Promise<void> {
    const wanted = `${name} ${width} ${this.#dark}`;
    if (this.#overviewOf === wanted) return;
    await this.#overview.show(await this.#questions.overview({ name, ...this.#extent }, width, signal), this.#dark);
    this.#overviewOf = wanted;
  }

  #record(region: string): void {
    this.#state = { ...this.#state, region };
    this.#search.setText(region);
    const hash = stateToHash(this.#state);
    if (this.options.history && hash !== location.hash)
      history[this.#replacing ? "replaceState" : "pushState"](null, "", hash);
    this.#replacing = false;
  }

  async #loadAttributes(file: File | undefined): Promise<void> {
    try {
      const table = file && new Uint8Array(await file.arrayBuffer());
      const columns = table ? await this.#questions.attributeColumns(table, this.#life.signal) : [];
      this.#attributes = table;
      this.#controls.setColumns(columns);
      this.#change({ group: columns.slice(1).includes(this.#state.group) ? this.#state.group : "" });
    } catch (error) {
      this.#chrome.fail(`${file?.name}: ${messageOf(error)}`);
    }
  }

  async #saveFigure(): Promise<void> {
    const picture = this.#picture(0);
    if (!picture) return;
    await this.#save(`${regionText(picture.place)}.svg`, "image/svg+xml", async (signal) => [
      (await this.#questions.svg(picture, this.#dark, signal)) as BlobPart,
    ]);
  }

  async #save(name: string, type: string, make: (signal: AbortSignal) => Promise<BlobPart[]>): Promise<void> {
    this.#chrome.busy(`Preparing ${name}…`);
    try {
      download(name, type, await make(this.#life.signal));
      this.#chrome.done();
    } catch (error) {
      this.#chrome.fail(error);
    }
  }
}

/**
 * Shows an archive in `host`, which should have a height, and returns what takes the view away again. That leaves the
 * archive open. Given one that is still opening, the view is built meanwhile. Decoding and layout run in a worker.
 */
export function mountViewer(
  host: Element,
  archive: PangenomeArchive | Promise<PangenomeArchive>,
  options: ViewerOptions = {},
): () => void {
  const viewer = new Viewer(host, archive, options);
  return () => viewer.destroy();
}
