// Node takes longer to find and load several hundred modules than to run a short race, and each race's process would
// load them again. So the command is shipped as a few files.
import { chmodSync } from "node:fs";
import { build } from "vite";

const FOLDER = "dist/lib/cli";

await build({
  configFile: false,
  logLevel: "warn",
  // Havok must stay beside its wasm file.
  ssr: { noExternal: true, external: ["@babylonjs/havok"] },
  build: {
    ssr: true,
    outDir: FOLDER,
    target: "node20",
    copyPublicDir: false,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: ["src/cli/main.ts", "src/cli/racing/race-process.ts", "src/cli/training/train-process.ts"],
      // All in one folder, since a process is forked by its path from the file that forks it.
      output: { chunkFileNames: "[name].js" },
    },
  },
});
chmodSync(`${FOLDER}/main.js`, 0o755);
