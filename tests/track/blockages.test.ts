import { expect, onTestFinished, test } from "vitest";
import { createRace } from "../../src/index.ts";
import { lineFollower } from "../support/line-follower.ts";
import { build, circle, eight, messages, plan, readJson } from "./support.ts";

const sample = (name) => readJson(`tests/fixtures/tracks/${name}.json`);
const open = ({ points, ...rest }) => build(points, rest);
/** A road 12 m wide, which runs along the x axis at x 200. */
const straight = (runoff, ...obstacles) => open({ ...sample("gate"), runoff, obstacles });
/** A box across that straight, from one z to another. */
const wall = (from, to, x = 200) => ({ x, z: (from + to) / 2, size: [1, 2, to - from] });

async function getsPast(track, offset) {
  const race = await createRace({ track, drivers: [lineFollower({ speed: 15, offset })], laps: 1, timeLimit: 30 });
  onTestFinished(() => race.dispose());
  race.run();
  return race.senses(0).track.progress > 250;
}

test("a blocked road with open run-off is told from one that no car can pass, and a car agrees", async () => {
  const passable = open(sample("blocked-road"));
  expect(messages(passable)).toBe(
    "obstacles[0] blocks the road at x 200, z 0: cars have room to pass only on the run-off.",
  );
  expect(await getsPast(passable, 9)).toBe(true);
  const closed = straight(6, wall(-11, 11));
  expect(messages(closed)).toBe("obstacles[0] blocks the road at x 200, z 0: no car can pass.");
  expect(await getsPast(closed, 9)).toBe(false);
});

test.each([
  ["a 3 m gate", open(sample("gate"))],
  ["a slalom", open(sample("slalom"))],
  ["two walls with room to weave between them", straight(0, wall(-6, 1), wall(-1, 6, 210))],
  ["a gantry", straight(0, { ...wall(-6, 6), y: 3 })],
  ["a mat", straight(0, { x: 200, z: 0, size: [1, 0.1, 12] })],
  ["a wall on each run-off", straight(6, wall(-12, -6), wall(6, 12))],
])("%s is no blockage", (_, track) => {
  expect(messages(track)).toBe("");
});

test.each([
  [/\[0\] and obstacles\[1\] block the road .*: no car can pass/, straight(0, wall(-6, -0.5), wall(0.5, 6))],
  [/no car can pass/, straight(0, wall(-6, 1), wall(-1, 6, 202))],
  [/under 2\.5 m wide/, straight(0, wall(-6, -1.1), wall(1.1, 6))],
  [/under 2\.5 m wide/, straight(6, wall(-12, 10))],
  [/only on the run-off/, straight(6, wall(-12, -0.5), wall(0.5, 6))],
  [/\[2\] and 3 more block .*no car can pass/, straight(0, ...[-6, -4, -2, 0, 2, 4].map((z) => wall(z, z + 1)))],
])("boxes are judged together: %s", (warning, track) => {
  expect(track.warnings).toMatchObject([{ message: expect.stringMatching(warning) }]);
});

test("a wall is found on the start line, on a slant, and on each stretch that it crosses", () => {
  const blocks = (points, ...obstacles) => messages(build(points, { obstacles })).match(/no car can pass/g)?.length;
  expect(blocks(circle(100, 8), { x: 100, z: 0, size: [24, 2, 1] })).toBe(1);
  expect(blocks(circle(100, 8), { x: 0, z: 70, size: [200, 2, 1] })).toBe(2);
  const diamond = plan([0, 0], [100, 100], [200, 200], [300, 100], [200, 0], [100, -100]);
  expect(blocks(diamond, { x: 100, z: 100, size: [40, 2, 1] })).toBe(1);
  expect(blocks(diamond, { x: 100, z: 100, size: [20, 2, 1] })).toBeUndefined();
});

test("boxes on two levels of a bridge don't add up", () => {
  const points = eight(300, (angle) => 5 * Math.sin(angle));
  const half = (side, y) => ({ x: 12 * side, y, z: 0, size: [24, 2, 1] });
  const warnings = (...obstacles) => messages(build(points, { obstacles }));
  expect(warnings(half(-1, -5), half(1, -5))).toMatch(
    /^obstacles\[0\] and obstacles\[1\] block[^\n]*no car can pass\.$/,
  );
  expect(warnings(half(-1, -5), half(1, 5))).toBe("");
});
