// Paints a scene's shapes on a canvas.
import { BASELINE, Color, type Scene, ShapeKind, shapesOf } from "./scene.js";

const SLICE_MS = 6;

type Context = OffscreenCanvasRenderingContext2D;

export interface Viewport {
  /** In CSS pixels. */
  height: number;
  /** How far all below the scene's header has been scrolled. */
  scrollTop: number;
  /** Device pixels for each CSS pixel. */
  ratio: number;
  dark: boolean;
}

export function colorOf(scene: Scene, color: number, dark: boolean): string {
  return scene.palette[color]?.[dark ? 1 : 0] as string;
}

/** Paints those between `top` and `bottom`, raised by `offset`. Yields after every few. */
function* paintShapes(
  context: Context,
  scene: Scene,
  { ratio, dark }: Viewport,
  [top, bottom]: [number, number],
  offset: number,
): Generator<void> {
  let current = -1;
  let work = 0;
  for (const { kind, box, content, color, anchor, bold } of shapesOf(scene, top, bottom)) {
    if (color !== current) context.fillStyle = context.strokeStyle = colorOf(scene, color, dark);
    current = color;
    if (kind === ShapeKind.rectangle) {
      // On whole device pixels, or thin rows would blur into each other.
      const left = Math.round(box.x * ratio);
      const upper = Math.round((box.y - offset) * ratio);
      const right = Math.round((box.x + box.width) * ratio);
      context.fillRect(left, upper, right - left || 1, Math.round((box.y + box.height - offset) * ratio) - upper || 1);
    } else {
      context.setTransform(ratio, 0, 0, ratio, 0, -offset * ratio);
      if (kind === ShapeKind.text) {
        context.font = `${bold ? "bold " : ""}${box.height}px Helvetica, Arial, sans-serif`;
        context.textAlign = anchor === "middle" ? "center" : anchor;
        context.fillText(content, box.x, box.y + BASELINE * box.height);
      } else {
        context[kind === ShapeKind.outline ? "stroke" : "fill"](new Path2D(content));
      }
      context.resetTransform();
    }
    work += kind === ShapeKind.rectangle ? 1 : 30;
    if (work < 1500) continue;
    work = 0;
    yield;
  }
}

function* paintAll(context: Context, scene: Scene, viewport: Viewport): Generator<void> {
  const { height, scrollTop, ratio, dark } = viewport;
  const clear = (bottom: number): void => {
    context.fillStyle = colorOf(scene, Color.background, dark);
    context.fillRect(0, 0, context.canvas.width, Math.round(bottom * ratio));
  };
  clear(height);
  if (scrollTop === 0) return yield* paintShapes(context, scene, viewport, [0, height], 0);
  yield* paintShapes(context, scene, viewport, [scene.headerHeight + scrollTop, height + scrollTop], scrollTop);
  clear(scene.headerHeight);
  yield* paintShapes(context, scene, viewport, [0, scene.headerHeight], 0);
}

/** A timer would be slowed down when it is nested, and in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** The part of a scene that a viewport shows. Works a few milliseconds at a time, so that the page stays responsive. */
export async function paintScene(scene: Scene, viewport: Viewport, signal?: AbortSignal): Promise<ImageBitmap> {
  const pixels = (length: number): number => Math.max(1, Math.round(length * viewport.ratio));
  const canvas = new OffscreenCanvas(pixels(scene.width), pixels(viewport.height));
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true }) as Context;
  let sliceStart = performance.now();
  for (const _ of paintAll(context, scene, viewport)) {
    context.getImageData(0, 0, 1, 1); // the browser would otherwise put all the work off to the end
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await nextTask();
    signal?.throwIfAborted();
    sliceStart = performance.now();
  }
  return canvas.transferToImageBitmap();
}
