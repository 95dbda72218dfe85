// The public viewer. It opens and fetches nothing: it is given an open archive, or tiles that have been decoded.
export { type FigureOptions, renderFigure } from "./viewer/figure.js";
export * from "./viewer/regions.js";
export type { Box, Scene, Target } from "./viewer/scene.js";
export { stateFromHash, stateToHash, type ViewerState } from "./viewer/state.js";
export {
  bytesToHex,
  LocalTraversalExportError,
  localTraversalFasta,
  localTraversalSequence,
  locateValidatedPresetGroups,
  matchValidatedPresetPatterns,
  namedPathMembershipTsv,
  ValidatedPresetError,
} from "./viewer/traversals.js";
export * from "./viewer/tube-map.js";
export * from "./viewer/tube-map-svg.js";
export { mountViewer, type ViewerOptions } from "./viewer/viewer.js";
export { prepareViewer } from "./viewer/warm-engine.js";
