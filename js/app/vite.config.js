// Builds the static app into dist/app, from the package's own dist/. Its addresses are relative, so any folder will do.
export default {
  base: "./",
  build: { outDir: "../dist/app", emptyOutDir: true, chunkSizeWarningLimit: 4000, modulePreload: false },
  resolve: { alias: { "pngr-sample": "../dist/viewer/sample.js" } },
  worker: { format: "es" },
};
