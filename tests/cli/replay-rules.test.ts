import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRecording } from "../../src/race/replay/read.ts";
import { writeRecording } from "../../src/race/replay/write.ts";
import { RULES_VERSION } from "../../src/race/rules.ts";
import { commandFolder } from "../support/command.ts";

const { whisker, write } = commandFolder();
const fixture = (name) => readFileSync(`tests/fixtures/rules-1/${name}`);

function writeEdited(name, edit) {
  const recording = readRecording(fixture("race.whisker"));
  edit(recording.header);
  write(name, writeRecording(recording));
}

test.each(["race", "partial"])("%s.whisker, of earlier rules, gives its stored result, unverified", async (name) => {
  write("old.whisker", fixture(`${name}.whisker`));
  const [json, table, strict] = await Promise.all(
    [" --json", "", " --strict --json"].map((flags) => whisker(`replay old.whisker${flags}`)),
  );
  expect(JSON.parse(json.stdout)).toEqual({ ...JSON.parse(fixture(`${name}.json`)), verified: false });
  expect([json.status, table.status, strict.status]).toEqual([0, 0, 2]);
  for (const { stderr } of [json, table, strict]) expect(stderr).toMatch(/earlier rules.*was not run again/);
  expect(json.stderr.includes("result so far")).toBe(name === "partial");
  expect(table.stdout).toMatch(/^ +3 +Car 3 +human/m);
  expect(table.stdout).not.toContain("Verified");
  expect(strict.stdout).toBe(json.stdout);
});

test.each([
  ["later rules", { rules: RULES_VERSION + 1 }],
  ["a host's scene", { rules: RULES_VERSION, hosted: true }],
])("one of %s is treated alike", async (words, keys) => {
  writeEdited("later.whisker", (header) => Object.assign(header, keys));
  const { status, stdout, stderr } = await whisker("replay later.whisker --json");
  expect([status, JSON.parse(stdout).verified]).toEqual([0, false]);
  expect(stderr).toMatch(new RegExp(`${words}.*was not run again`));
});

test.each([
  ["result", ({ result }) => result.cars[0].time--],
  ["lap times", ({ cars }) => cars[0].laps.fill(10)],
])("with its %s edited, it exits with 2 and prints no result", async (_, edit) => {
  writeEdited("edited.whisker", edit);
  expect(await whisker("replay edited.whisker --json")).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("edited.whisker: The recording is inconsistent"),
  });
});
