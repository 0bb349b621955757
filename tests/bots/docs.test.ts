import { expect, test } from "vitest";
import { commandFolder } from "../support/command.ts";
import { codeBlocks, runExample } from "../support/doc-examples.ts";

const { whisker, write, read } = commandFolder();
const [firstBot, rayBot, loggingBot, loop, ...untested] = codeBlocks("docs/bots.md");
write("bot.js", firstBot);

test.concurrent("the bots on the page finish a race", async () => {
  write("rays.js", rayBot);
  write("logs.js", loggingBot);
  const bots = "--driver logs.js --driver bot.js --driver rays.js";
  const { stdout } = await whisker(`race ring.json ${bots} --laps 1 --json --telemetry logs.csv`);
  const clean = { finished: true, wallContacts: 0 };
  expect(JSON.parse(stdout).cars).toMatchObject([clean, clean, clean]);
  expect(read("logs.csv")).toMatch(/,bot\.target\n.*^1,1,[^\n]*,[1-9][\d.]+$/ms);
  expect(untested).toEqual([]);
});

test.concurrent("the commands on the page run, on a shorter track", async () => {
  const outputs = await Promise.all(
    codeBlocks("docs/bots.md", "sh").map(async (block) => {
      let run = null;
      for (const line of block.trim().split("\n")) {
        const [command, file] = line.replace(/oval|city/g, "ring.json").split(" > ");
        run = await whisker(command.replace("whisker ", ""));
        expect(run.status, run.stderr).toBe(0);
        if (file) write(file, run.stdout);
      }
      return run.stdout;
    }),
  );
  expect(outputs).toEqual(
    [/ 2 +Car 1 +bot\.js +\+/, / 1 +Car 2 +racer/, /^4 races/, /^2 races/, /^2,bot\.js,\d+,4,/m].map((text) =>
      expect.stringMatching(text),
    ),
  );
});

test("the learning loop rewards the faster episode", async () => {
  const { rewards } = await runExample(loop, {}, ["rewards"]);
  expect(rewards[0]).toBeGreaterThan(100);
  expect(rewards[1]).toBeGreaterThan(1.5 * rewards[0]);
});
