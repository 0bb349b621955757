import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MapCamera } from "../../../src/app/editor/camera.ts";
import { FIRST_TRACK, storedDraft } from "../../../src/app/editor/draft.ts";
import { EditorModel } from "../../../src/app/editor/model.ts";
import { thinOut } from "../../../src/app/editor/thinning.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { locate } from "../../../src/track/coordinates.ts";
import { bundled, circle, eight, most, plan } from "../../track/support.ts";

/** Gives a function that opens the editor afresh on one browser's storage, as a reload does. */
function browser(saved = new Map()) {
  const store = { getItem: (key) => saved.get(key) ?? null, setItem: (key, text) => saved.set(key, text) };
  return () => new EditorModel(storedDraft(() => store));
}

function editing(points) {
  const model = browser()();
  model.replace({ version: 1, points });
  return model;
}

describe("editing", () => {
  it("starts on a track that is ready to race", () => {
    expect(browser()()).toMatchObject({ file: FIRST_TRACK, problems: [], canUndo: false });
  });

  it("keeps sketched points in the order drawn, and shows the crossing at once", () => {
    const model = editing([]);
    expect([model.tool, model.track, model.problems[0].isFault]).toEqual(["points", undefined, true]);
    const points = eight(300).map(({ x, z }) => ({ x: Math.round(x) + 0, z: Math.round(z) + 0 }));
    for (const point of points) model.add(point);
    expect(model.file.points).toEqual(points);
    expect(model.problems).toEqual([
      { message: expect.stringContaining("bridge"), at: expect.anything(), isFault: false },
    ]);
  });

  it("puts a later point where it fits, with its neighbours' height and width", () => {
    const model = editing([{ x: 0, z: 0 }, { x: 200, z: 0, y: 10, width: 20 }, ...plan([200, 200], [0, 200])]);
    model.add({ x: 100, z: -30 });
    expect(model.selection).toEqual({ layer: "points", index: 1 });
    expect(model.selected).toEqual({ x: 100, z: -30, y: 5, width: 16 });
  });

  it("undoes a whole drag in one step, and forgets the redo after a new change", () => {
    const model = editing(circle(100, 6));
    const before = model.file;
    model.select({ layer: "points", index: 0 });
    for (const x of [110, 120, 130]) model.changeSelected({ x }, "drag");
    model.endGesture();
    model.undo();
    expect(model.file).toBe(before);
    model.redo();
    expect(model.track.line.x[0]).toBeCloseTo(130, 0);
    model.undo();
    model.add({ x: 0, z: 130 });
    expect(model.canRedo).toBe(false);
  });

  it("moves the start line without moving the road", () => {
    const model = editing(circle(100, 6));
    const { length } = model.track;
    model.startNear({ x: 0, z: 130 });
    expect(Math.hypot(model.track.line.x[0], model.track.line.z[0] - 100)).toBeLessThan(0.5);
    expect(model.track.length).toBeCloseTo(length, 0);
  });

  it("writes the waypoints into the file only when one is changed, in the file's coordinates", () => {
    const model = editing(circle(100, 6).map(({ x, z }) => ({ x: x + 500_000, z })));
    const derived = model.track.waypoints;
    model.setTool("waypoints");
    model.select({ layer: "waypoints", index: 2 });
    expect(model.file.waypoints).toBeUndefined();
    model.changeSelected({ radius: 3.5 });
    expect(model.track.waypoints[2].radius).toBe(3.5);
    expect(most(model.track.waypoints, ({ x }, i) => Math.abs(x - derived[i].x))).toBeLessThan(0.01);
  });

  it("marks a fault at its point", () => {
    const model = editing(circle(100, 6));
    model.select({ layer: "points", index: 0 });
    model.changeSelected({ left: 1, right: 1 });
    expect(model.track).toBeUndefined();
    expect(model.problems).toMatchObject([{ message: expect.stringContaining("2.00 m wide"), at: { x: 100, z: 0 } }]);
  });

  it("thins a survey to a few points on the same road", () => {
    const { line } = bundled("grand-prix");
    const points = Array.from(line.x, (x, i) => ({ x, z: line.z[i] }));
    const thinned = buildTrack(thinOut({ version: 1, points }));
    expect(thinned.file.points.length).toBeLessThan(points.length / 8);
    expect(most(points, (point) => Math.abs(locate(thinned.line, point).offset))).toBeLessThan(1.5);
  });
});

describe("the draft", () => {
  it("outlasts a reload, and so does the work that a new track replaced", () => {
    const open = browser();
    const model = open();
    model.add({ x: 0, z: 260 });
    const work = model.file;
    model.replace({ version: 1, points: [] });
    model.add({ x: 5, z: 5 });
    const reloaded = open();
    expect(reloaded.file.points).toEqual([{ x: 5, z: 5 }]);
    reloaded.undo();
    expect(reloaded.file).toEqual(work);
  });

  it("keeps that work through any number of tracks that were only looked at", () => {
    const open = browser();
    const model = open();
    model.add({ x: 0, z: 260 });
    const work = model.file;
    for (const name of ["One", "Two", "Three"]) model.replace({ ...FIRST_TRACK, name });
    const reloaded = open();
    reloaded.undo();
    expect(reloaded.file).toEqual(work);
  });

  it("of version 1 still opens", () => {
    const sample = readFileSync("tests/fixtures/storage/editor-draft-v1.json", "utf8");
    const model = browser(new Map([["whisker.editor-draft", sample]]))();
    expect(model.file).toEqual(JSON.parse(sample).data.file);
    model.undo();
    expect(model.track.name).toBe("Earlier");
  });

  it("gives way to the first track when damaged, and says when it cannot be kept", () => {
    const saved = new Map([["whisker.editor-draft", '{"version":1,"data":{"file":{"points":7}}}']]);
    saved.set = () => {
      throw new Error("full");
    };
    const model = browser(saved)();
    expect([model.file, model.isKept]).toEqual([FIRST_TRACK, true]);
    model.add({ x: 0, z: 260 });
    expect(model.isKept).toBe(false);
  });
});

it("the camera zooms about the pointer, with north up", () => {
  const camera = Object.assign(new MapCamera(), { width: 800, height: 600 });
  const spot = camera.toSpot({ x: 500, y: 100 });
  expect(spot).toEqual({ x: 100, z: 200 });
  camera.zoom(4, { x: 500, y: 100 });
  expect([camera.scale, camera.toPixel(spot)]).toEqual([4, { x: 500, y: 100 }]);
});
