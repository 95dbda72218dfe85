// The thing under the pointer, and the thing that the inspector shows.
import { element } from "./dom.js";
import { type InspectorActions, inspect } from "./inspector.js";
import { type Hit, hitsOf, type Target, type TargetKind } from "./scene.js";
import type { Stage } from "./stage.js";

const KINDS: Record<"rows" | "sites", TargetKind[]> = {
  rows: ["haplotype", "pattern"],
  sites: ["site", "node", "bin"],
};

function isSame(one: Target, other: Target): boolean {
  if (one.kind !== other.kind || one.title !== other.title) return false;
  return (
    one.kind === "haplotype" || (one.start === other.start && one.end === other.end && one.sequence === other.sequence)
  );
}

export class Selection {
  readonly tip = element("div", { class: "pngr-tip", "aria-hidden": "true", hidden: "" });
  readonly panel = element("aside", {
    class: "pngr-inspector",
    "aria-label": "Inspector",
    "aria-live": "polite",
    hidden: "",
  });
  #selected: Hit | undefined;

  constructor(
    readonly stage: Stage,
    readonly actions: () => InspectorActions,
  ) {}

  hover(point: [number, number] | undefined): void {
    const target = point && this.stage.hitAt(...point)?.target;
    this.tip.hidden = !target;
    this.stage.canvas.toggleAttribute("data-over", !!target);
    if (!target) return;
    const facts = target.facts.slice(0, 4).map(([name, value]) => `\n${name}: ${value}`);
    this.tip.replaceChildren(element("strong", {}, target.title), ...facts);
    // It opens towards the middle, so that it is never cut off.
    const { clientWidth, clientHeight } = this.stage.root;
    const side = (at: number, room: number): string => (at > room / 2 ? `calc(${at - 12}px - 100%)` : `${at + 14}px`);
    this.tip.style.transform = `translate(${side(point[0], clientWidth)}, ${side(point[1], clientHeight)})`;
  }

  select(hit: Hit | undefined): void {
    const { scene } = this.stage;
    this.#selected = hit;
    this.stage.select(hit?.box);
    this.tip.hidden = true;
    this.panel.hidden = !hit;
    this.panel.replaceChildren(...(hit && scene ? inspect(scene, hit.target, this.actions()) : []));
  }

  /** In reading order. */
  step(along: "rows" | "sites", direction: 1 | -1): void {
    const { scene } = this.stage;
    if (!scene) return;
    const hits = hitsOf(scene, ({ kind }) => KINDS[along].includes(kind));
    hits.sort(({ box: one }, { box: other }) => (along === "rows" ? one.y - other.y : one.x - other.x));
    const now = hits.findIndex(({ target }) => target === this.#selected?.target);
    const next = hits[Math.max(0, Math.min(hits.length - 1, now + direction))];
    this.select(next);
    if (next) this.stage.reveal(next.box);
  }

  /** Finds the selected thing in a new scene, or lets go of it. */
  renew(): void {
    const [{ scene }, old] = [this.stage, this.#selected];
    if (!scene || !old) return;
    const away = ({ box }: Hit): number => Math.abs(box.y - old.box.y);
    this.select(hitsOf(scene, (target) => isSame(target, old.target)).sort((one, other) => away(one) - away(other))[0]);
  }
}
