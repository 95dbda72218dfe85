// A box for a gene or a region, with suggestions.
import { element } from "./dom.js";
import type { Suggestion } from "./questions.js";

const PAUSE_MS = 80;
let boxes = 0;

export class SearchBox {
  readonly #id = `pngr-suggestions-${++boxes}`;
  readonly #input = element("input", {
    role: "combobox",
    "aria-label": "Gene or region",
    "aria-controls": this.#id,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    placeholder: "Gene, or contig:start-end",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  readonly #list = element("ul", { id: this.#id, role: "listbox", "aria-label": "Suggestions", hidden: "" });
  readonly root = element("form", { class: "pngr-search", role: "search" }, this.#input, this.#list);
  #suggestions: Suggestion[] = [];
  #active = -1;
  #edited = false;
  #asking: AbortController | undefined;

  constructor(
    readonly suggest: (text: string, signal: AbortSignal) => Promise<Suggestion[]>,
    readonly go: (text: string) => void,
  ) {
    this.#input.addEventListener("focus", () => this.#input.select());
    this.#input.addEventListener("input", () => {
      this.#edited = true;
      this.#askSoon();
    });
    this.#input.addEventListener("keydown", (event) => this.#onKey(event));
    this.#input.addEventListener("blur", () => this.#close());
    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#choose(this.#suggestions[this.#active]?.text ?? this.#input.value);
    });
  }

  /** Unless the user is typing. */
  setText(text: string): void {
    if (this.#edited || this.#input.value === text) return;
    this.#input.value = text;
    if (this.#input.matches(":focus")) this.#input.select();
  }

  #choose(text: string): void {
    this.#close();
    this.go(text.trim());
  }

  #close(): void {
    this.#edited = false;
    this.#asking?.abort();
    this.#show([]);
  }

  #askSoon(): void {
    this.#asking?.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#activate(-1);
    setTimeout(async () => {
      // If the index cannot be read, the search itself will say so.
      const found = await this.suggest(this.#input.value.trim(), signal).catch(() => []);
      if (!signal.aborted) this.#show(found);
    }, PAUSE_MS);
  }

  #show(suggestions: Suggestion[]): void {
    this.#suggestions = suggestions;
    const options = suggestions.map(({ text, label, detail }, index) => {
      const option = element("li", { role: "option", id: `${this.#id}-${index}` }, label, element("small", {}, detail));
      option.addEventListener("mousedown", (event) => {
        event.preventDefault();
        this.#choose(text);
      });
      return option;
    });
    this.#list.replaceChildren(...options);
    this.#list.hidden = options.length === 0;
    this.#input.setAttribute("aria-expanded", String(options.length > 0));
    this.#activate(-1);
  }

  #activate(active: number): void {
    this.#active = active;
    for (const [index, option] of [...this.#list.children].entries()) {
      option.setAttribute("aria-selected", String(index === active));
    }
    this.#input.setAttribute("aria-activedescendant", this.#list.children[active]?.id ?? "");
  }

  #onKey(event: KeyboardEvent): void {
    const count = this.#suggestions.length;
    if (event.key === "Escape") this.#close();
    if (count === 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    this.#activate(
      event.key === "ArrowDown" ? (this.#active + 1) % count : (Math.max(this.#active, 0) + count - 1) % count,
    );
  }
}
