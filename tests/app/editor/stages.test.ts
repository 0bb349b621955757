import { expect, test } from "vitest";
import { Stroke } from "../../../src/app/editor/brush.ts";
import { bestIndex, insertItem, startAt, withShape } from "../../../src/app/editor/edits.ts";
import { thinOut } from "../../../src/app/editor/thinning.ts";
import { roadKey } from "../../../src/app/timing/lap-key.ts";
import { trackKind } from "../../../src/app/tracks/track-kind.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { RING } from "../../support/session.ts";

const STRIP = {
  version: 2,
  name: "Strip",
  closed: false,
  points: [
    { x: 0, z: 0, y: 2 },
    { x: 400, z: 0, y: 10 },
  ],
};
const add = (file, spot) => insertItem(file, { layer: "points", index: bestIndex(file, file.points, spot) }, spot);

test("a point extends the end that it lies beyond, at that end's height, or else goes between", () => {
  expect(add(STRIP, { x: -50, z: 10 }).points[0]).toEqual({ x: -50, z: 10, y: 2 });
  expect(add(STRIP, { x: 450, z: 10 }).points[2]).toEqual({ x: 450, z: 10, y: 10 });
  expect(add(STRIP, { x: 200, z: 30 }).points[1]).toEqual({ x: 200, z: 30, y: 6 });
});

test("a new start cuts a stage, and thinning keeps both of its ends", () => {
  const file = { ...STRIP, points: Array.from({ length: 200 }, (_, i) => ({ x: 2 * i, z: 0 })) };
  expect(startAt(file, 150).points).toEqual(file.points.slice(150));
  expect(thinOut(file).points).toEqual([file.points[0], file.points[199]]);
});

test("a stroke that runs off the end of a stage paints to its end, and makes it no longer", () => {
  const stroke = Stroke.begin(STRIP, buildTrack(STRIP), "ice", { x: 300, z: 0 }, 1);
  const { points } = [350, 400, 450, 500].map((x) => stroke.dragTo({ x, z: 0 })).at(-1);
  expect(points.map(({ x, surface }) => [Math.round(x), surface])).toEqual([
    [0, undefined],
    [300, "ice"],
    [400, "ice"],
  ]);
});

test("a stage is stored as one, and has records apart from the loop through its points, whose key stands", () => {
  expect(trackKind.fromFile(trackKind.toFile(STRIP))).toEqual(STRIP);
  const stage = withShape(RING, false);
  expect(withShape(stage, true)).toEqual(RING);
  expect(roadKey(buildTrack(RING))).toBe("886a253d");
  expect(roadKey(buildTrack(stage))).not.toBe("886a253d");
});
