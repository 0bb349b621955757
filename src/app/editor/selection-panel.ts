import { DEFAULT_WIDTH, LIMITS } from "../../track/limits.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import { button, el, setText } from "../dom.ts";
import type { Item, Layer } from "./edits.ts";
import { group, live, type NumberSpec, numberField, type PanelPart } from "./fields.ts";
import type { EditorModel } from "./model.ts";
import { surfaceField } from "./surface-fields.ts";

const NOUNS: Record<Layer, string> = { points: "Point", waypoints: "Waypoint", obstacles: "Obstacle" };
const ANYWHERE = [-LIMITS.coordinate, LIMITS.coordinate] as const;

/** The fields of whatever is selected. */
export function createSelectionPanel(model: EditorModel): PanelPart {
  const item = (): Item => model.selected as Item;
  const isIn = (layer: Layer) => () => model.selection?.layer === layer;
  const half = (): number => (item().width ?? model.file.width ?? DEFAULT_WIDTH) / 2;
  const field = (
    key: Exclude<keyof Item, "size" | "surface">,
    label: string,
    spec: Partial<NumberSpec> = {},
  ): PanelPart =>
    numberField(model, {
      id: `item-${key}`,
      label,
      unit: "m",
      limits: ANYWHERE,
      get: () => item()[key],
      set: (value, gesture) => model.changeSelected({ [key]: value }, gesture),
      ...spec,
    });
  const size = (label: string, axis: number): PanelPart =>
    numberField(model, {
      id: `item-size-${axis}`,
      label,
      unit: "m",
      limits: [0.1, LIMITS.obstacleSize],
      slider: [0.5, 12],
      get: () => item().size?.[axis],
      set: (value = 1, gesture) =>
        model.changeSelected({ size: item().size?.with(axis, value) as Item["size"] }, gesture),
    });

  const hasSides = (): boolean => (item().left ?? item().right) !== undefined;
  const pointFields = [
    field("width", "Width", {
      limits: [LIMITS.narrowestRoad, LIMITS.widestRoad],
      slider: [5, 30],
      get: () => (hasSides() ? (item().left ?? half()) + (item().right ?? half()) : item().width),
      fallback: () => model.file.width ?? DEFAULT_WIDTH,
      set: (width, gesture) => model.changeSelected({ width, left: undefined, right: undefined }, gesture),
    }),
    field("y", "Height", { slider: [-20, 80], fallback: () => 0 }),
    field("bank", "Banking", { unit: "°", limits: [-LIMITS.bank, LIMITS.bank], slider: [-30, 30], fallback: () => 0 }),
    el("p", { class: "muted editor-note" }, "Positive banking raises the left edge, for a right-hand turn."),
    group("editor-pair", [
      field("left", "Left", { limits: [0, LIMITS.widestRoad], fallback: half }),
      field("right", "Right", { limits: [0, LIMITS.widestRoad], fallback: half }),
    ]),
    surfaceField({
      id: "item-surface",
      unset: "As the track",
      surfaces: ROAD_SURFACES,
      get: () => item().surface,
      set: (surface) => model.changeSelected({ surface }),
    }),
  ];
  const waypointFields = [
    field("radius", "Radius", { limits: [1, LIMITS.waypointRadius], slider: [2, 40] }),
    el("p", { class: "muted editor-note" }, "The smaller the sphere, the slower the corner: 8 km/h for each metre."),
  ];
  const roadHeight = (): number =>
    model.track ? (model.track.obstacles[model.selection?.index ?? 0]?.y ?? 0) + model.track.origin.y : 0;
  const obstacleFields = [
    ...["Across", "Height", "Depth"].map(size),
    field("y", "Base at", { id: "item-base", fallback: roadHeight }),
  ];
  const title = live(el("h3", { "aria-live": "polite", "data-testid": "editor-selection" }), (heading) => {
    const { layer, index } = model.selection ?? { layer: "points", index: 0 };
    setText(heading, `${NOUNS[layer]} ${index + 1} of ${model.items(layer).length}`);
  });
  const startHere = live(
    button("Start here", () => model.startAt(model.selection?.index ?? 0)),
    (element) => {
      const index = model.selection?.index ?? 0;
      Object.assign(element, { hidden: !isIn("points")(), disabled: index === 0 || !model.canStartAt(index) });
    },
  );
  return group(
    "editor-section editor-selected",
    [
      title,
      group("editor-fields", pointFields, isIn("points")),
      group("editor-fields", waypointFields, isIn("waypoints")),
      group("editor-fields", obstacleFields, isIn("obstacles")),
      group("editor-pair", [field("x", "East"), field("z", "North")]),
      group("row", [startHere, button("Delete", () => model.removeSelected(), { "data-testid": "editor-delete" })]),
    ],
    () => model.selection !== undefined,
  );
}
