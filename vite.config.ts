import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the build run from any sub-path of a static host.
  base: "./",
  build: { outDir: "dist/page", target: "es2023", chunkSizeWarningLimit: 2000, license: { fileName: "licences.md" } },
  optimizeDeps: {
    // By default every page in the project is scanned, the example's too.
    entries: ["index.html"],
    // Pre-bundling would part Havok's loader from its wasm file.
    exclude: ["@babylonjs/havok"],
  },
  worker: { format: "es" },
});
