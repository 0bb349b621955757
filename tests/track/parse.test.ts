import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/math/errors.ts";
import { parseTrack } from "../../src/track/parse.ts";
import { parseTrackJson } from "../../src/track/parse-json.ts";
import { trackToJson } from "../../src/track/save.ts";
import { closed, csv, feature, gpx, kidney, kml, positions } from "../support/circuit-files.ts";
import { cutAt, fixture, nmea, npy, osmElements, osmXml, vbo, waysToGeoJson } from "../support/real-files.ts";

const plan = kidney(12, 0.3);
const file = { version: 1, name: "Nürburg – Süd", width: 10, points: plan };
const json = trackToJson(file);

describe.each([parseTrack, parseTrackJson])("track JSON through %o", (parse) => {
  test.each(
    Object.entries({
      "as text": json,
      "as an object": file,
      "in UTF-16": Buffer.from(`\uFEFF${json}`, "utf16le"),
      "in Windows-1252": Buffer.from(json.replace("–", "\x96"), "latin1"),
      "with comments and trailing commas": `// Mine\n${json.replace("}\n  ]", "}, /* last */\n  ],")}`,
      "with upper-case keys": json.replace(/"\w+":/g, (key) => key.toUpperCase()),
      "with no-break spaces": json.replaceAll(": ", ":\u00a0"),
    }),
  )("%s", (_, source) => expect(parse(source).file).toEqual(file));
});

test("every fault has its line and field", () => {
  const faulty = json.replace('"width": 10', '"width": "wide"').replace('{ "x": 0, "z": 0 }', '{ "x": 0 }');
  expect(() => parseTrack(faulty)).toThrow(/Line 4, width: must be a number.*\n.*Line 6, points\[0\]\.z: is missing/);
});

test("a syntax fault has its line and cause", () => {
  expect(() => parseTrack(json.replace("10,", "10"))).toThrow(/Line 5 .* a comma is missing/);
  expect(() => parseTrack(json.slice(0, -8))).toThrow("where the file ends");
});

test("a key that is misspelt or repeated gets a warning", () => {
  const first = (text) => parseTrack(text).warnings[0].message;
  expect(first(json.replace("width", "widht"))).toContain('Did you mean "width"?');
  expect(first(json.replace('"width": 10', '"width": 8, "width": 10'))).toContain("given twice");
});

test("scale reaches obstacles, and rescues a model", () => {
  const model = { version: 1, width: 2, points: plan, obstacles: [{ x: 1, z: 2, size: [0.2, 0.1, 0.3] }] };
  expect(() => parseTrack(model)).toThrow("--scale 5 ");
  expect(parseTrack(model, { scale: 5 }).file).toMatchObject({
    width: 10,
    obstacles: [{ x: 5, z: 10, size: [1, 0.5, 1.5] }],
  });
});

test.each([
  ["size", () => new Uint8Array(20_000_001), "the limit is 20 MB"],
  ["unpacked size", () => zipSync({ "doc.kml": new Uint8Array(20_000_001) }, { level: 1 }), "the limit is 20 MB"],
  ["points in a table", () => "1,2\n".repeat(200_001), "the limit of 200000"],
  ["points in GPX", () => `<gpx>${"<trkpt/>".repeat(200_001)}</gpx>`, "the limit of 200000"],
  [
    "length",
    () =>
      csv(
        "x,y",
        kidney(50, 70).map(({ x, z }) => [x, z]),
      ),
    "the limit for a lap or a stage is 100 km",
  ],
  ["brackets", () => "[".repeat(100_000), "the limit of 64"],
  ["tags", () => "<a>".repeat(100_000), "the limit of 64"],
])("the limit on %s is stated", (_, source, message) => {
  expect(() => parseTrack(source())).toThrow(message);
});

const elements = osmElements(cutAt(closed(plan), [4, 8]).map((points) => ({ points, tags: { highway: "raceway" } })));

const SAMPLES = [
  json,
  csv(
    "x_m,y_m,w_tr_right_m,w_tr_left_m,banking_rad",
    plan.map(({ x, z }) => [x, z, 5, 6, 0.1]),
  ),
  csv(
    "",
    plan.map(({ x, z }) => [x, z, 1, x + 9, z, 2]),
    ";",
  ),
  JSON.stringify(feature("Ring", "MultiLineString", [positions(closed(plan))])),
  gpx([closed(kidney(50, 0.3).map((point) => ({ ...point, y: 5 })))]),
  kml(`<LineString><coordinates>${positions(closed(plan)).join(" ")}</coordinates></LineString>`),
  vbo(closed(plan)),
  nmea(closed(plan)),
  osmXml(elements),
  JSON.stringify({ elements }),
  fixture("cones.csv"),
];

/** Either a sound track, or an InputError that is safe to print. */
function expectNoCrash(source) {
  let track: ReturnType<typeof parseTrack>;
  try {
    track = parseTrack(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).not.toMatch(/[^\P{Cc}\n]/u);
    return;
  }
  expect([track.line.x, track.line.y, track.line.left].every((values) => values.every(Number.isFinite))).toBe(true);
}

const settings = (numRuns) => ({ seed: 7, numRuns });

describe("no input crashes a reader", () => {
  test("any bytes, text or object", () => {
    const keys = fc.constantFrom("type", "coordinates", "features", "geometry", "points", "version", "x", "__proto__");
    const values = [fc.constantFrom("LineString", "Polygon", null, 1), fc.double()];
    const objects = fc.anything({ key: keys, values, maxDepth: 4 });
    fc.assert(
      fc.property(fc.oneof(fc.uint8Array(), fc.string({ unit: "binary" }), objects, fc.json()), expectNoCrash),
      settings(500),
    );
  });

  test("any damage to a good file", () => {
    const pieces = fc.constantFrom(
      ...'",;\n\t<>[]{}-.#&\\\x1b\0'.split(""),
      "",
      "1e999",
      "999999",
      "null",
      "<!--",
      "/*",
    );
    const edits = fc.array(fc.tuple(fc.nat(5000), fc.nat(12), pieces), { minLength: 1, maxLength: 4 });
    const damage = (text, [place, length, piece]) =>
      text.slice(0, place % text.length) + piece + text.slice((place % text.length) + length);
    fc.assert(
      fc.property(fc.constantFrom(...SAMPLES), edits, (sample, list) => expectNoCrash(list.reduce(damage, sample))),
      settings(300),
    );
  });

  test("any damage to a NumPy array", () => {
    const sample = npy(plan.map(({ x, z }) => [x, z]));
    fc.assert(
      fc.property(fc.nat(sample.length - 1), fc.nat(255), fc.nat(400), (place, byte, length) =>
        expectNoCrash(new Uint8Array(sample).with(place, byte).subarray(0, length > 200 ? undefined : length)),
      ),
      settings(100),
    );
  });

  test("any tangle of ways or cones", { tags: "long" }, () => {
    const metres = fc.nat(6).map((step) => 4 * step * step);
    const way = fc.array(fc.record({ x: metres, z: metres }), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(fc.array(way, { minLength: 2, maxLength: 10, size: "max" }), (ways) => {
        expectNoCrash(waysToGeoJson(ways));
        expectNoCrash(
          csv(
            "tag,x,y",
            ways.flatMap((points, i) => points.map(({ x, z }) => [i % 2 ? "blue" : "yellow", x, z])),
          ),
        );
      }),
      settings(10),
    );
  });

  test("any scribble", { tags: "long" }, () => {
    const point = fc.record({ x: fc.integer({ min: -150, max: 150 }), z: fc.integer({ min: -150, max: 150 }) });
    fc.assert(
      fc.property(fc.array(point, { minLength: 1, maxLength: 20, size: "max" }), (points) => {
        expectNoCrash(gpx([closed(points)]));
        expectNoCrash(
          csv(
            "x,y",
            points.map(({ x, z }) => [x, z]),
          ),
        );
      }),
      settings(8),
    );
  });
});

test("whatever is imported, saving and loading it changes nothing", () => {
  const formats = [
    (points) =>
      csv(
        "x,y",
        points.map(({ x, z }) => [x, z]),
      ),
    (points) => gpx([closed(points)]),
  ];
  fc.assert(
    fc.property(
      fc.integer({ min: 8, max: 120 }),
      fc.integer({ min: 4, max: 12 }),
      fc.constantFrom(...formats),
      fc.boolean(),
      (count, size, write, reverse) => {
        const imported = parseTrack(write(kidney(count, size / 10)), { reverse });
        const loaded = parseTrack(trackToJson(imported.file));
        expect(loaded.file).toEqual(imported.file);
        expect(loaded.line.x).toEqual(imported.line.x);
      },
    ),
    settings(12),
  );
});
