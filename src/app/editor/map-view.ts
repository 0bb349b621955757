import { button, el, setText } from "../dom.ts";
import type { MapCamera } from "./camera.ts";
import type { Spot } from "./edits.ts";
import type { EditorModel } from "./model.ts";
import { gridStep, paintMap } from "./paint-map.ts";
import { followPointer } from "./pointer.ts";
import { createPalette } from "./surface-fields.ts";
import { hintFor, TOOLS } from "./tools.ts";

export interface MapView {
  readonly element: HTMLElement;
  readonly camera: MapCamera;
  refresh(): void;
  fit(): void;
  /** In for 1, out for -1. */
  zoom(direction: number): void;
  focus(): void;
  /** Shows where the Enter key would add something. */
  aimAtMiddle(): void;
  dispose(): void;
}

const ZOOM_STEP = 1.5;

function outline({ track, file }: EditorModel): Spot[] {
  if (!track) return file.points;
  return Array.from(track.line.x, (x, i) => ({ x: x + track.origin.x, z: track.line.z[i] + track.origin.z }));
}

/** The plan, with the tools that lie over it. */
export function createMapView(model: EditorModel, camera: MapCamera): MapView {
  const canvas = el("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "Plan of the track. N and P select a point, and the arrows move it.",
    "data-testid": "editor-map",
  });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const hint = el("p", { class: "editor-hint" });
  const ruler = el("span", { class: "editor-ruler" });
  const tools = TOOLS.map(({ tool, label }, index) =>
    button(label, () => model.setTool(tool), {
      title: `${label} (${index + 1})`,
      "data-testid": `editor-tool-${tool}`,
    }),
  );
  const palette = createPalette(model);
  let cursor: Spot | undefined;
  let frame = 0;

  function paint(): void {
    cancelAnimationFrame(frame);
    frame = 0;
    const [width, height] = [camera.width, camera.height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const style = getComputedStyle(canvas);
    paintMap(pen, { model, camera, cursor, colour: (name) => style.getPropertyValue(`--${name}`).trim() });
    const step = gridStep(camera);
    setText(ruler, step < 1000 ? `${step} m` : `${step / 1000} km`);
    ruler.style.width = `${step * camera.scale}px`;
  }

  function repaint(): void {
    frame ||= requestAnimationFrame(paint);
  }

  function aim(spot: Spot | undefined): void {
    cursor = spot;
    if (model.tool !== "select") repaint();
  }

  const fit = (): void => camera.fit(outline(model));
  function zoom(direction: number): void {
    const selected = model.selected && !model.sketching ? camera.toPixel(model.selected) : undefined;
    camera.zoom(ZOOM_STEP ** direction, selected && camera.shows(selected) ? selected : undefined);
  }

  const sizes = new ResizeObserver(() => {
    Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
    if (!camera.isFitted) fit();
    paint();
  });
  sizes.observe(canvas);
  camera.onChange = repaint;
  followPointer(canvas, model, camera, aim);

  const element = el(
    "div",
    { class: "editor-map" },
    canvas,
    el("div", { class: "editor-tools", role: "group", "aria-label": "Tools" }, ...tools, palette.element),
    el(
      "div",
      { class: "editor-zoom" },
      button("+", () => zoom(1), { "aria-label": "Zoom in" }),
      button("−", () => zoom(-1), { "aria-label": "Zoom out" }),
      button("Fit", fit, { title: "Show the whole track (F)" }),
    ),
    el("div", { class: "editor-foot" }, ruler, hint),
  );
  return {
    element,
    camera,
    fit,
    zoom,
    focus: () => canvas.focus(),
    aimAtMiddle: () => aim(model.selection && !model.sketching ? undefined : camera.centre),
    refresh() {
      for (const [index, { tool }] of TOOLS.entries()) tools[index].ariaPressed = String(tool === model.tool);
      palette.refresh();
      setText(hint, hintFor(model));
      repaint();
    },
    dispose() {
      sizes.disconnect();
      cancelAnimationFrame(frame);
      camera.onChange = () => {};
    },
  };
}
