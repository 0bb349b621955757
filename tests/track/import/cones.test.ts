import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { csv, furthestApart, kidney } from "../../support/circuit-files.ts";
import { beside, fixture, npy, shuffled, turnsRight, warningsOf } from "../../support/real-files.ts";

const truth = parseTrack({ version: 1, width: 4, points: kidney(60, 0.25) });
const widthsOf = ({ line }) => Array.from(line.left, (left, i) => left + line.right[i]);
const cones = (half = 2, leftStep = 4, rightStep = 4) => [
  ...beside(truth.line, -half, leftStep).map((place) => ["blue", ...place]),
  ...beside(truth.line, half, rightStep).map((place) => ["yellow", ...place]),
];

function expectTheRoad(track, width = 4) {
  expect(furthestApart(track.line, truth.line)).toBeLessThan(1.3);
  expect(track.length / truth.length).toBeCloseTo(1, 1);
  expect(turnsRight(track)).toBe(1);
  expect(Math.max(...widthsOf(track).map((each) => Math.abs(each - width)))).toBeLessThan(0.5);
}

describe("cones", () => {
  test("flags for left and right are not widths", () => {
    for (const text of [fixture("cones.csv"), fixture("cones.csv").replace(/blue|yellow/g, "cone")]) {
      const track = parseTrack(text);
      expect(Math.abs(track.length - 286)).toBeLessThan(1.5);
      expect(Math.max(...widthsOf(track).map((width) => Math.abs(width - 4)))).toBeLessThan(0.1);
    }
  });

  test("in any order, at any spacing, give the road with blue on its left", () => {
    const step = fc.integer({ min: 2, max: 6 });
    fc.assert(
      fc.property(fc.nat(), step, step, fc.constantFrom(1.5, 2, 3), (seed, left, right, half) => {
        expectTheRoad(parseTrack(csv("tag,x,y", shuffled(cones(half, left, right), seed))), 2 * half);
      }),
      { seed: 7, numRuns: 15 },
    );
  });

  test.each(
    Object.entries({
      "with no header": csv(
        "",
        cones().map((row) => [...row, 0, 0.01, 0.01, 0]),
      ),
      "named by side": csv("side,x,y", cones()).replaceAll("blue", "Left").replaceAll("yellow", "Right"),
      "listed twice": csv("color,x,y", [...cones(), ...cones()]),
      "with a stray and an unknown": csv("color,x,y", [
        ["blue", 0, -55],
        ["yellow", 2, -55],
        ["unknown", 0, 0],
        ...cones(),
      ]),
    }),
  )("%s", (_, source) => expectTheRoad(parseTrack(source)));

  test("orange ones mark the start", () => {
    const [[x, z], left, right] = [0, -2.5, 2.5].map((side) => beside(truth.line, side, 4)[30]);
    const { line } = parseTrack(csv("tag,x,y", [...cones(), ["big_orange", ...left], ["big_orange", ...right]]));
    expect(Math.hypot(line.x[0] - x, line.z[0] - z)).toBeLessThan(2);
  });

  test("a track a little under 3 m wide is widened, with a warning", () => {
    const track = parseTrack(csv("tag,x,y", cones(1.4)));
    expectTheRoad(track, 3);
    expect(warningsOf(track)).toContain("widened to 3 m");
  });

  test("cones that never come round make a stage", () => {
    expect(
      parseTrack(
        csv(
          "tag,x,y",
          cones().filter(([, x]) => x > 0),
        ),
      ).closed,
    ).toBe(false);
  });

  test("a centre line that names its turns is not cones", () => {
    const rows = kidney(60).map(({ x, z }, i) => [x, z, i % 2 ? "left" : "right"]);
    expect(parseTrack(csv("x,y,turn", rows)).file.points).toEqual(kidney(60));
  });

  test.each([
    [Array(30).fill(cones()).flat(), "limit of 5000"],
    [
      [
        ["blue", 0, 0],
        ["yellow", 0, 4],
      ],
      "no road between them",
    ],
  ])("a faulty table names its cause (%#)", (rows, message) => {
    expect(() => parseTrack(csv("tag,x,y", rows))).toThrow(message);
  });
});

describe("DeepRacer's .npy", () => {
  const [centre, inner, outer] = [0, 2, -2].map((side) => beside(truth.line, side, 4));
  const model = [...centre.keys(), 0].map((i) => [...centre[i], ...inner[i], ...outer[i]].map((metres) => metres / 20));

  test("is a scale model", () => {
    expect(() => parseTrack(npy(model))).toThrow(/scale model.*--scale 50 /);
    expect(() => parseTrack(npy(model.map((row) => row.slice(0, 2))))).toThrow(/at least 60 m.*--scale 20 /);
  });

  test.each([{}, { type: "<f4" }, { type: ">f8" }, { fortran: true }])("gives the road, saved as %j", (form) => {
    expectTheRoad(parseTrack(npy(model, form), { scale: 20 }));
  });

  test.each([
    [npy(model).subarray(0, 500), "cut short"],
    [npy(model, { type: "|O" }), 'holds "|O", not plain numbers'],
    [npy([Array(17).fill(0)]), 'shape "(1, 17)"'],
    [npy(Array(200_001).fill([0, 0])), "limit of 200000"],
  ])("a faulty file names its cause (%#)", (source, message) => {
    expect(() => parseTrack(source)).toThrow(message);
  });
});
