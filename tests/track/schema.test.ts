import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildTrack } from "../../src/track/build.ts";
import { trackJsonSchema } from "../../src/track/json-schema.ts";
import { LIMITS } from "../../src/track/limits.ts";
import { trackToJson } from "../../src/track/save.ts";
import { TrackError, validateTrackFile } from "../../src/track/schema.ts";
import { THEMES } from "../../src/track/types.ts";
import { circle, readJson } from "./support.ts";

const points = circle(100, 4);

function refusal(value) {
  try {
    validateTrackFile(value);
  } catch (error) {
    expect(error).toBeInstanceOf(TrackError);
    return error;
  }
  throw new Error("The file was accepted");
}

describe("a track file", () => {
  it("of version 1 still opens, with every field", () => {
    const saved = readJson("tests/fixtures/tracks/version-1.json");
    const { file, warnings } = validateTrackFile(saved);
    expect([file, warnings]).toEqual([saved, []]);
    expect(buildTrack(file).length).toBeCloseTo(1129, -1);
  });

  it("has every fault listed, each with its field", () => {
    const bad = [{ x: "1", z: 0 }, { x: 0 }, { x: 0, z: Number.NaN, bank: 80 }, 7, { x: 0, z: 0, left: 1, right: 1 }];
    const { message } = refusal({ width: -1, theme: "moon", points: bad, obstacles: [{ x: 0, z: 0, size: [1, 2] }] });
    for (const line of [
      "version: is missing; it must be 1",
      "width: must be from 3 to 100 m, not -1",
      'theme: must be one of countryside, city, speedway, forest, snow, not the text "moon"',
      'points[0].x: must be a number, not the text "1"',
      "points[1].z: is missing",
      "points[2].z: must be a number, not NaN",
      "points[2].bank: must be from -45 to 45 degrees, not 80",
      "points[3]: must be a point",
      "points[4]: the road is 2.00 m wide",
      "obstacles[0].size",
    ]) {
      expect(message).toContain(line);
    }
  });

  it("from a newer version is refused for that reason alone", () => {
    const { faults } = refusal({ version: 3, segments: [] });
    expect(faults).toEqual([{ path: ["version"], message: expect.stringContaining("newer Whisker") }]);
  });

  it("reads keys and themes in any case, but not one key twice", () => {
    const shouted = { VERSION: 1, Theme: "City", POINTS: points.map(({ x, z }) => ({ X: x, Z: z })) };
    expect(validateTrackFile(shouted)).toEqual({ file: { version: 1, theme: "city", points }, warnings: [] });
    expect(refusal({ version: 1, width: 9, WIDTH: 10, points }).message).toContain("width: is given twice");
  });

  it("gets one warning for each misspelt key, with the likely one", () => {
    const file = { $schema: "x", version: 1, widht: 9, colour: 1, points: circle(100, 4, { banking: 3, height: 1 }) };
    expect(validateTrackFile(file).warnings.map(({ message }) => message)).toEqual([
      'Unknown key "widht" is ignored. Did you mean "width"?',
      'Unknown key "colour" is ignored.',
      'Unknown key "banking" in points[0] and 3 more is ignored. Did you mean "bank"?',
      'Unknown key "height" in points[0] and 3 more is ignored. Did you mean "y"?',
    ]);
    expect(refusal({ version: 1, ponits: points }).message).toContain('is "ponits" a misspelling?');
  });

  it("with too many points is refused without reading them", () => {
    const { message } = refusal({ version: 1, points: new Array(LIMITS.points + 1).fill(null) });
    expect(message).toBe("points: there are 200001, and the limit is 200000");
  });

  it("with a fault in each of very many points names the first", () => {
    const { faults } = refusal({ version: 1, points: new Array(40_000).fill({ x: "a", z: 2 }) });
    expect(faults).toEqual([{ path: ["points", 0, "x"], message: expect.stringContaining("over 2000 points have") }]);
  });

  it("of any content is accepted or refused, and never crashes", () => {
    const item = fc.dictionary(fc.constantFrom("x", "z", "left", "width", "size", "__proto__"), fc.anything());
    const list = fc.oneof(fc.array(item), fc.anything());
    const nearly = fc.record({ version: fc.constant(1), points: list, obstacles: list, name: fc.anything() });
    const check = (value) => {
      try {
        validateTrackFile(value);
      } catch (error) {
        expect(error).toBeInstanceOf(TrackError);
      }
    };
    fc.assert(fc.property(fc.oneof(nearly, fc.anything()), check), { seed: 1, numRuns: 60 });
  });

  it("is the same after saving and loading", () => {
    const number = (min, max) => fc.double({ min, max, noNaN: true });
    const place = { x: number(-1e8, 1e8), z: number(-1e8, 1e8), y: number(-500, 500) };
    const some = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys });
    const list = (fields, ...required) =>
      fc.array(some({ ...place, ...fields }, "x", "z", ...required), { minLength: 3 });
    const fields = {
      version: fc.constant(1),
      name: fc.string({ unit: "binary" }),
      width: number(3, 100),
      runoff: number(0, 50),
      theme: fc.constantFrom(...THEMES),
      points: list({ width: number(3, 100), left: number(2, 50), right: number(2, 50), bank: number(-45, 45) }),
      waypoints: list({ radius: number(1, 100) }, "radius"),
      obstacles: list({ size: fc.tuple(number(1, 9), number(1, 9), number(1, 9)) }, "size"),
    };
    const roundTrip = (value) => {
      const { file } = validateTrackFile(value);
      expect(validateTrackFile(JSON.parse(trackToJson(file)))).toEqual({ file, warnings: [] });
    };
    fc.assert(fc.property(some(fields, "version", "points"), roundTrip), { seed: 2, numRuns: 60 });
  });

  it("is described by tracks/track.schema.json", async () => {
    // `npx vitest run tests/track/schema.test.ts --update` writes it afresh.
    await expect(`${JSON.stringify(trackJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      "../../tracks/track.schema.json",
    );
  });
});
