import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // Limits against a hang, not measures of speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    tags: [{ name: "long", description: "Left to `npm run test:long`, so that `npm test` stays under 10 minutes." }],
    isolate: false,
    maxWorkers: 2,
  },
});
