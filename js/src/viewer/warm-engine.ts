// A worker that is ready before it is needed. A browser compiles each function when it is first called, and optimises
// it only after many calls, which would triple the time of the first picture. So a waiting worker draws a small archive.
import { WorkerEngine } from "../engine.js";
import { paintScene } from "./paint.js";
import { sampleArchive } from "./sample.js";
import { type PackedScene, unpackScene } from "./scene.js";

const REHEARSALS = 100;
const PAINTINGS = 4;
const CONFIGURE = { operation: "configure", name: "the sample" };
const VIEW = { name: "chr1", start: 100_000, end: 105_000, width: 1200, height: 400, rows: "compact" };

let spare: WorkerEngine | undefined;

/**
 * All steps are sent at once, so none can follow those of a real archive. Their numbers are none that `Calls` gives.
 */
async function drawSample(engine: WorkerEngine): Promise<PackedScene> {
  const readBytes = sampleArchive();
  const file = { readOffset: 0, readLength: Number.MAX_SAFE_INTEGER, readBytes, size: readBytes.length };
  const steps = [
    engine.step(-1, CONFIGURE),
    engine.step(-2, { operation: "open" }),
    engine.step(-3, { operation: "sceneLocate", text: "chr1:100,000-105,000", ...file }),
    engine.step(-4, { operation: "scene", ...VIEW, ...file }),
  ];
  engine.end(-2);
  return (await Promise.all(steps)).at(-1)?.value as PackedScene;
}

/** It stops once a view has taken the worker, since that view would wait for it. */
async function rehearse(engine: WorkerEngine): Promise<void> {
  await engine.step(-1, CONFIGURE);
  for (let round = 0; round < REHEARSALS && spare === engine; round++) {
    const scene = unpackScene(await drawSample(engine));
    if (round >= PAINTINGS) continue;
    (await paintScene(scene, { height: scene.height, scrollTop: 0, ratio: devicePixelRatio, dark: false })).close();
  }
}

/** Starts the worker of the next `mountViewer` and warms it up. The earlier, the sooner the first picture comes. */
export function prepareViewer(): void {
  if (spare) return;
  // The address is relative to dist/viewer.js, which this file becomes part of.
  spare = new WorkerEngine(new Worker(new URL("./viewer/worker.js", import.meta.url), { type: "module" }));
  // A worker that has failed says so to the view that takes it.
  rehearse(spare).catch(() => {});
}

export function takeEngine(): WorkerEngine {
  prepareViewer();
  const engine = spare as WorkerEngine;
  spare = undefined;
  return engine;
}
