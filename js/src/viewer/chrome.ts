// The viewer's frame: its bars, and the places where it says what is happening.
import { button, element, messageOf, withCommas } from "./dom.js";
import type { Verbs } from "./gestures.js";
import type { Cost } from "./questions.js";
import { STYLE } from "./style.js";

const HINT = "Wheel or pinch to zoom, drag to pan, click to inspect; Shift and the wheel scroll";

export interface Parts {
  search: HTMLElement;
  controls: HTMLElement;
  overview: HTMLElement;
  /** The stage, and what lies over it. */
  main: HTMLElement[];
}

function costText({ requests, rounds, bytes }: Cost, milliseconds: number): string {
  const counted = (count: number, noun: string): string => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
  const read = `${counted(requests, "request")} · ${counted(rounds, "round")} · ${withCommas(Math.ceil(bytes / 1000))} KB`;
  return `${requests === 0 ? "0 requests, from the cache" : read} · ${withCommas(milliseconds)} ms`;
}

export class Chrome {
  readonly root = element("div", { class: "pngr" });
  readonly #alert = element("div", { class: "pngr-alert", role: "alert", hidden: "" });
  readonly #status = element("span", { role: "status" });
  readonly #cost = element("span", { role: "note", "aria-label": "Cost of the last query" });

  constructor({ search, controls, overview, main }: Parts, verbs: Verbs) {
    const pans = [button("‹", () => verbs.pan(-0.5), "Pan left"), button("›", () => verbs.pan(0.5), "Pan right")];
    for (const pan of pans) pan.className = "pngr-pan";
    const zooms = [button("−", () => verbs.zoom(2), "Zoom out"), button("+", () => verbs.zoom(0.5), "Zoom in")];
    const options = button("Options", () => {
      options.ariaExpanded = String(options.ariaExpanded === "false");
    });
    Object.assign(options, { className: "pngr-options", ariaExpanded: "false" });
    const navigation = element("div", { class: "pngr-navigation" }, search, ...pans, ...zooms, options);
    this.root.append(
      element("style", {}, STYLE),
      element("div", { class: "pngr-bar" }, navigation, controls),
      overview,
      element("div", { class: "pngr-main" }, ...main, this.#alert),
      element("div", { class: "pngr-footer" }, this.#status, this.#cost),
    );
  }

  busy(words: string): void {
    this.root.ariaBusy = "true";
    this.#status.textContent = words;
  }

  done(cost?: Cost, milliseconds = 0): void {
    this.root.ariaBusy = "false";
    this.#status.textContent = HINT;
    if (cost) this.#cost.textContent = costText(cost, milliseconds);
  }

  /** With `retry`, it offers to try again. */
  fail(error: unknown, retry?: () => void): void {
    this.done();
    this.#alert.hidden = false;
    const buttons = [...(retry ? [button("Try again", retry)] : []), button("×", () => this.dismiss(), "Dismiss")];
    this.#alert.replaceChildren(element("p", {}, messageOf(error)), ...buttons);
  }

  dismiss(): void {
    this.#alert.hidden = true;
  }
}
