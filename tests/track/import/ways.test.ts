import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { closed, kidney, positions } from "../../support/circuit-files.ts";
import {
  cutAt,
  fixture,
  osmElements,
  osmXml,
  shuffled,
  turnsRight,
  warningsOf,
  waysToGeoJson,
} from "../../support/real-files.ts";

const loop = closed(kidney(120));
const lap = parseTrack(waysToGeoJson([loop])).length;
const ways = cutAt(loop, [10, 30, 60, 90]);
/** Parallel to the lap and outside it, so longer than the part that it avoids. */
const pitLane = loop.slice(10, 31).map(({ x, z }, i) => {
  const size = 1 + Math.min(i, 20 - i, 3) / 40;
  return i % 20 === 0 ? { x, z } : { x: x * size, z: (z + 220) * size - 220 };
});
const shortcut = [loop[30], { x: 0, z: -220 }, loop[90]];
const toPoints = (pairs) => pairs.map(([x, z]) => ({ x, z }));

describe.each(["pit-lane-first", "pit-lane-straight-on", "pit-lane-dead-end", "pieces-2m-apart", "pieces-one-gap"])(
  "%s",
  (name) => {
    const { features } = JSON.parse(fixture(`${name}.geojson`));

    test("is the stadium, anticlockwise as drawn", () => {
      const track = parseTrack({ features });
      expect(track.length).toBeCloseTo(1826, -1);
      expect(Math.max(...track.line.z) - Math.min(...track.line.z)).toBeCloseTo(200, 0);
      expect(turnsRight(track)).toBe(-1);
      expect(warningsOf(track)).toMatch(
        name.startsWith("pit") ? /has 5 lines.*"Pit lane"/ : /miss each other .* [25] m/,
      );
    });

    test.each([1, 2])("is the stadium with no names, shuffled and turned round (%i)", (seed) => {
      const lines = shuffled(features, seed).map(({ geometry: { coordinates } }, i) =>
        (i + seed) % 2 ? coordinates : coordinates.toReversed(),
      );
      const { line } = parseTrack({ type: "MultiLineString", coordinates: lines });
      expect(line.length).toBeCloseTo(1826, -1);
      expect(Math.max(...line.z) - Math.min(...line.z)).toBeCloseTo(200, 0);
    });
  },
);

test("any cuts, gaps, order and directions give the lap, without its pit lane, shortcut or spur", () => {
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: 39 }), { minLength: 1, maxLength: 25, size: "max" });
  fc.assert(
    fc.property(cuts, fc.nat(), fc.integer({ min: 0, max: 9 }), (thirds, seed, tenths) => {
      const pieces = cutAt(
        loop,
        thirds.map((third) => 3 * third).sort((a, b) => a - b),
      ).map(([first, second, ...rest]) => [
        { x: first.x + ((second.x - first.x) * tenths) / 10, z: first.z + ((second.z - first.z) * tenths) / 10 },
        second,
        ...rest,
      ]);
      const spur = [loop[70], { x: -600, z: -900 }];
      const all = shuffled([...pieces, pitLane, shortcut, spur], seed).map((way, i) =>
        i % 2 ? way : way.toReversed(),
      );
      expect(Math.abs(parseTrack(waysToGeoJson(all)).length - lap)).toBeLessThan(4);
    }),
    { seed: 7, numRuns: 25 },
  );
});

test("the other layouts are listed, and keep their numbers in any order of ways", () => {
  const picked = (seed) => {
    const file = waysToGeoJson(shuffled([...ways, shortcut], seed));
    const [, number, length] = /--pick N: (\d+) \((\d+) m\)/.exec(warningsOf(parseTrack(file))) ?? [];
    expect(parseTrack(file, { pick: number }).length / Number(length)).toBeCloseTo(1, 1);
    return [Number(number), Number(length)];
  };
  expect(picked(1)).toEqual(picked(2));
  expect(picked(1)[1]).toBeLessThan(0.9 * lap);
});

test("ways that overlap or come twice leave no kink", () => {
  const dense = closed(kidney(400));
  const { length, line } = parseTrack(waysToGeoJson([dense.slice(0, 203), dense.slice(200), dense.slice(200)]));
  expect(length).toBeCloseTo(lap, -1);
  expect(Math.max(...line.curvature.map(Math.abs))).toBeLessThan(1 / 30);
});

test("a way that ends on the side of another joins it", () => {
  const sides = [
    [
      [-80, 0],
      [500, 0],
    ],
    [
      [400, 6],
      [400, 300],
      [0, 300],
      [0, 0],
    ],
  ];
  expect(parseTrack(waysToGeoJson(sides.map(toPoints))).length / 1400).toBeCloseTo(1, 1);
});

test("a figure of eight goes straight over a crossing that its ways share", () => {
  const eight = Array.from({ length: 40 }, (_, i) => ({
    x: Math.round(400 * Math.sin((i * Math.PI) / 20)),
    z: Math.round(150 * Math.sin((i * Math.PI) / 10)),
  }));
  const { line } = parseTrack(waysToGeoJson(cutAt(closed(eight), [7, 20, 31])));
  expect(Math.max(...line.x) - Math.min(...line.x)).toBeCloseTo(800, -1);
  expect(Math.max(...line.y)).toBeGreaterThan(6);
});

test("circuits on different continents keep their sizes", () => {
  const small = cutAt(closed(kidney(120, 0.5)), [10, 30, 60, 90, 100, 110]);
  const features = [...waysToGeoJson(small).features, ...waysToGeoJson(ways, [145, -38]).features];
  expect(parseTrack({ features }).length).toBeCloseTo(lap, 0);
});

test("a pit lane is taken only as the last way round, with a warning", () => {
  const { features } = JSON.parse(fixture("pit-lane-straight-on.geojson"));
  const track = parseTrack({ features: features.filter(({ properties }) => properties.name !== "West") });
  expect(warningsOf(track)).toContain("only way round is through a line that is marked as a pit lane");
});

test("a town's streets end the search, with a warning", () => {
  const blocks = Array.from({ length: 12 }, (_, i) => 150 * i);
  const streets = blocks.flatMap((at) => [blocks.map((x) => ({ x, z: at })), blocks.map((z) => ({ x: at, z }))]);
  expect(warningsOf(parseTrack(waysToGeoJson(streets)))).toContain("fork too often");
});

describe("OpenStreetMap", () => {
  const raceway = { highway: "raceway" };
  const ringRoad = { points: closed(kidney(30, 3)), tags: { highway: "primary" } };
  const elements = osmElements([
    ...ways.map((points) => ({ points, tags: { ...raceway, name: "Ring", width: "9 m" } })),
    { points: pitLane, tags: { ...raceway, raceway: "pit_lane" } },
    ringRoad,
  ]);
  const withGeometry = elements
    .filter(({ type }) => type === "way")
    .map(({ nodes, ...way }) => ({ ...way, geometry: nodes.map((ref) => elements.findLast(({ id }) => id === ref)) }));

  test.each(
    Object.entries({
      XML: osmXml(elements),
      "Overpass JSON": JSON.stringify({ elements }),
      "Overpass JSON with geometry": { elements: withGeometry },
      "Overpass JSON that repeats the ways bare": {
        elements: [...elements, ...elements.map((each) => ({ ...each, tags: undefined }))],
      },
    }),
  )("%s gives the raceway with its name and width, starting at the pits", (_, source) => {
    const { name, length, file, line } = parseTrack(source);
    expect([name, file.width]).toEqual(["Ring", 9]);
    expect(length).toBeCloseTo(lap, 0);
    expect(Math.abs(Math.max(...line.z) - (Math.max(...loop.map(({ z }) => z)) - loop[20].z))).toBeLessThan(25);
  });

  test("relations name layouts, and their roles count", () => {
    const streets = osmElements(
      [...ways.map((way) => way.toReversed()), shortcut].map((points) => ({ points, tags: {} })),
    );
    const relation = (name, refs) => ({
      type: "relation",
      tags: { type: "circuit", name },
      members: refs.map((ref) => ({ type: "way", ref, role: ref < 6 ? "backward" : "" })),
    });
    const file = osmXml([...streets, relation("Club", [1, 2, 6, 5]), relation("Full", [1, 2, 3, 4, 5])]);
    const full = parseTrack(file);
    expect([full.name, turnsRight(full)]).toEqual(["Full", 1]);
    expect(parseTrack(file, { pick: "club" }).length).toBeLessThan(0.9 * lap);
  });

  test.each([
    [{ elements: elements.filter(({ type }) => type === "way") }, "out geom"],
    ['<osm><node id="1" lat="1" lon="2"/></osm>', "has no ways"],
    ['<osm><node id="7" lat="north" lon="2"/></osm>', /Node "7".*latitude "north"/],
    [{ elements: [{ type: "way", nodes: Array(200_001).fill(1) }] }, "limit of 200000"],
    [{ type: "MultiLineString", coordinates: Array(5001).fill(positions(shortcut)) }, "the limit is 5000"],
  ])("a faulty file names its cause (%#)", (source, message) => {
    expect(() => parseTrack(source)).toThrow(message);
  });
});
