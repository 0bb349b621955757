export default {
  base: "./",
  // Pre-bundling would part Havok's loader from its wasm file.
  optimizeDeps: { exclude: ["@babylonjs/havok"] },
  // Needed only while whisker-racing is a link to a checkout, which has a Babylon.js of its own.
  resolve: { dedupe: ["@babylonjs/core", "@babylonjs/havok"] },
  build: { chunkSizeWarningLimit: 2000 },
};
