import { describe, expect, test } from "vitest";
import { buildTrack } from "../../src/track/build.ts";
import { surfacePoint } from "../../src/track/coordinates.ts";
import { buildWorldGeometry } from "../../src/view/world/world.ts";
import { bundledTrack } from "../support/havok.ts";
import { placed, Survey } from "./survey.ts";
import { terraces } from "./terraces.ts";

const TRACKS = {
  "a banked oval": () => bundledTrack("oval"),
  "a street circuit": () => bundledTrack("city"),
  "a kart circuit": () => bundledTrack("kart"),
  "a bridge": () => bundledTrack("figure-eight"),
  "hairpins stacked on a hillside": () => terraces("countryside"),
  "a city on that hillside": () => terraces("city"),
  "a tiny loop": () =>
    buildTrack({
      version: 1,
      width: 5,
      runoff: 0,
      points: [
        { x: 0, z: 0 },
        { x: 20, z: 0 },
        { x: 20, z: 20 },
        { x: 0, z: 20 },
      ],
    }),
};

describe.each(Object.keys(TRACKS))("the world round %s", (name) => {
  const track = TRACKS[name]();
  const { layers, scenery } = buildWorldGeometry(track);
  const survey = new Survey(track.line);

  test("has road drawn wherever a car can go", () => {
    expect(survey.uncovered(layers.road, 0.06)).toEqual([]);
  });

  test("has land under all of the road, and none above it", () => {
    expect(survey.uncovered(layers.land, Infinity)).toEqual([]);
    expect(survey.intrusions(layers.land, Infinity)).toEqual([]);
  });

  test("has no bank, barrier, pier or sign in a car's way", () => {
    expect(survey.intrusions([...layers.solids, ...layers.signs, ...layers.fences])).toEqual([]);
  });

  test("has scenery, and none of it on or over the road", () => {
    expect(scenery.length).toBeGreaterThan(100);
    expect(survey.intrusions(scenery.map(placed), Infinity)).toEqual([]);
  });
});

test("the survey notices a tree on the road, and a road that is missing", () => {
  const { line } = TRACKS["a tiny loop"]();
  const tree = placed({ prop: "pine", ...surfacePoint(line, 10, 0, {}), heading: 0, scale: [1, 1, 1] });
  expect(new Survey(line).intrusions([tree])).not.toEqual([]);
  expect(new Survey(line).uncovered([], 1)).not.toEqual([]);
});

test("a track gets the same scenery every time", () => {
  const [first, second] = [0, 1].map(() => buildWorldGeometry(TRACKS["a tiny loop"]()).scenery);
  expect(second).toEqual(first);
});
