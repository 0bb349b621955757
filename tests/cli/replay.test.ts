import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, expect, test, vi } from "vitest";
import { addRaceCommand } from "../../src/cli/commands/race.ts";
import { addReplayCommand } from "../../src/cli/commands/replay.ts";
import { InputError } from "../../src/math/errors.ts";

const folder = mkdtempSync(join(tmpdir(), "whisker-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function whisker(...words) {
  const program = new Command().exitOverride();
  addRaceCommand(program);
  addReplayCommand(program);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    await program.parseAsync(words, { from: "user" });
    return log.mock.calls.join("\n");
  } finally {
    log.mockRestore();
  }
}

test("ten cars for three laps of oval take far under 2 MB", { tags: "long" }, async () => {
  const file = join(folder, "oval.whisker");
  await whisker("race", "oval", "--cars", "10", "--laps", "3", "--record", file);
  expect(statSync(file).size).toBeLessThan(1_000_000);
});

test("replay prints the race's own JSON", async () => {
  const file = join(folder, "mixed.whisker");
  const field = ["--driver", "classic", "--driver", "racer:easy"];
  const raced = await whisker("race", "oval", ...field, "--laps", "1", "--json", "--record", file);
  expect(JSON.parse(raced).cars).toHaveLength(2);
  expect(await whisker("replay", file, "--json")).toBe(raced);
});

test("replay says when the cars were tuned", async () => {
  const [track, settings, file] = ["ring.csv", "fast.json", "fast.whisker"].map((name) => join(folder, name));
  writeFileSync(track, "0,0\n40,0\n40,40\n0,40");
  writeFileSync(settings, '{ "version": 1, "car": { "grip": 1.5 } }');
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  for (const flags of [[], ["--settings", settings]]) {
    await whisker("race", track, "--cars", "1", "--laps", "1", "--record", file, ...flags);
    await whisker("replay", file);
    expect(error.mock.calls.join().includes("were tuned")).toBe(flags.length > 0);
  }
  error.mockRestore();
});

test("a file that is missing, a folder, foreign or cut short is bad input, and is named", async () => {
  const cut = join(folder, "cut.whisker");
  writeFileSync(cut, readFileSync("tests/fixtures/recording-v1.whisker").subarray(0, 500));
  const reasons = {
    "none.whisker": "no such file",
    [folder]: "a folder",
    "tracks/oval.json": "not a Whisker",
    [cut]: "cut short",
  };
  for (const [path, reason] of Object.entries(reasons)) {
    const error = await whisker("replay", path).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect([error.message.startsWith(path), error.message]).toEqual([true, expect.stringContaining(reason)]);
  }
});
