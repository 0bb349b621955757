import { expect, test } from "vitest";
import { buildTrack } from "../../src/track/build.ts";
import { generateStage } from "../../src/track/generate-stage.ts";
import { callOf, paceNotes } from "../../src/track/pace-notes.ts";
import { reverseTrack } from "../../src/track/reverse.ts";

/** Points a few metres apart along pieces: a straight's metres, or a bend's [radius, degrees], positive to the right. */
function road(pieces, heightAt = (_metres) => 0) {
  const points = [{ x: 0, z: 0, y: heightAt(0) }];
  let [heading, along] = [0, 0];
  for (const piece of pieces) {
    const turn = Array.isArray(piece) ? (piece[1] * Math.PI) / 180 : 0;
    const metres = Array.isArray(piece) ? piece[0] * Math.abs(turn) : piece;
    const steps = Math.ceil(metres / 4);
    for (let i = 0; i < steps; i++) {
      const { x, z } = points.at(-1);
      const [way, step] = [heading + turn / steps / 2, metres / steps];
      along += step;
      points.push({ x: x + step * Math.sin(way), z: z + step * Math.cos(way), y: heightAt(along) });
      heading += turn / steps;
    }
  }
  return { version: 2, closed: false, width: 7, runoff: 1, points };
}
const notesOf = (file) => paceNotes(buildTrack(file).line);
const calls = (file) => notesOf(file).map(callOf);

test.each([
  [[[16, 90]], "right 1"],
  [[[26, -90]], "left 2"],
  [[[40, 80]], "right 3"],
  [[[65, -60]], "left 4"],
  [[[100, 45]], "right 5"],
  [[[200, -25]], "left 6"],
  [[[14, -175]], "hairpin left"],
  [[[65, 140]], "right 4 long"],
  [
    [
      [120, 25],
      [40, 70],
    ],
    "right 3 tightens",
  ],
  [
    [
      [40, -70],
      [120, -25],
    ],
    "left 3 opens",
  ],
])("the bends %j are called %s", (bends, call) => {
  expect(calls(road([150, ...bends, 150]))).toEqual([call]);
});

test("a straight and a slight kink get no call, and a chicane gets two, each where it begins", () => {
  expect(calls(road([200, [200, 8], 200]))).toEqual([]);
  const { line } = buildTrack(road([150, [40, 60], [40, -60], 150]));
  const notes = paceNotes(line);
  expect(notes.map(callOf)).toEqual(["right 3", "left 3"]);
  expect(Math.abs(notes[0].distance - line.start - 150)).toBeLessThan(8);
  expect(Math.abs(notes[1].distance - line.start - 192)).toBeLessThan(8);
});

test("a brow is a crest, alone or in a corner, and a dip or a steady climb is not", () => {
  const bump = (at, height) => (metres) => height * Math.exp(-(((metres - at) / 40) ** 2));
  expect(calls(road([400], bump(200, 2)))).toEqual(["crest"]);
  expect(calls(road([150, [65, 60], 150], bump(185, 2)))).toEqual(["right 4 crest"]);
  expect(calls(road([400], bump(200, -2)))).toEqual([]);
  expect(calls(road([400], (metres) => 0.08 * metres))).toEqual([]);
});

test("a loop's corner that the start line cuts is one corner", () => {
  const points = road([[40, 90], 200, [40, 180], 200, [40, 90]]).points.slice(0, -1);
  expect(calls({ version: 1, points })).toEqual(["right 3 long", "right 3 long"]);
});

test.each([1, 2, 3])("on stage %i the calls lie in order, and the way back has the same corners mirrored", (seed) => {
  const file = generateStage(seed);
  const { line } = buildTrack(file);
  const notes = paceNotes(line);
  expect(notes.length).toBeGreaterThan(10);
  const places = [line.start, ...notes.map(({ distance }) => distance), line.finish];
  expect(places).toEqual(places.toSorted((a, b) => a - b));
  const isRight = (all) => all.filter(({ corner }) => corner).map(({ corner }) => corner.side === "right");
  expect(isRight(notesOf(reverseTrack(file))).reverse()).toEqual(isRight(notes).map((right) => !right));
});
