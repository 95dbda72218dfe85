// What is known of the thing that was clicked: its facts, who carries it, and its downloads.
import { button, download, element, tsvLine, withCommas } from "./dom.js";
import type { ExportFormat } from "./questions.js";
import { carriersOf, type Place, type Scene, type Target } from "./scene.js";

const MOST_LISTED = 300;
const MOST_SHOWN_BASES = 2000;

export interface InspectorActions {
  /** Whether whole haplotypes can be exported, as in format 2. */
  readonly named: boolean;
  go(place: Place): void;
  highlight(names: string): void;
  /** Absent once the names have been asked for. */
  askForNames: (() => void) | undefined;
  export(place: Place, to: ExportFormat, haplotypes: string[]): void;
  close(): void;
}

type Haplotypes = Scene["haplotypes"];

function groupCounts(carriers: Haplotypes): string {
  const counts = new Map<string, number>();
  for (const { group } of carriers) counts.set(group, (counts.get(group) ?? 0) + 1);
  counts.delete("");
  return [...counts]
    .sort((one, other) => other[1] - one[1])
    .map(([group, count]) => `${group} ${withCommas(count)}`)
    .join(" · ");
}

function carrierList(carriers: Haplotypes): HTMLElement {
  const items = carriers.slice(0, MOST_LISTED).map(({ name }) => element("li", {}, name));
  const rest = carriers.length - items.length;
  return element(
    "section",
    {},
    element("h3", {}, `Carried by ${withCommas(carriers.length)}`),
    element("p", {}, groupCounts(carriers)),
    element("ul", { "aria-label": "Carriers" }, ...items),
    rest > 0 && element("p", {}, `and ${withCommas(rest)} more; the download has them all`),
  );
}

function moves(scene: Scene, target: Target, carriers: Haplotypes, actions: InspectorActions): HTMLElement[] {
  const made: HTMLElement[] = [];
  if (target.kind === "haplotype") {
    const longest = [...target.places].sort((one, other) => other.end - other.start - (one.end - one.start))[0];
    if (longest && longest.end > longest.start) made.push(button("Use as reference", () => actions.go(longest)));
  } else if (target.kind !== "pattern") {
    const margin = Math.max(40, Math.round((target.end - target.start) / 5));
    made.push(
      button("Zoom to", () => actions.go({ name: scene.name, start: target.start - margin, end: target.end + margin })),
    );
  }
  if (carriers.length > 0 && carriers.length <= MOST_LISTED) {
    made.push(button("Highlight", () => actions.highlight(carriers.map(({ name }) => name).join(","))));
  }
  return made;
}

function downloads(scene: Scene, target: Target, carriers: Haplotypes, actions: InspectorActions): HTMLElement[] {
  const made: HTMLElement[] = [];
  if (actions.named && target.kind !== "bin") {
    const isRow = target.kind === "haplotype" || target.kind === "pattern";
    // An insertion has no bases of its own, and a VCF record starts on the base before it.
    const start = target.kind === "gene" || isRow ? target.start : Math.max(0, target.start - 1);
    const place = { name: scene.name, start, end: Math.max(target.end, target.start + 1) };
    for (const to of ["fasta", "vcf", "gfa"] as const) {
      const only = isRow || to === "fasta" ? carriers.map(({ name }) => name) : [];
      made.push(button(to.toUpperCase(), () => actions.export(place, to, only)));
    }
  }
  if (target.sequence) {
    const fasta = [`>${target.title}\n${target.sequence}\n`];
    made.push(button("Sequence", () => download(`${target.title}.fasta`, "text/plain", fasta)));
  }
  if (target.kind !== "haplotype" && carriers.length > 0) {
    const lines = (): string[] =>
      [["haplotype", "group"], ...carriers.map(({ name, group }) => [name, group])].map(tsvLine);
    made.push(button("Carriers", () => download(`${target.title} carriers.tsv`, "text/tab-separated-values", lines())));
  }
  return made;
}

export function inspect(scene: Scene, target: Target, actions: InspectorActions): HTMLElement[] {
  const carriers = Array.from(carriersOf(scene, target), (index) => scene.haplotypes[index]) as Haplotypes;
  const facts = target.facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  const parts = [
    element(
      "header",
      {},
      element("h2", {}, target.title),
      button("×", () => actions.close(), "Close"),
    ),
    element("dl", {}, ...facts),
    element("div", { class: "pngr-buttons" }, ...moves(scene, target, carriers, actions)),
  ];
  const offered = downloads(scene, target, carriers, actions);
  if (offered.length > 0)
    parts.push(element("h3", {}, "Download"), element("div", { class: "pngr-buttons" }, ...offered));
  if (target.sequence) {
    const more = target.sequence.length > MOST_SHOWN_BASES ? "…" : "";
    parts.push(element("h3", {}, "Sequence"), element("code", {}, target.sequence.slice(0, MOST_SHOWN_BASES), more));
  }
  if (target.kind === "haplotype" || target.kind === "gene" || target.kind === "bin") return parts;
  if (carriers.length > 0) return [...parts, carrierList(carriers)];
  if (actions.named) return parts;
  const why = "This format 1 archive names nobody here. Encode it with --path-membership, or in format 2.";
  return [...parts, actions.askForNames ? button("Show names", actions.askForNames) : element("p", {}, why)];
}
