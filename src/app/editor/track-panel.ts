import { lerp } from "../../math/scalar.ts";
import { DEFAULT_RUNOFF, DEFAULT_WIDTH, LIMITS } from "../../track/limits.ts";
import { reverseTrack } from "../../track/reverse.ts";
import { valueAt } from "../../track/road-axis.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import { THEMES, type Theme, type TrackFile } from "../../track/types.ts";
import { button, el, setText, svg } from "../dom.ts";
import { capitalised, kilometres } from "../format.ts";
import { fewestPoints, type Problem } from "../tracks/problems.ts";
import type { MapCamera } from "./camera.ts";
import { isLoop, withShape } from "./edits.ts";
import { EDITS_TRACK, group, live, numberField, type PanelPart } from "./fields.ts";
import type { EditorModel } from "./model.ts";
import { surfaceField } from "./surface-fields.ts";
import { thinOut } from "./thinning.ts";

/** With more points than this, the editor offers to thin them. */
const MANY_POINTS = 150;
/** Pixels for each metre when a problem is shown. */
const CLOSE_UP = 3;
const PROFILE_STEPS = 150;

function createProfile(model: EditorModel): PanelPart {
  const area = svg("path");
  const caption = el("span", { class: "muted editor-note" });
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${PROFILE_STEPS} 1.15`, preserveAspectRatio: "none", "aria-hidden": "true" },
    area,
  );
  return live(el("div", { class: "editor-profile" }, chart, caption), (element) => {
    const line = model.track?.line;
    const grade = line?.grade ?? [0];
    const heights = Array.from({ length: PROFILE_STEPS + 1 }, (_, i) =>
      line ? valueAt(line, line.y, lerp(line.start, line.finish, i / PROFILE_STEPS)) : 0,
    );
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    element.hidden = high - low < 0.5;
    if (element.hidden) return;
    const steepest = Array.from(grade).reduce((most, slope) => Math.max(most, Math.abs(slope)), 0);
    const top = heights.map((height, i) => `L${i} ${(high - height) / (high - low)}`).join("");
    area.setAttribute("d", `M0 2${top}V2z`);
    setText(caption, `${(high - low).toFixed(0)} m from lowest to highest; steepest ${(100 * steepest).toFixed(0)}%`);
  });
}

/** What applies to the whole track. */
export function createTrackPanel(model: EditorModel): PanelPart {
  const set = (fields: Partial<TrackFile>, gesture?: string): void =>
    model.change({ ...model.file, ...fields }, gesture);
  const name = el("input", {
    ...EDITS_TRACK,
    maxlength: LIMITS.nameLength,
    placeholder: "Untitled track",
    "data-testid": "editor-name",
    oninput: () => set({ name: name.value || undefined }, "name"),
    onchange: () => model.endGesture(),
  });
  const theme = el(
    "select",
    { "data-testid": "editor-theme", onchange: () => set({ theme: theme.value as Theme }) },
    ...THEMES.map((value) => el("option", { value }, capitalised(value))),
  );
  const shape = el(
    "select",
    { "data-testid": "editor-shape", onchange: () => model.change(withShape(model.file, shape.value === "loop")) },
    el("option", { value: "loop" }, "Loop"),
    el("option", { value: "stage" }, "Stage"),
  );
  const summary = live(el("h3", { "data-testid": "editor-summary" }), (heading) => {
    const count = model.file.points.length;
    const length = model.track ? `${kilometres(model.track.length)} · ` : "";
    setText(
      heading,
      `${isLoop(model.file) ? "Track" : "Stage"} · ${length}${count} ${count === 1 ? "point" : "points"}`,
    );
  });
  const action = (label: string, id: string, change: () => TrackFile, isOffered: () => boolean): PanelPart => {
    const act = (): void => {
      model.select(undefined);
      model.change(change());
    };
    return live(button(label, act, { "data-testid": `editor-${id}` }), (element) => {
      element.hidden = !isOffered();
    });
  };
  const ownWidths = (): number =>
    model.file.points.filter((point) => (point.width ?? point.left ?? point.right) !== undefined).length;
  const widthNote = live(el("p", { class: "editor-note", "data-testid": "editor-width-note" }), (note) => {
    const [own, all] = [ownWidths(), model.file.points.length];
    const some = own === 1 ? "1 point has a width of its own" : `${own} points have widths of their own`;
    setText(note, `${own === all ? "Every point has a width of its own" : some}, which Width does not change.`);
  });
  const evenWidth = action(
    "Same width all the way",
    "even-width",
    () => ({
      ...model.file,
      points: model.file.points.map(({ x, z, y, bank, surface }) => ({ x, z, y, bank, surface })),
    }),
    () => true,
  );
  return group("editor-section", [
    summary,
    live(el("label", { class: "editor-line" }, "Name", name), () => {
      if (name.value !== (model.file.name ?? "")) name.value = model.file.name ?? "";
    }),
    live(el("label", { class: "editor-line" }, "Shape", shape), () => {
      shape.value = isLoop(model.file) ? "loop" : "stage";
    }),
    live(el("label", { class: "editor-line" }, "Theme", theme), () => {
      theme.value = model.file.theme ?? "countryside";
    }),
    surfaceField({
      id: "surface",
      unset: "Asphalt",
      surfaces: ROAD_SURFACES.filter((surface) => surface !== "asphalt"),
      get: () => model.file.surface,
      set: (surface) => set({ surface }),
    }),
    numberField(model, {
      id: "width",
      label: "Width",
      unit: "m",
      limits: [LIMITS.narrowestRoad, LIMITS.widestRoad],
      slider: [5, 30],
      get: () => model.file.width,
      fallback: () => DEFAULT_WIDTH,
      set: (width, gesture) => set({ width }, gesture),
    }),
    group("editor-fields editor-own-widths", [widthNote, evenWidth], () => ownWidths() > 0),
    numberField(model, {
      id: "runoff",
      label: "Run-off",
      unit: "m",
      limits: [0, LIMITS.runoff],
      slider: [0, 20],
      get: () => model.file.runoff,
      fallback: () => DEFAULT_RUNOFF,
      set: (runoff, gesture) => set({ runoff }, gesture),
    }),
    createProfile(model),
    group("row", [
      action(
        "Reverse direction",
        "reverse",
        () => reverseTrack(model.file),
        () => model.file.points.length >= fewestPoints(model.file),
      ),
      action(
        "Thin out points",
        "thin",
        () => thinOut(model.file),
        () => model.file.points.length > MANY_POINTS,
      ),
      action(
        "Automatic waypoints",
        "derive-waypoints",
        () => ({ ...model.file, waypoints: undefined }),
        () => model.file.waypoints !== undefined,
      ),
    ]),
  ]);
}

/** The problems, numbered as on the map. Choosing one goes to it. */
export function createProblemList(model: EditorModel, camera: MapCamera): PanelPart {
  const row = ({ message, at, isFault }: Problem, index: number): HTMLElement => {
    const badge = el("b", { class: isFault ? "fault" : undefined }, index + 1);
    const body = el("span", { class: "editor-problem" }, badge, message);
    return el("li", {}, at ? button(body, () => camera.lookAt(at, Math.max(camera.scale, CLOSE_UP))) : body);
  };
  let shown: Problem[] | undefined;
  const list = live(el("ul", { "data-testid": "editor-problems" }), (element) => {
    if (shown !== model.problems) element.replaceChildren(...model.problems.map(row));
    shown = model.problems;
  });
  const verdict = live(el("h3", { role: "status" }), (heading) => {
    const count = model.problems.length;
    heading.className = model.track ? "good" : "bad";
    setText(heading, model.track ? `Ready to race${count > 0 ? `, with ${count} to note` : ""}` : "Not ready to race");
  });
  return group("editor-section", [verdict, list]);
}
