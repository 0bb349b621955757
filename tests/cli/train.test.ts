/** @module-tag long */
import { expect, test } from "vitest";
import { commandFolder } from "../support/command.ts";

const { whisker, start, read, write } = commandFolder({ optimised: true });
const TRAIN = "train --track ring.json --rays 3";

test.skipIf(process.platform === "win32")(
  "Ctrl-C saves the best so far, which the same seed and generations give again on other cores",
  async ({ onTestFinished }) => {
    const run = start(`${TRAIN} --seconds 1000 --jobs 2 -o a.js`, { detached: true });
    onTestFinished(() => run.child.kill("SIGKILL"));
    await run.printed("generation 4:");
    // As a terminal does it: to the other process too.
    process.kill(-run.child.pid, "SIGINT");
    const { status, stderr } = await run.ended;
    expect(status).toBe("SIGINT");
    const [, generations] = /Wrote a.js: generation \d+, the best of (\d+)/.exec(stderr);
    expect(await whisker(`${TRAIN} --generations ${generations} --jobs 1 -o b.js`)).toMatchObject({
      status: 0,
      stdout: "",
    });
    expect(read("b.js")).toBe(read("a.js"));
    const raced = await whisker("race ring.json --driver a.js --time-limit 1 --json");
    expect(JSON.parse(raced.stdout).cars[0].error).toBeNull();
  },
  180_000,
);

test.concurrent.each([
  ["train", /--output/],
  ["train --seconds 1 --generations 1 -o old.js", /cannot be used with/],
  ["train --track nowhere -o old.js", /no such file or bundled track/],
  ["train --track ring.json -o ring.json", /reads that file/],
])("`%s` is refused before it trains", async (line, message) => {
  write("old.js", "old");
  expect(await whisker(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(read("old.js")).toBe("old");
});
