// A figure without a page.
import type { PangenomeArchive } from "../archive.js";
import { LocalEngine } from "../engine.js";
import binary from "./binary.js";
import { argumentsOf, type Located } from "./questions.js";
import { DEFAULT_STATE, type ViewerState } from "./state.js";

export interface FigureOptions extends Partial<ViewerState> {
  region: string;
  width?: number;
  /** The bytes of a table of sample attributes. */
  attributes?: Uint8Array;
  signal?: AbortSignal;
}

/** The SVG that `pngr query --to svg` writes. It is laid out on this thread. */
export async function renderFigure(archive: PangenomeArchive, options: FigureOptions): Promise<string> {
  const { region, width = 1100, attributes, signal } = options;
  const state = { ...DEFAULT_STATE, names: "on", ...options };
  const calls = await archive.calls.copy(new LocalEngine(binary));
  try {
    const place = await calls.run<Located>("sceneLocate", { text: region }, signal);
    const values = {
      ...argumentsOf({ place, state, width, height: 0, attributes }),
      svg: true,
      dark: state.theme === "dark",
    };
    return new TextDecoder().decode((await calls.run<{ svg: Uint8Array }>("scene", values, signal)).svg);
  } finally {
    await calls.close();
  }
}
