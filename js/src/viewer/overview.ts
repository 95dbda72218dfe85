// The whole contig as a strip, with the view marked on it. A click goes there, and a drag chooses a stretch.
import { element } from "./dom.js";
import { paintScene } from "./paint.js";
import { baseAt, type Scene, type Span, xOf } from "./scene.js";

export class Overview {
  readonly #canvas = element("canvas", { role: "img", "aria-label": "Overview of the contig" });
  readonly #marker = element("div", { class: "pngr-marker", hidden: "" });
  readonly root = element("div", { class: "pngr-overview" }, this.#canvas, this.#marker);
  #scene: Scene | undefined;
  #view: Span = { start: 0, end: 0 };

  constructor(choose: (span: Span) => void) {
    let from: number | undefined;
    const spanTo = (scene: Scene, start: number, x: number): Span => {
      if (Math.abs(x - start) > 4)
        return { start: baseAt(scene, Math.min(start, x)), end: baseAt(scene, Math.max(start, x)) };
      const half = (this.#view.end - this.#view.start) / 2;
      return { start: baseAt(scene, x) - half, end: baseAt(scene, x) + half };
    };
    this.#canvas.addEventListener("pointerdown", (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      from = event.offsetX;
    });
    this.#canvas.addEventListener("pointermove", (event) => {
      if (this.#scene && from !== undefined) this.#mark(spanTo(this.#scene, from, event.offsetX));
    });
    this.#canvas.addEventListener("pointerup", (event) => {
      if (this.#scene && from !== undefined) choose(spanTo(this.#scene, from, event.offsetX));
      from = undefined;
    });
  }

  async show(scene: Scene, dark: boolean): Promise<void> {
    this.#scene = scene;
    const bitmap = await paintScene(scene, { height: scene.height, scrollTop: 0, ratio: devicePixelRatio, dark });
    Object.assign(this.#canvas, { width: bitmap.width, height: bitmap.height });
    this.#canvas.style.width = `${scene.width}px`;
    this.#canvas.setAttribute("aria-label", scene.description);
    this.#canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    this.#mark(this.#view);
  }

  setView(view: Span): void {
    this.#view = view;
    this.#mark(view);
  }

  #mark({ start, end }: Span): void {
    if (!this.#scene) return;
    const left = xOf(this.#scene, start);
    this.#marker.hidden = false;
    this.#marker.style.transform = `translateX(${left - 2}px)`;
    this.#marker.style.width = `${Math.min(xOf(this.#scene, end) - left, this.#scene.plot.width) + 4}px`;
  }
}
