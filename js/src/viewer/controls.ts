// The options under the search box.
import { button, element } from "./dom.js";
import { CHOICES, type ViewerState } from "./state.js";

export interface ControlActions {
  change(changes: Partial<ViewerState>): void;
  /** Without a file, it removes the table. */
  loadAttributes(file: File | undefined): void;
  saveFigure(): void;
}

export class Controls {
  readonly root = element("div", { class: "pngr-controls", role: "group", "aria-label": "Options" });
  readonly #fields = new Map<keyof ViewerState, HTMLInputElement | HTMLSelectElement>();
  readonly #groups = element("select");
  readonly #grouping: HTMLElement;

  constructor(readonly actions: ControlActions) {
    const file = element("input", { type: "file", hidden: "", "aria-label": "Table of sample attributes" });
    file.addEventListener("change", () => {
      if (file.files?.[0]) actions.loadAttributes(file.files[0]);
      file.value = "";
    });
    const remove = button("×", () => actions.loadAttributes(undefined), "Remove the table");
    this.#grouping = element("span", { hidden: "" }, this.#field("group", "Group by", this.#groups), remove);
    const load = button("Sample table…", () => file.click());
    load.title = "Group rows by a TSV or CSV whose first column names samples";
    this.root.append(
      this.#choice("theme", "Theme"),
      button("Save SVG", () => actions.saveFigure()),
      element("span", { class: "pngr-break" }),
      this.#choice("drawing", "Drawing"),
      this.#choice("sort", "Sort"),
      this.#choice("rows", "Rows"),
      this.#field("filter", "Filter", element("input", { type: "search", placeholder: "names" })),
      this.#field("highlight", "Highlight", element("input", { type: "search", placeholder: "names" })),
      load,
      file,
      this.#grouping,
    );
  }

  setState(state: ViewerState): void {
    for (const [name, field] of this.#fields) {
      if (field.value !== state[name]) field.value = state[name];
    }
  }

  setColumns(columns: string[]): void {
    this.#grouping.hidden = columns.length === 0;
    this.#groups.replaceChildren(
      ...columns.map((name, index) => element("option", { value: index ? name : "" }, name)),
    );
  }

  #choice(name: keyof typeof CHOICES, label: string): HTMLElement {
    const options = Object.entries(CHOICES[name]).map(([value, words]) => element("option", { value }, words));
    return this.#field(name, label, element("select", {}, ...options));
  }

  #field(name: keyof ViewerState, label: string, field: HTMLInputElement | HTMLSelectElement): HTMLElement {
    this.#fields.set(name, field);
    field.setAttribute("aria-label", label);
    field.addEventListener("input", () => this.actions.change({ [name]: field.value }));
    return element("label", {}, label, field);
  }
}
