import { describe, expect, test } from "vitest";
import { buildTrack } from "../../src/track/build.ts";
import { surfacePoint } from "../../src/track/coordinates.ts";
import { roadwayOf } from "../../src/view/world/roadway.ts";
import { Terrain } from "../../src/view/world/terrain.ts";
import { buildWorldGeometry } from "../../src/view/world/world.ts";
import { bundledTrack } from "../support/havok.ts";
import { pointsOf } from "./shapes.ts";
import { placed, Survey } from "./survey.ts";
import { switchbacks, terraces } from "./terraces.ts";

const TRACKS = {
  "a banked oval": () => bundledTrack("oval"),
  "a street circuit": () => bundledTrack("city"),
  "a kart circuit": () => bundledTrack("kart"),
  "a bridge": () => bundledTrack("figure-eight"),
  "hairpins stacked on a hillside": () => terraces("countryside"),
  "a city on that hillside": () => terraces("city"),
  "a hill climb": () => switchbacks(4),
  "a forest stage": () => bundledTrack("forest"),
  "a drag strip in a city": () =>
    buildTrack({ version: 2, closed: false, theme: "city", points: [0, 400].map((x) => ({ x, z: 0 })) }),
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
  const { layers, scenery, masts, lamps } = buildWorldGeometry(track);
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
    expect(lamps.length).toBeGreaterThan(1);
    expect(survey.intrusions([...scenery, ...masts].map(placed), Infinity)).toEqual([]);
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

describe("a hill climb", () => {
  const track = switchbacks(6);
  const { line } = track;
  const { layers, scenery, startLights } = buildWorldGeometry(track);
  /** Metres in plan from a place on the road to the nearest of some points. */
  const nearest = (points, distance) => {
    const { x, z } = surfacePoint(line, distance, 0, {});
    return points.reduce((least, point) => Math.min(least, Math.hypot(point[0] - x, point[2] - z)), Infinity);
  };

  test("has its lights at the start, a line there and at the finish, and a wall across each end", () => {
    expect(nearest(startLights, line.start)).toBeLessThan(line.spacing);
    for (const distance of [line.start, line.finish])
      expect(nearest(layers.markings.flatMap(pointsOf), distance)).toBeLessThan(1);
    const survey = new Survey(line);
    for (const [distance, way] of [
      [0, -1],
      [line.length, 1],
    ]) {
      const end = surfacePoint(line, distance, 0, {});
      const i = way < 0 ? 0 : line.count - 1;
      survey.probeOnly({ x: end.x + 0.5 * way * line.dirX[i], y: end.y + 1, z: end.z + 0.5 * way * line.dirZ[i] });
      expect(survey.uncovered(layers.solids, 0.1)).toEqual([]);
    }
  });

  test("has spectators, and no stands or pits", () => {
    const props = new Set(scenery.map(({ prop }) => prop));
    expect(["crowd", "stand", "pits"].filter((prop) => props.has(prop))).toEqual(["crowd"]);
  });

  test("lies on a hillside that goes on above and below it", () => {
    const terrain = new Terrain(roadwayOf(track));
    expect(terrain.heightAt(0, 170 + 150)).toBeGreaterThan(58 + 15);
    expect(terrain.heightAt(0, -150)).toBeLessThan(0);
  });
});
