// Wheel, drag, pinch and keys, as a few verbs. Positions are CSS pixels from the canvas's corner.
import type { Stage } from "./stage.js";

const CLICK_SLACK = 4;

export interface Verbs {
  /** A factor above 1 shows more. Without `x`, about the middle. */
  zoom(factor: number, x?: number): void;
  /** Moves the picture to the right. */
  drag(pixels: number): void;
  /** By a share of the view, towards higher coordinates. */
  pan(share: number): void;
  click(x: number, y: number): void;
  hover(point: [x: number, y: number] | undefined): void;
  /** Selects the next row or site, or the one before. */
  step(along: "rows" | "sites", direction: 1 | -1): void;
  escape(): void;
}

function pointOf(stage: Stage, event: MouseEvent): [number, number] {
  const { left, top } = stage.canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

// Over the names, or with Shift, the wheel scrolls the rows. A touchpad's pinch comes as a wheel with Ctrl.
function onWheel(stage: Stage, verbs: Verbs, event: WheelEvent): void {
  const [x] = pointOf(stage, event);
  if (x < (stage.scene?.plot.x ?? 0) && !event.ctrlKey) return;
  event.preventDefault();
  const unit = [1, 30, 400][event.deltaMode] ?? 1;
  const [across, down] = [event.deltaX * unit, event.deltaY * unit];
  if (event.shiftKey) stage.root.scrollTop += down || across;
  else if (Math.abs(across) > Math.abs(down)) verbs.drag(-across);
  else verbs.zoom(Math.exp(Math.max(-0.7, Math.min(0.7, down * (event.ctrlKey ? 0.01 : 0.002)))), x);
}

function onKey(verbs: Verbs, event: KeyboardEvent): void {
  const far = event.shiftKey ? 0.9 : 0.2;
  const actions: Record<string, () => void> = {
    ArrowLeft: () => verbs.pan(-far),
    ArrowRight: () => verbs.pan(far),
    ArrowUp: () => verbs.step("rows", -1),
    ArrowDown: () => verbs.step("rows", 1),
    "[": () => verbs.step("sites", -1),
    "]": () => verbs.step("sites", 1),
    "+": () => verbs.zoom(0.5),
    "=": () => verbs.zoom(0.5),
    "-": () => verbs.zoom(2),
    Escape: () => verbs.escape(),
  };
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function listenToPointers(stage: Stage, verbs: Verbs): void {
  const { canvas } = stage;
  const pointers = new Map<number, [number, number]>();
  let travelled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(stage, event));
    travelled = pointers.size === 1 ? 0 : Number.POSITIVE_INFINITY;
  });
  canvas.addEventListener("pointermove", (event) => {
    const now = pointOf(stage, event);
    const before = pointers.get(event.pointerId);
    if (!before) return verbs.hover(now);
    travelled = Math.max(travelled, Math.hypot(now[0] - before[0], now[1] - before[1]));
    if (travelled < CLICK_SLACK) return;
    verbs.hover(undefined);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    if (other) {
      const apart = ([x, y]: [number, number]): number => Math.max(10, Math.hypot(x - other[0], y - other[1]));
      return verbs.zoom(apart(before) / apart(now), other[0]);
    }
    // A drag that is mostly up or down scrolls, and asks for no new picture.
    if (Math.abs(now[0] - before[0]) * 2 >= Math.abs(now[1] - before[1])) verbs.drag(now[0] - before[0]);
    else stage.root.scrollTop -= now[1] - before[1];
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < CLICK_SLACK) verbs.click(...pointOf(stage, event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => verbs.hover(undefined));
}

export function listenToGestures(stage: Stage, verbs: Verbs): void {
  listenToPointers(stage, verbs);
  stage.canvas.addEventListener("wheel", (event) => onWheel(stage, verbs, event), { passive: false });
  stage.canvas.addEventListener("dblclick", (event) => verbs.zoom(1 / 3, pointOf(stage, event)[0]));
  stage.root.addEventListener("keydown", (event) => onKey(verbs, event));
}
