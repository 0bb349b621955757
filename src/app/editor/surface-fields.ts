import { ROAD_SURFACES, type RoadSurface } from "../../track/surfaces.ts";
import { button, el } from "../dom.ts";
import { capitalised } from "../format.ts";
import { SURFACE_COLOURS } from "../tracks/surface-colours.ts";
import { live, type PanelPart } from "./fields.ts";
import type { EditorModel } from "./model.ts";

interface SurfaceSpec {
  /** Its test id is `editor-` and this. */
  id: string;
  /** The words for having none, and the surfaces on offer besides. */
  unset: string;
  surfaces: readonly RoadSurface[];
  get(): RoadSurface | undefined;
  set(surface: RoadSurface | undefined): void;
}

export function surfaceField({ id, unset, surfaces, get, set }: SurfaceSpec): PanelPart {
  const list = el(
    "select",
    { "data-testid": `editor-${id}`, onchange: () => set(surfaces[list.selectedIndex - 1]) },
    el("option", { value: "" }, unset),
    ...surfaces.map((value) => el("option", { value }, capitalised(value))),
  );
  return live(el("label", { class: "editor-line" }, "Surface", list), () => {
    list.selectedIndex = 1 + surfaces.indexOf(get() as RoadSurface);
  });
}

/** What the brush paints with. It shows while that is the tool, and is the map's legend too. */
export function createPalette(model: EditorModel): PanelPart {
  const swatches = ROAD_SURFACES.map((surface) => {
    const swatch = button(el("span", {}, capitalised(surface)), () => model.setBrush(surface), {
      "aria-label": capitalised(surface),
      "data-testid": `editor-brush-${surface}`,
    });
    swatch.prepend(el("i", { style: `background:${SURFACE_COLOURS[surface]}` }));
    return swatch;
  });
  return live(
    el("div", { class: "editor-palette", role: "group", "aria-label": "Surface" }, ...swatches),
    (element) => {
      element.hidden = model.tool !== "surface";
      for (const [i, surface] of ROAD_SURFACES.entries()) swatches[i].ariaPressed = String(surface === model.brush);
    },
  );
}
