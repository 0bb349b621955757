import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { closed, feature, gpx, kidney, kml, positions } from "../../support/circuit-files.ts";

const plan = kidney(80);
const loop = closed(plan);
const ring = positions(loop);
const smallRing = positions(closed(kidney(80, 0.5)));
const pitLane = positions([
  { x: -200, z: 30 },
  { x: 0, z: 30 },
  { x: 200, z: 30 },
]);
const line = (coordinates) => ({ type: "LineString", coordinates });
const collection = (...features) => ({ type: "FeatureCollection", features });
const coordinates = `<coordinates>${ring.join("\n")}</coordinates>`;
const reference = parseTrack(line(ring));

/** How far the furthest of some points lies from the road's middle. */
function furthestOff({ line }, points) {
  return Math.max(
    ...points.map(({ x, z }) => Math.min(...line.x.map((east, i) => Math.hypot(east - x, line.z[i] - z)))),
  );
}

test.each([
  ["in Europe", [7.5, 47]],
  ["in the south and west", [-46.7, -23.7]],
  ["across the antimeridian", [179.9999, -17]],
  ["far north", [20, 70]],
])("a circuit %s keeps its size, its start and its handedness", (_, origin) => {
  const track = parseTrack(line(positions(loop, origin)));
  expect(track.file.points[0]).toEqual({ x: 0, z: 0 });
  expect(track.line.dirX[0]).toBeGreaterThan(0.5);
  expect(furthestOff(track, plan)).toBeLessThan(2.5);
  expect(track.length / parseTrack({ version: 1, points: plan }).length).toBeCloseTo(1, 2);
});

test.each(
  Object.entries({
    "a Feature": feature("Ring", "LineString", ring),
    "a Polygon": { type: "Polygon", coordinates: [ring] },
    "a GeometryCollection": {
      type: "GeometryCollection",
      geometries: [{ type: "Point", coordinates: ring[0] }, line(ring)],
    },
    "a line that leaves out its closing point": line(ring.slice(0, -1)),
    "a line that goes round twice": line([...ring, ...ring.slice(1)]),
    "a MultiLineString in order": { type: "MultiLineString", coordinates: [ring.slice(0, 30), ring.slice(29)] },
    "GeoJSON in upper case with a comment": `// Ring\n${JSON.stringify(line(ring)).toUpperCase()}`,
    "a GPX track": gpx([loop]),
    "a GPX track that was paused": gpx([loop.slice(0, 30), loop.slice(30)]),
    "a GPX route": gpx([loop])
      .replace(/<\/?trkseg>/g, "")
      .replaceAll("trk", "rte"),
    "GPX after an empty line, with a bare ampersand": `\n${gpx([loop], "Out & back")}`,
    "a KML LineString": kml(`<LineString>${coordinates}</LineString>`),
    "KML with spaces after commas": kml(`<LineString>${coordinates.replaceAll(",", ", ")}</LineString>`),
    "a KML Polygon": kml(
      `<Polygon><outerBoundaryIs><LinearRing>${coordinates}</LinearRing></outerBoundaryIs></Polygon>`,
    ),
    "a KML gx:Track": kml(
      `<gx:Track>${ring.map(([lon, lat]) => `<gx:coord>${lon} ${lat} 0</gx:coord>`).join("")}</gx:Track>`,
    ),
    "a KMZ": zipSync({ "doc.kml": strToU8(kml(`<LineString>${coordinates}</LineString>`)) }),
  }),
)("%s gives the same track as a LineString", (_, source) => {
  expect(parseTrack(source).file.points).toEqual(reference.file.points);
});

test("ways in any order and direction give the same track as a LineString, to 10 cm", () => {
  const ways = [ring.slice(0, 20), ring.slice(50), pitLane, ring.slice(19, 51).reverse()];
  const { points } = parseTrack(collection(...ways.map((way) => feature("", "LineString", way)))).file;
  const misses = reference.file.points.map(({ x, z }, i) => Math.hypot(points[i].x - x, points[i].z - z));
  expect(Math.max(...misses)).toBeLessThan(0.1);
});

test("long straights between few points stay straight", () => {
  const corners = [
    [0, 0],
    [0, 450],
    [300, 450],
    [300, -450],
    [0, -450],
  ].map(([x, z]) => ({ x, z }));
  const track = parseTrack(line(positions(closed(corners))));
  const along = [-350, -200, 0, 200, 350].flatMap((z) => [
    { x: 0, z },
    { x: 300, z },
  ]);
  const sideways = Array.from(track.line.x).filter((_, i) => Math.abs(track.line.z[i]) < 350);
  expect(furthestOff(track, along)).toBeLessThan(1.1);
  expect(Math.max(...sideways.map((x) => Math.min(Math.abs(x), Math.abs(x - 300))))).toBeLessThan(0.3);
  expect(track.length).toBeGreaterThan(0.98 * 2400);
});

test("a hairpin at the end of a long straight is not mistaken for a GPS glitch", () => {
  const hairpin = [
    { x: 0, z: 400 },
    { x: 20, z: 415 },
    { x: 40, z: 400 },
  ];
  const bulb = Array.from({ length: 50 }, (_, i) => ({
    x: 20 + 150 * Math.sin(0.3 + i * 0.116),
    z: -170 + 150 * Math.cos(0.3 + i * 0.116),
  }));
  const points = [...bulb.slice(25), { x: 0, z: 0 }, ...hairpin, { x: 40, z: 0 }, ...bulb.slice(0, 26)];
  expect(Math.max(...parseTrack(line(positions(points))).line.z)).toBeGreaterThan(400 - points[0].z);
});

describe("a file with several lines", () => {
  const site = positions(
    closed([
      { x: -400, z: 200 },
      { x: 400, z: 200 },
      { x: 400, z: -600 },
      { x: -400, z: -600 },
    ]),
  );
  const file = collection(
    feature("Pit lane", "LineString", pitLane),
    feature("Club", "LineString", smallRing),
    feature("Full", "LineString", ring),
    feature("Grounds", "Polygon", [site]),
  );

  test("gives its longest loop, and says how to choose another", () => {
    const { name, warnings } = parseTrack(file);
    expect(name).toBe("Full");
    expect(warnings[0].message).toMatch(/Took 3 "Full".*--pick N: 2 "Club".*1 "Pit lane" \(400 m, a stage\)/);
  });

  test("gives the one picked, by number or name", () => {
    expect([2, "2", "club"].map((pick) => parseTrack(file, { pick }).name)).toEqual(["Club", "Club", "Club"]);
    expect(parseTrack(file, { pick: 1 })).toMatchObject({ name: "Pit lane", closed: false });
    expect(() => parseTrack(file, { pick: 9 })).toThrow(/no line "9".*"Club"/);
  });
});

test.each([
  [gpx([loop]).replace(/lat="[\d.]+"/, 'lat="north"'), /Line 3, <trkpt>.*latitude "north"/],
  [gpx([loop]).slice(0, 500), "XML is broken or cut short"],
  ["<html></html>", 'its root is "html"'],
  [kml("<Point><coordinates>7,47</coordinates></Point>"), "no line or polygon"],
  [line(positions(loop, [136.5, 34.8]).map((place) => place.toReversed())), "GeoJSON puts the longitude first"],
  [
    '{ "type": "LineString",\n"coordinates": [[7, 47],\n[7, null]] }',
    "Line 3, coordinates[1]: a position needs two numbers",
  ],
  [{ ...line(ring), crs: { properties: { name: "EPSG:3857" } } }, "Mercator"],
  [zipSync({ "xl/workbook.xml": strToU8("") }), "Save it as CSV"],
])("a faulty map names its cause (%#)", (source, message) => {
  expect(() => parseTrack(source)).toThrow(message);
});
