import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { closed, drive, furthestApart, gpx, kidney } from "../../support/circuit-files.ts";
import { fixture, nmea, sentence, turnsRight, vbo, warningsOf } from "../../support/real-files.ts";

const loop = closed(kidney(100, 0.5).map((point) => ({ ...point, y: 100 + point.x / 25 })));
const reference = parseTrack(gpx([loop]));
const climb = ({ line }) => Math.max(...line.y) - Math.min(...line.y);

function expectTheLap(track) {
  expect(furthestApart(track.line, reference.line)).toBeLessThan(1.5);
  expect(turnsRight(track)).toBe(1);
}

test.each(["minutes.vbo", "summary-then-log.csv", "two-altitudes.csv"])("%s is the stadium", (name) => {
  const track = parseTrack(fixture(name));
  expect(track.length).toBeCloseTo(1826, -1);
  expect([turnsRight(track), Math.round(track.line.dirX[50])]).toEqual([-1, 1]);
  expect(warningsOf(track)).not.toContain("did you mean");
});

test("a summary below a log is left out", () => {
  const track = parseTrack(`${fixture("two-altitudes.csv")}\nlap,time\n1,91.2\n2,90.8\n`);
  expect(track.length).toBeCloseTo(1826, -1);
  expect(warningsOf(track)).toMatch(/Lines 96 to 98 are another table/);
});

test("a log from anywhere on Earth gives the lap and its hill", () => {
  const place = fc.tuple(fc.integer({ min: -179, max: 179 }), fc.integer({ min: -70, max: 70 }));
  fc.assert(
    fc.property(place, fc.constantFrom(vbo, nmea), ([lon, lat], write) => {
      const track = parseTrack(write(loop, [lon + 0.001, lat + 0.001]));
      expectTheLap(track);
      expect(climb(track)).toBeCloseTo(climb(reference), 0);
    }),
    { seed: 7, numRuns: 12 },
  );
});

const [vboLog, nmeaLog] = [vbo(loop), nmea(loop)];

test.each(
  Object.entries({
    "VBO with no column names": vboLog.replace(/\[column names\]\n.*/, ""),
    "VBO with decimal commas, in upper case": vboLog.replaceAll(".", ",").toUpperCase(),
    "VBO that starts with no satellites": vboLog.replace("[data]\n", "[data]\n000 1 2000 -100 0 0\n"),
    "VBO with a section after the data": `${vboLog}\n[laptiming]\nStart 1 2 3 4\n`,
    "NMEA of RMC alone": nmea(loop, undefined, ["GNRMC"]),
    "NMEA of GLL and GNS": nmea(loop, undefined, ["GLGLL", "GNGNS"]),
    "NMEA with a logger's times": nmeaLog.replace(/^\$/gm, "[1577872800] $"),
    "NMEA with no checksums": nmeaLog.replace(/\*../g, ""),
    "NMEA that starts with no fix": `${sentence("GPGSV,1,1,00")}\n${sentence("GPRMC,095959,V,1200.0,N,00100.0,E,,")}\n${nmeaLog}`,
  }),
)("%s gives the lap", (_, source) => {
  const track = parseTrack(source);
  expectTheLap(track);
  expect(track.warnings).toEqual([]);
});

test.each([
  [`${vboLog}009 100101.00 2820.0 -45`, "Line 119 is damaged"],
  [nmeaLog.replace("4700.", "4701."), "Line 1 is damaged"],
  [nmeaLog.replace(/\*../g, "*00"), "checksums are wrong"],
])("damage is passed over with a warning (%#)", (source, message) => {
  const track = parseTrack(source);
  expectTheLap(track);
  expect(warningsOf(track)).toContain(message);
});

test.each([
  [() => vboLog.replace("lat long", "a b"), 'needs the columns lat and long, but has "sats time a b'],
  [() => vboLog.replace("sats time lat", "sats lat time"), /Line 18: .* in minutes in columns 2 and 4/],
  [() => vboLog.split("[data]")[0], "no rows under [data]"],
  [() => `${vboLog}${"1 1 1 1\n".repeat(200_000)}`, "limit of 200000"],
  [() => sentence("GPGGA,100000,,,,,0,00,,,M,,M,,"), "never had a fix"],
  [() => nmeaLog.replaceAll(",N,", ",Q,"), "Line 1 has no readable latitude"],
  [() => nmeaLog + "\n".repeat(1_000_000), "limit of 1000000"],
])("a faulty log names its cause (%#)", (source, message) => {
  expect(() => parseTrack(source())).toThrow(message);
});

test("heavy noise is named, whether or not a road comes of it", () => {
  const trace = (laps) => gpx([drive(reference.line, { laps, rate: 5, noise: 16 })]);
  expect(warningsOf(parseTrack(trace(3)))).toMatch(/GPS noise of about 1\d m/);
  expect(warningsOf(parseTrack(trace(0.6)))).toMatch(/is a stage.*GPS noise of about 1\d m/s);
  expect(() => parseTrack(gpx([drive(reference.line, { laps: 0.01, rate: 200, noise: 16 })]))).toThrow(
    /scatter by about \d+ m, which is too much GPS noise/,
  );
});
