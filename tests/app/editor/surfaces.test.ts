import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { OpenDocument } from "../../../src/app/documents/open-document.ts";
import { EditorModel } from "../../../src/app/editor/model.ts";
import { thinOut } from "../../../src/app/editor/thinning.ts";
import { trackKind } from "../../../src/app/tracks/track-kind.ts";
import { mapShape } from "../../../src/app/tracks/track-map.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { locate } from "../../../src/track/coordinates.ts";
import { ROAD_SURFACES } from "../../../src/track/surfaces.ts";
import { fakeBrowser } from "../../support/fake-browser.ts";

const RADIUS = 150;
const at = (degrees, radius = RADIUS) => ({
  x: radius * Math.cos((degrees * Math.PI) / 180),
  z: radius * Math.sin((degrees * Math.PI) / 180),
});
const ring = (count) => ({ version: 1, points: Array.from({ length: count }, (_, i) => at((360 * i) / count)) });
const surfacesAt = ({ line }, ...places) =>
  places.map((degrees) => ROAD_SURFACES[line.surface[locate(line, at(degrees)).index]]);

function painting(surface) {
  const model = new EditorModel(OpenDocument.begin(fakeBrowser().openTab().library, trackKind, ring(8)));
  model.setTool("surface");
  model.setBrush(surface);
  function drag(from, ...path) {
    const stroke = model.beginStroke(at(from), 5);
    for (const degrees of path) model.change(stroke.dragTo(at(degrees)), "paint");
    model.endGesture();
  }
  return { model, drag };
}

test("a stroke paints just what it passed over, backwards across the start line too, and is undone in one step", () => {
  const { model, drag } = painting("ice");
  const { length } = model.track;
  drag(20, 10, 0, -15, -30, -20);
  expect(surfacesAt(model.track, -32, -28, 0, 18, 22)).toEqual(["asphalt", "ice", "ice", "ice", "asphalt"]);
  expect(model.file).toMatchObject({ version: 2, points: { length: 10 } });
  expect(model.track.length / length).toBeCloseTo(1, 2);
  expect(Object.keys(mapShape(model.track).surfaces).sort()).toEqual(["asphalt", "ice"]);
  model.undo();
  expect(model.file).toEqual(ring(8));
});

test("a dab paints from point to point, and the ground is not painted", () => {
  const { model } = painting("dirt");
  expect(model.beginStroke(at(60, RADIUS + 20), 5)).toBeUndefined();
  model.change(model.beginStroke(at(60), 5).dab());
  expect(surfacesAt(model.track, 43, 47, 88, 92)).toEqual(["asphalt", "dirt", "dirt", "asphalt"]);
});

test("a track that is painted back to asphalt is version 1 again", () => {
  const { model, drag } = painting("wet");
  drag(60, 80, 110);
  model.setBrush("asphalt");
  drag(50, 90, 120);
  expect(JSON.parse(Buffer.from(trackKind.toFile(model.file).bytes).toString()).version).toBe(1);
  expect(mapShape(model.track).surfaces).toBeUndefined();
});

test("a point added in a painted stretch keeps it painted", () => {
  const { model, drag } = painting("snow");
  drag(45, 90);
  model.add(at(60));
  expect(surfacesAt(model.track, 50, 80, 95)).toEqual(["snow", "snow", "asphalt"]);
});

test("thinning keeps a patch that is one point long", () => {
  const { points } = ring(360);
  const thin = thinOut({ version: 2, points: points.with(101, { ...points[101], surface: "ice" }) });
  expect(thin.points.length).toBeLessThan(90);
  expect(surfacesAt(buildTrack(thin), 100, 101.6, 103)).toEqual(["asphalt", "ice", "asphalt"]);
});

test("a stored track of version 2 opens whole", () => {
  const bytes = readFileSync("tests/fixtures/storage/track-v2.json");
  expect(trackKind.fromFile({ name: "Thaw", bytes })).toEqual(JSON.parse(bytes.toString()));
});
