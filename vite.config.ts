import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the build run from any sub-path of a static host.
  base: "./",
  build: { outDir: "dist/page", target: "es2023", chunkSizeWarningLimit: 2000 },
  // Pre-bundling would part Havok's loader from its wasm file.
  optimizeDeps: { exclude: ["@babylonjs/havok"] },
  worker: { format: "es" },
});
