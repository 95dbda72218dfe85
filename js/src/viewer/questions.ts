// What the viewer asks of an archive that someone else has opened. src/wasm/viewer/scene.cpp answers.
import type { PangenomeArchive } from "../archive.js";
import type { Calls } from "../calls.js";
import type { Arguments } from "../core.js";
import { type PackedScene, type Place, type Scene, type Span, unpackScene } from "./scene.js";
import { regionText, type ViewerState } from "./state.js";
import { takeEngine } from "./warm-engine.js";

export interface Located extends Place {
  /** All of the contig that the archive covers. */
  extent: Span;
  /** Whether the text named a gene. */
  gene: boolean;
}

export interface Suggestion {
  /** What to search for. */
  text: string;
  label: string;
  detail: string;
}

/** What a picture took to read. */
export interface Cost {
  rounds: number;
  requests: number;
  bytes: number;
}

export interface Picture {
  place: Place;
  state: ViewerState;
  width: number;
  /** The room for compact rows; 0 for a figure. */
  height: number;
  attributes?: Uint8Array;
}

export type ExportFormat = "fasta" | "vcf" | "gfa";

export function argumentsOf({ place: { name, start, end }, state, width, height, attributes }: Picture): Arguments {
  const { drawing, sort, rows, filter, highlight, names } = state;
  const group = attributes && state.group;
  return { name, start, end, width, height, drawing, sort, rows, filter, highlight, group, attributes, names: !!names };
}

/** The viewer has a core of its own, since the reader's leaves scenes out to stay small. */
export class Questions {
  /** Whether the archive has whole, named haplotypes. It is known once any question has been answered. */
  named = false;
  readonly #calls: Promise<Calls>;

  constructor(archive: PangenomeArchive | Promise<PangenomeArchive>, signal: AbortSignal) {
    const engine = takeEngine();
    this.#calls = Promise.resolve(archive).then(({ calls, formatVersion }) => {
      this.named = formatVersion !== 1;
      return calls.copy(engine);
    });
    signal.addEventListener("abort", () => engine.close());
  }

  async #run<T>(operation: string, values: Arguments, signal: AbortSignal): Promise<T> {
    return (await this.#calls).run(operation, values, signal);
  }

  locate(text: string, signal: AbortSignal): Promise<Located> {
    return this.#run("sceneLocate", { text }, signal);
  }

  async suggest(text: string, signal: AbortSignal): Promise<Suggestion[]> {
    return (await this.#run<{ found: Suggestion[] }>("sceneSuggest", { text }, signal)).found;
  }

  /** The genes are read beside the tiles, so that they add no round trip. */
  async scene(picture: Picture, signal: AbortSignal): Promise<{ scene: Scene; cost: Cost }> {
    const values = argumentsOf(picture);
    const [scene, genes] = await Promise.all([
      this.#run<PackedScene & { cost: Cost }>("scene", values, signal),
      this.#run<{ cost: Cost }>("sceneGenes", values, signal),
    ]);
    const { rounds, requests, bytes } = genes.cost;
    const cost = {
      rounds: Math.max(scene.cost.rounds, rounds),
      requests: scene.cost.requests + requests,
      bytes: scene.cost.bytes + bytes,
    };
    return { scene: unpackScene(scene), cost };
  }

  async overview(place: Place, width: number, signal: AbortSignal): Promise<Scene> {
    return unpackScene(await this.#run("scene", { ...place, width, drawing: "overview" }, signal));
  }

  async svg(picture: Picture, dark: boolean, signal: AbortSignal): Promise<Uint8Array> {
    const values = { ...argumentsOf(picture), svg: true, dark };
    return (await this.#run<{ svg: Uint8Array }>("scene", values, signal)).svg;
  }

  async attributeColumns(attributes: Uint8Array, signal: AbortSignal): Promise<string[]> {
    return (await this.#run<{ columns: string[] }>("attributeColumns", { attributes }, signal)).columns;
  }

  /** With `haplotypes`, only theirs. */
  async export(place: Place, to: ExportFormat, haplotypes: string[], signal: AbortSignal): Promise<BlobPart[]> {
    const values = { region: regionText(place), to, samples: haplotypes };
    const parts: BlobPart[] = [];
    for await (const { bytes } of (await this.#calls).stream<{ bytes: BlobPart }>("text", values, signal))
      parts.push(bytes);
    return parts;
  }
}
