import { describe, expect, it, onTestFinished, vi } from "vitest";
import { OpenDocument } from "../../../src/app/documents/open-document.ts";
import { MapCamera } from "../../../src/app/editor/camera.ts";
import { FIRST_TRACK } from "../../../src/app/editor/first-track.ts";
import { EditorModel } from "../../../src/app/editor/model.ts";
import { thinOut } from "../../../src/app/editor/thinning.ts";
import { trackKind } from "../../../src/app/tracks/track-kind.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { locate } from "../../../src/track/coordinates.ts";
import { fakeBrowser } from "../../support/fake-browser.ts";
import { bundled, circle, eight, most, plan } from "../../track/support.ts";

const modelOf = (file) => new EditorModel(OpenDocument.begin(fakeBrowser().openTab().library, trackKind, file));
const editing = (points) => modelOf({ version: 1, points });

describe("editing", () => {
  it("starts on a track that is ready to race", () => {
    expect(modelOf(FIRST_TRACK)).toMatchObject({ file: FIRST_TRACK, problems: [], canUndo: false });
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

  it("saves typing that rests, on a machine too slow to save every key", () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const model = modelOf(FIRST_TRACK);
    model.buildTime = 1000;
    model.change({ ...model.file, name: "Typed" }, "name");
    expect(model.document.content.name).not.toBe("Typed");
    vi.advanceTimersByTime(500);
    expect(model.document.content.name).toBe("Typed");
  });

  it.each(["before", "after"])("saves such typing %s the page begins to close", (when) => {
    const browser = fakeBrowser();
    const { library } = browser.openTab();
    const model = new EditorModel(OpenDocument.begin(library, trackKind, FIRST_TRACK));
    model.buildTime = 1000;
    if (when === "after") library.store.leave();
    model.change({ ...model.file, name: "Typed" }, "name");
    if (when === "before") library.store.leave();
    expect(browser.openTab().library.list(trackKind)).toMatchObject([{ name: "Typed" }]);
    model.endGesture();
  });

  it.each([false, true])("keeps nothing of such typing once it is undone (hidden meanwhile: %s)", (hidden) => {
    const model = modelOf(FIRST_TRACK);
    const { store } = model.document.library;
    model.buildTime = 1000;
    model.change({ ...model.file, name: "Typed" }, "name");
    if (hidden) store.leave();
    model.undo();
    store.leave();
    expect(model.document.content).toBe(FIRST_TRACK);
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
    expect(model.problems).toMatchObject([
      { message: expect.stringMatching(/^Point 1: .*2.00 m wide/), at: { x: 100, z: 0 } },
    ]);
  });

  it("thins a survey to a few points on the same road", () => {
    const { line } = bundled("grand-prix");
    const points = Array.from(line.x, (x, i) => ({ x, z: line.z[i] }));
    const thinned = buildTrack(thinOut({ version: 1, points }));
    expect(thinned.file.points.length).toBeLessThan(points.length / 8);
    expect(most(points, (point) => Math.abs(locate(thinned.line, point).offset))).toBeLessThan(1.5);
  });
});

it("the camera zooms about the pointer, with north up", () => {
  const camera = Object.assign(new MapCamera(), { width: 800, height: 600 });
  const spot = camera.toSpot({ x: 500, y: 100 });
  expect(spot).toEqual({ x: 100, z: 200 });
  camera.zoom(4, { x: 500, y: 100 });
  expect([camera.scale, camera.toPixel(spot)]).toEqual([4, { x: 500, y: 100 }]);
});
