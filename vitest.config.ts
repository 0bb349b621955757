import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // Limits against a hang, not measures of speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    tags: [{ name: "long", description: "Left to `npm run test:long`, so that `npm test` stays under 10 minutes." }],
    isolate: false,
    // Vite's runner makes every use of an import a call to a getter, which slows the simulation. So Node loads that.
    server: { deps: { external: [/\/src\/(math|physics|track|car|drivers|stepper|race|learning|host)\//] } },
    execArgv: ["--import", "tsx"],
    maxWorkers: 2,
  },
});
