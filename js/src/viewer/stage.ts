// The canvas that shows a scene. It keeps the last picture as a bitmap and stretches that while the view moves.
import { button, element } from "./dom.js";
import { colorOf, paintScene, type Viewport } from "./paint.js";
import { type Box, Color, type Hit, hitAt, type Place, type Scene, stretchFor } from "./scene.js";

/** Of a scene, with nothing in it. */
const BOTTOM_MARGIN = 14;

interface Painted extends Viewport {
  scene: Scene;
  bitmap: ImageBitmap;
}

export class Stage {
  readonly canvas = element("canvas", { role: "img", "aria-label": "Nothing is drawn yet" });
  readonly #content = element("div", {}, this.canvas);
  readonly root = element(
    "div",
    {
      class: "pngr-stage",
      tabindex: "0",
      role: "application",
      "aria-label":
        "Haplotypes. Left and right arrows pan, plus and minus zoom, up and down select rows, brackets select sites.",
    },
    this.#content,
  );
  /** The wheel zooms, and many systems hide scroll bars, so rows out of sight need a sign. */
  readonly more = button("More below", () =>
    this.root.scrollBy(0, 0.8 * (this.root.clientHeight - this.#headerHeight)),
  );
  #painted: Painted | undefined;
  #painting: AbortController | undefined;
  #wanted: Scene | undefined;
  #view: Place | undefined;
  #selected: Box | undefined;
  #dark = false;
  #frame = 0;

  constructor(signal: AbortSignal) {
    Object.assign(this.more, { className: "pngr-more", hidden: true });
    this.root.addEventListener("scroll", () => this.#scrolled(), { passive: true });
    signal.addEventListener("abort", () => {
      this.#painting?.abort();
      cancelAnimationFrame(this.#frame);
      this.#painted?.bitmap.close();
    });
  }

  get scene(): Scene | undefined {
    return this.#painted?.scene;
  }

  /** Changes when the room for a picture does. */
  get size(): string {
    return `${this.root.offsetWidth}x${this.root.offsetHeight}`;
  }

  get #headerHeight(): number {
    return this.scene?.headerHeight ?? 0;
  }

  /** Whether the picture is of the view, and not a stretched one of another. */
  get settled(): boolean {
    const [scene, view] = [this.scene, this.#view];
    return !!scene && scene.name === view?.name && scene.start === view.start && scene.end === view.end;
  }

  /** Resolves once the scene is on the screen, or a later one has taken its place. */
  async show(scene: Scene, dark: boolean): Promise<void> {
    this.#wanted = scene;
    this.#dark = dark;
    this.#painting?.abort();
    const painting = new AbortController();
    this.#painting = painting;
    const height = this.root.clientHeight;
    const scrollTop = Math.max(0, Math.min(this.root.scrollTop, scene.height - height));
    const viewport = { height, scrollTop, dark, ratio: devicePixelRatio };
    try {
      const bitmap = await paintScene(scene, viewport, painting.signal);
      if (painting.signal.aborted) return bitmap.close();
      this.#painted?.bitmap.close();
      this.#painted = { ...viewport, scene, bitmap };
    } catch (error) {
      if (painting.signal.aborted) return;
      throw error;
    }
    this.#painting = undefined;
    this.#content.style.height = `${Math.max(scene.height, height)}px`;
    this.canvas.setAttribute("aria-label", scene.description);
    this.#compose();
    if (Math.abs(this.root.scrollTop - scrollTop) >= 1) this.#scrolled();
  }

  setView(view: Place): void {
    this.#view = view;
    this.#composeSoon();
  }

  select(box: Box | undefined): void {
    this.#selected = box;
    this.#composeSoon();
  }

  reveal({ y, height }: Box): void {
    const header = this.#headerHeight;
    if (y < header) return;
    this.root.scrollTop = Math.min(y - header, Math.max(this.root.scrollTop, y + height - this.root.clientHeight));
  }

  /** `x` and `y` count from the canvas's corner. */
  hitAt(x: number, y: number): Hit | undefined {
    const { scene } = this;
    if (!scene || !this.settled) return undefined;
    return hitAt(scene, x, y < scene.headerHeight ? y : y + this.root.scrollTop);
  }

  #scrolled(): void {
    this.#composeSoon();
    if (this.#wanted && !this.#painting) void this.show(this.#wanted, this.#dark);
  }

  #composeSoon(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#compose();
    });
  }

  #compose(): void {
    if (!this.#painted) return;
    const { scene, bitmap, ratio, height, dark } = this.#painted;
    if (this.canvas.width !== bitmap.width || this.canvas.height !== bitmap.height) {
      Object.assign(this.canvas, { width: bitmap.width, height: bitmap.height });
      Object.assign(this.canvas.style, { width: `${scene.width}px`, height: `${height}px` });
    }
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = colorOf(scene, Color.background, dark);
    context.fillRect(0, 0, bitmap.width, bitmap.height);
    const pixels = (length: number): number => Math.round(length * ratio);
    const [top, header] = [pixels(scene.plot.y), pixels(scene.headerHeight)];
    const scrolled = pixels(this.root.scrollTop - this.#painted.scrollTop);
    context.drawImage(bitmap, 0, 0, bitmap.width, top, 0, 0, bitmap.width, top);
    this.#drawBand(context, this.#painted, top, header, 0);
    this.#drawBand(context, this.#painted, header + Math.max(scrolled, 0), bitmap.height, scrolled);
    this.more.hidden = this.root.scrollTop + height > scene.height - BOTTOM_MARGIN;
    if (this.#selected && this.settled) this.#outline(context, this.#painted, this.#selected);
  }

  #outline(
    context: CanvasRenderingContext2D,
    { scene, ratio, dark }: Painted,
    { x, y, width, height: tall }: Box,
  ): void {
    const pixels = (length: number): number => Math.round(length * ratio);
    const moved = y + tall <= scene.headerHeight ? 0 : this.root.scrollTop;
    const upper = y < scene.headerHeight ? y : Math.max(y - moved, scene.headerHeight);
    if (y + tall - moved <= upper) return;
    context.strokeStyle = colorOf(scene, Color.ink, dark);
    context.lineWidth = ratio;
    context.strokeRect(pixels(x) - 0.5, pixels(upper) - 0.5, pixels(width) + 1, pixels(y + tall - moved - upper) + 1);
  }

  /** Names stay where they are, and the plot follows the view. */
  #drawBand(context: CanvasRenderingContext2D, painted: Painted, top: number, bottom: number, rise: number): void {
    const { scene, bitmap, ratio } = painted;
    const tall = bottom - top;
    if (tall <= 0) return;
    const copy = (from: number, width: number, to: number, toWidth: number): void =>
      context.drawImage(bitmap, from, top, width, tall, to, top - rise, toWidth, tall);
    if (this.settled || this.#view?.name !== scene.name) {
      copy(0, bitmap.width, 0, bitmap.width);
      return;
    }
    const { scale, shift } = stretchFor(scene, this.#view);
    const [left, right] = [Math.round(scene.plot.x * ratio), Math.round((scene.plot.x + scene.plot.width) * ratio)];
    const from = Math.max(left, (left - shift * ratio) / scale);
    const to = Math.min(right, (right - shift * ratio) / scale);
    copy(0, left, 0, left);
    context.imageSmoothingEnabled = false;
    // After a leap to another place, the old picture stays as it was.
    if (to - from < 1) copy(left, bitmap.width - left, left, bitmap.width - left);
    else copy(from, to - from, from * scale + shift * ratio, (to - from) * scale);
  }
}
