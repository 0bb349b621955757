// What a file's numbers mean: their axes, units, altitudes and encoding.
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { closed, csv, gpx, kidney, kml, positions } from "../../support/circuit-files.ts";
import { turnsRight, warningsOf } from "../../support/real-files.ts";

const plan = kidney(40, 0.5).map((point) => ({ ...point, y: Math.round(point.x) / 20 }));
const coordinates = `<coordinates>${positions(closed(plan)).join(" ")}</coordinates>`;
const lap = parseTrack(gpx([closed(plan)])).length;
const climb = ({ line }) => Math.max(...line.y) - Math.min(...line.y);

describe("KML altitudes", () => {
  const absolute = "<altitudeMode>absolute</altitudeMode>";

  test.each(["", "<altitudeMode>clampToGround</altitudeMode>"])("are ignored with %j, unless asked for", (mode) => {
    const file = kml(`<LineString>${mode}${coordinates}</LineString>`);
    expect(climb(parseTrack(file))).toBe(0);
    expect(warningsOf(parseTrack(file))).toContain("--altitudes");
    const asked = parseTrack(file, { altitudes: true });
    expect(climb(asked)).toBeGreaterThan(10);
    expect(asked.warnings).toEqual([]);
  });

  test.each([
    `<LineString>${absolute}${coordinates}</LineString>`,
    `<Polygon>${absolute}<outerBoundaryIs><LinearRing>${coordinates}</LinearRing></outerBoundaryIs></Polygon>`,
  ])("are used if absolute (%#)", (geometry) => expect(climb(parseTrack(kml(geometry)))).toBeGreaterThan(10));
});

describe("a KMZ", () => {
  const circuit = (name) => kml(`<LineString>${coordinates}</LineString>`, name);
  const link = (href) => `<kml><NetworkLink><Link><href>${href}</href></Link></NetworkLink></kml>`;
  const kmz = (files: Record<string, string>) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

  test.each([
    { "old.kml": circuit("Wrong"), "doc.kml": circuit("Right") },
    {
      "old.kml": circuit("Wrong"),
      "doc.kml": link("a/b.kml"),
      "a/b.kml": link("../My%20lap.kml"),
      "My lap.kml": circuit("Right"),
    },
    { "doc.kml": link("doc.kml"), "files/lap.kml": circuit("Right"), "__MACOSX/._doc.kml": "\0" },
  ])("gives the line that its main document leads to (%#)", (files) =>
    expect(parseTrack(kmz(files)).name).toBe("Right"),
  );

  test.each(["https://example.com/lap.kml", "../lap.kml"])("never follows a link to %s", (href) => {
    expect(() => parseTrack(kmz({ "doc.kml": link(href) }))).toThrow(`only a link to "${href}"`);
  });

  test("has a limit on its documents", () => {
    const many = Object.fromEntries(Array.from({ length: 1001 }, (_, i) => [`${i}.kml`, ""]));
    expect(() => parseTrack(kmz(many))).toThrow("limit of 1000");
  });
});

describe("mirror", () => {
  test("puts a right-handed Y-up table right, sides and all", () => {
    const table = csv(
      "x,y,z,left,right",
      plan.map(({ x, y, z }) => [x, y, -z, 4, 6]),
    );
    expect(warningsOf(parseTrack(table))).toContain("--mirror");
    const track = parseTrack(table, { mirror: true });
    expect(track.file.points).toEqual(plan.map((point) => ({ ...point, left: 4, right: 6 })));
    expect(track.warnings).toEqual([]);
  });

  test("is not advised for degrees, whose heights vary more than they do", () => {
    expect(warningsOf(parseTrack(csv("x,y,z", positions(closed(plan)))))).not.toContain("--mirror");
  });

  test("gives any other track's mirror image", () => {
    const points = plan.map((point) => ({ ...point, left: 4, right: 6, bank: 3 }));
    const track = parseTrack({ version: 1, points, obstacles: [{ x: 1, z: 2, size: [1, 1, 1] }] }, { mirror: true });
    expect(turnsRight(track)).toBe(-1);
    expect(track.file.points[5]).toEqual({ ...plan[5], z: -plan[5].z, left: 6, right: 4, bank: -3 });
    expect(track.file.obstacles?.[0].z).toBe(-2);
  });
});

describe("GeoJSON's coordinate system", () => {
  const inSystem = (name, coordinates) => ({ type: "LineString", crs: { properties: { name } }, coordinates });
  const projected = (unit) => closed(plan).map(({ x, z }) => [3e6 + x / unit, 1e7 + z / unit]);

  test.each([
    ["urn:ogc:def:crs:EPSG::6668", positions(closed(plan))],
    ["EPSG:7844", positions(closed(plan), [145, -38])],
    ["EPSG:6318", positions(closed(plan), [-97, 30])],
    ["urn:ogc:def:crs:EPSG:6.6:2277", projected(0.3048)],
    ["http://www.opengis.net/def/crs/EPSG/0/6578", projected(0.3048)],
    ["EPSG:6577", projected(1)],
    ["EPSG:4547", projected(1)],
  ])("%s gives the lap at its true size", (name, line) => {
    expect(parseTrack(inSystem(name, line)).length).toBeCloseTo(lap, 0);
  });

  test("is named if it is refused or in doubt", () => {
    expect(() => parseTrack(inSystem("EPSG:27291", projected(0.9144)))).toThrow(/27291.*yards/);
    expect(warningsOf(parseTrack(inSystem("ESRI:102739", projected(1))))).toContain("--scale 0.3048");
  });
});

test.each([
  ["Shift_JIS", "\x97\xe9\x8e\xad", "鈴鹿"],
  ["ISO-8859-2", "Pozna\xf1", "Poznań"],
  ["UTF-8", "N\xfcrburg", "Nürburg"],
  ["nonsense", "N\xfcrburg", "Nürburg"],
])("XML that declares %s keeps its name", (encoding, bytes, name) => {
  const file = gpx([closed(plan)], bytes).replace("?>", ` encoding="${encoding}"?>`);
  expect(parseTrack(Buffer.from(file, "latin1")).name).toBe(name);
});
