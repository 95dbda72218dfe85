// A picture as the core lays it out (src/scene/scene.h), and what can be asked of one without painting it.

export type Level = "tubes" | "rows" | "lengths" | "bins" | "summary" | "overview";
export type TargetKind = "gene" | "haplotype" | "pattern" | "site" | "node" | "bin";

/** Bases, 0-based and half-open. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch of a contig, which is named as in a region. */
export interface Place extends Span {
  name: string;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Something that can be inspected. Its span is on the reference. */
export interface Target extends Span {
  kind: TargetKind;
  title: string;
  facts: [string, string][];
  /** Its part of `Scene.carriers`. */
  carriers: [number, number];
  places: Place[];
  sequence: string;
}

/** Lengths are CSS pixels. */
export interface Scene extends Place {
  level: Level;
  title: string;
  description: string;
  width: number;
  height: number;
  plot: Box;
  headerHeight: number;
  /** Pairs of a coordinate and its x. */
  knots: [number, number][];
  /** The light and the dark form of each colour. */
  palette: [string, string][];
  /** 24 bytes each; src/scene/scene.h gives their fields. */
  shapes: Uint8Array;
  texts: string[];
  /** 20 bytes each: a box and the index of a target. */
  hits: Uint8Array;
  targets: Target[];
  /** Indexes into `haplotypes`. */
  carriers: Uint32Array;
  haplotypes: { name: string; group: string }[];
}

type Details = Pick<Scene, "targets" | "haplotypes">;

/** A scene as the core gives it, with its details as JSON text. */
export type PackedScene = Omit<Scene, keyof Details> & { details: Uint8Array };

/** Painting needs no details, so they are parsed only when they are first asked for. */
export function unpackScene({ details, ...rest }: PackedScene): Scene {
  let parsed: Details | undefined;
  const all = (): Details => {
    parsed ??= JSON.parse(new TextDecoder().decode(details)) as Details;
    return parsed;
  };
  return {
    ...rest,
    get targets() {
      return all().targets;
    },
    get haplotypes() {
      return all().haplotypes;
    },
  };
}

export const ShapeKind = { rectangle: 0, filledPath: 1, outline: 2, text: 3 } as const;

/** Two colours that more than the shapes need. */
export const Color = { background: 0, ink: 1 } as const;
/** Of the font size, from the top of a text's box. */
export const BASELINE = 0.85;
const ANCHORS = ["start", "middle", "end"] as const;

/** Records that start with a box and an index. */
class Records {
  readonly count: number;
  readonly #floats: Float32Array;
  readonly #words: Uint32Array;

  constructor(
    bytes: Uint8Array,
    readonly stride: number,
  ) {
    this.#floats = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    this.#words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    this.count = this.#floats.length / stride;
  }

  float(record: number, field: number): number {
    return this.#floats[record * this.stride + field] as number;
  }

  word(record: number, field: number): number {
    return this.#words[record * this.stride + field] as number;
  }

  box(record: number): Box {
    return {
      x: this.float(record, 0),
      y: this.float(record, 1),
      width: this.float(record, 2),
      height: this.float(record, 3),
    };
  }
}

/** `content` is a text's words or a path's data. A text's box has its anchor, its top and its font size. */
export interface Shape {
  kind: number;
  box: Box;
  content: string;
  color: number;
  anchor: "start" | "middle" | "end";
  bold: boolean;
}

/** Those that reach between `top` and `bottom`, from back to front. */
export function* shapesOf(scene: Scene, top = -Infinity, bottom = Infinity): Generator<Shape> {
  const shapes = new Records(scene.shapes, 6);
  for (let shape = 0; shape < shapes.count; shape++) {
    const y = shapes.float(shape, 1);
    if (y >= bottom || y + shapes.float(shape, 3) <= top) continue;
    const style = shapes.word(shape, 5);
    yield {
      kind: style & 0xff,
      box: shapes.box(shape),
      content: scene.texts[shapes.word(shape, 4)] as string,
      color: (style >> 8) & 0xff,
      anchor: ANCHORS[(style >> 16) & 0xff] as Shape["anchor"],
      bold: style >> 24 !== 0,
    };
  }
}

export interface Hit {
  box: Box;
  target: Target;
}

export function hitsOf(scene: Scene, wanted: (target: Target, box: Box) => boolean): Hit[] {
  const hits = new Records(scene.hits, 5);
  const { targets } = scene;
  const found: Hit[] = [];
  for (let hit = 0; hit < hits.count; hit++) {
    const target = targets[hits.word(hit, 4)] as Target;
    const box = hits.box(hit);
    if (wanted(target, box)) found.push({ box, target });
  }
  return found;
}

export function carriersOf(scene: Scene, target: Target): Uint32Array {
  return scene.carriers.subarray(...target.carriers);
}

/** The narrowest thing at a point. Over a row, only the sites that the row carries count. */
export function hitAt(scene: Scene, x: number, y: number): Hit | undefined {
  const under = hitsOf(scene, (_, box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
  const row = under.find(({ target }) => target.kind === "haplotype" || target.kind === "pattern");
  const own = row && carriersOf(scene, row.target)[0];
  const counts = ({ target }: Hit): boolean =>
    target.kind !== "site" ||
    (row ? own !== undefined && carriersOf(scene, target).includes(own) : y < scene.headerHeight);
  const distance = ({ box }: Hit): number => box.width + Math.abs(box.x + box.width / 2 - x);
  return under.filter(counts).sort((one, other) => distance(one) - distance(other))[0];
}

// Between two knots the scale is even. Past the ends it goes on at its average.
function interpolate(knots: Scene["knots"], value: number, from: 0 | 1): number {
  const to = from === 0 ? 1 : 0;
  const next = knots.findIndex((knot) => knot[from] > value);
  const [low, high] = (next > 0 ? knots.slice(next - 1) : [knots[0], knots.at(-1)]) as [
    [number, number],
    [number, number],
  ];
  return low[to] + ((value - low[from]) * (high[to] - low[to])) / (high[from] - low[from] || 1);
}

export function xOf(scene: Scene, base: number): number {
  return interpolate(scene.knots, base, 0);
}

export function baseAt(scene: Scene, x: number): number {
  return interpolate(scene.knots, x, 1);
}

/** How a scene's x must be stretched and shifted for it to show `view`: to `x * scale + shift`. */
export function stretchFor(scene: Scene, view: Span): { scale: number; shift: number } {
  const [left, right] = [xOf(scene, scene.start), xOf(scene, scene.end)];
  const scale = (right - left) / (xOf(scene, view.end) - xOf(scene, view.start) || 1);
  return { scale, shift: left - xOf(scene, view.start) * scale };
}
