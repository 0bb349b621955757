import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LESSONS } from "../../../src/app/lab/lessons.ts";
import { diagnose } from "../../../src/followers/diagnosis.ts";
import { measureStepResponse } from "../../../src/followers/step-response.ts";
import { FollowerWorld } from "../../../src/followers/world.ts";

test("each lesson shows what it says, and only two run away", () => {
  const seen = LESSONS.map(({ name, settings }) => {
    const world = new FollowerWorld(settings);
    let ranAway = false;
    world.advance(20, () => (ranAway ||= world.ranAway));
    return [name, diagnose(settings, measureStepResponse(settings)).name, ranAway];
  });
  expect(seen).toEqual([
    ["Three ways to follow", "Critically damped", false],
    ["Too weak", "Too weak", false],
    ["Wrong sign", "Wrong sign on P", true],
    ["P alone", "Springy", false],
    ["Springy", "Springy", false],
    ["Overdamped", "Overdamped", false],
    ["Critically damped", "Critically damped", false],
    ["Steady error", "Steady error", false],
    ["Cured by I", "Steady error cured", false],
    ["Step too coarse", "Step too coarse for these gains", true],
    ["Which velocity?", "Lags on the move", false],
    ["Down the chain", "Springy", false],
  ]);
});

test("in the last lesson each link swings farther past its place than the one before", () => {
  const world = new FollowerWorld(LESSONS.at(-1).settings);
  const swings = [0, 0, 0, 0];
  world.advance(5, () => {
    for (const [link, { error }] of world.green.entries()) swings[link] = Math.max(swings[link], -error);
  });
  expect(swings).toEqual(swings.toSorted((a, b) => a - b));
  expect(swings[3]).toBeGreaterThan(2 * swings[0]);
});

test("the tour's table gives each preset's gains, and the figures that are measured", () => {
  const rows = readFileSync("docs/tour.md", "utf8").match(/^\| [^|]+ \| -?\d+ \| \d+ \|.*/gm);
  expect(rows).toHaveLength(6);
  for (const [, name, p, d, words] of rows.map((row) => row.split(/ ?\| ?/))) {
    const { settings } = LESSONS.find((lesson) => lesson.name === name);
    const response = measureStepResponse(settings);
    expect([settings.controlGainP, settings.controlGainD]).toEqual([Number(p), Number(d)]);
    for (const figure of words.match(/[\d.]+(%| s)/g) ?? [])
      expect(diagnose(settings, response).reason).toContain(figure);
    expect(words.includes("for ever"), name).toBe(!response.ranAway && response.settlingTime === null);
  }
});
