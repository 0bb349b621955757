import { SURFACE_COLOURS } from "../tracks/surface-colours.ts";
import type { MapCamera, Pixel } from "./camera.ts";
import { type Item, isLoop, neighboursAt, type Spot } from "./edits.ts";
import type { EditorModel } from "./model.ts";
import { paintRoad } from "./paint-road.ts";

type Pen = CanvasRenderingContext2D;

export interface MapState {
  model: EditorModel;
  camera: MapCamera;
  /** Where a click, or the Enter key, would act. */
  cursor: Spot | undefined;
  /** Gives the value of one of the page's colours, such as "accent". */
  colour(name: string): string;
}

const OBSTACLE = "#ff9a3c";
const LABEL_FONT = "600 11px system-ui, sans-serif";
/** Pixels. Handles closer than this are left out until the map is zoomed in. */
const CROWDED = 14;

function disc(pen: Pen, { x, y }: Pixel, radius: number, fill: string, outline: string, width = 1.5): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
  pen.strokeStyle = outline;
  pen.lineWidth = width;
  pen.stroke();
}

function polyline(pen: Pen, pixels: Pixel[], colour: string, dashes: number[] = []): void {
  pen.beginPath();
  for (const { x, y } of pixels) pen.lineTo(x, y);
  pen.strokeStyle = colour;
  pen.lineWidth = 1.5;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

function label(pen: Pen, text: string, x: number, y: number, colour: string): void {
  pen.font = LABEL_FONT;
  pen.strokeStyle = "#000a";
  pen.lineWidth = 3;
  pen.strokeText(text, x, y);
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/** Metres between the grid's lines: 1, 2 or 5 times a power of ten. */
export function gridStep(camera: MapCamera): number {
  const least = 48 / camera.scale;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

function paintGrid(pen: Pen, { camera }: MapState): void {
  const step = gridStep(camera);
  const corner = camera.toSpot({ x: 0, y: 0 });
  const first = camera.toPixel({ x: Math.ceil(corner.x / step) * step, z: Math.floor(corner.z / step) * step });
  pen.fillStyle = "#ffffff0d";
  for (let x = first.x; x < camera.width; x += step * camera.scale) pen.fillRect(Math.round(x), 0, 1, camera.height);
  for (let y = first.y; y < camera.height; y += step * camera.scale) pen.fillRect(0, Math.round(y), camera.width, 1);
}

function paintRoute(pen: Pen, { model, camera }: MapState, spots: readonly Spot[], colour: string): void {
  const pixels = [...spots, ...spots.slice(0, isLoop(model.file) ? 1 : 0)].map((spot) => camera.toPixel(spot));
  polyline(pen, pixels, colour, spots.length < 500 ? [5, 5] : []);
}

function pointNote({ y, bank }: Item): string {
  return [y && `${y > 0 ? "↑" : "↓"}${Math.abs(y).toFixed(0)} m`, bank && `${bank.toFixed(0)}°`]
    .filter(Boolean)
    .join(" ");
}

function paintPoints(pen: Pen, { model, camera, colour }: MapState): void {
  let last: Pixel = { x: Infinity, y: Infinity };
  const [ink, text, muted] = ["ink", "text", "muted"].map(colour);
  for (const point of model.file.points) {
    const pixel = camera.toPixel(point);
    const room = Math.hypot(pixel.x - last.x, pixel.y - last.y);
    if (room < CROWDED || !camera.shows(pixel, 40)) continue;
    last = pixel;
    disc(pen, pixel, room < 2 * CROWDED ? 3.5 : 5, text, ink);
    if (room > 70) label(pen, pointNote(point), pixel.x + 13, pixel.y - 12, muted);
  }
}

function paintWaypoints(pen: Pen, state: MapState): void {
  const { model, camera, colour } = state;
  const waypoints = model.items("waypoints");
  const tint = colour(model.file.waypoints ? "best" : "info");
  paintRoute(pen, state, waypoints, tint);
  for (const waypoint of waypoints) {
    const pixel = camera.toPixel(waypoint);
    const radius = (waypoint.radius ?? 0) * camera.scale;
    if (!camera.shows(pixel, radius)) continue;
    disc(pen, pixel, radius, `${tint}14`, `${tint}80`, 1);
    disc(pen, pixel, 3.5, tint, "#000");
  }
}

function paintObstacles(pen: Pen, { model, camera }: MapState): void {
  pen.fillStyle = OBSTACLE;
  pen.strokeStyle = "#000";
  pen.lineWidth = 1.5;
  for (const obstacle of model.file.obstacles ?? []) {
    const { x, y } = camera.toPixel(obstacle);
    const [width, , depth] = obstacle.size.map((metres) => Math.max(7, metres * camera.scale));
    pen.fillRect(x - width / 2, y - depth / 2, width, depth);
    pen.strokeRect(x - width / 2, y - depth / 2, width, depth);
  }
}

/** Rings each problem, with a flag that bears its number in the list. */
function paintProblems(pen: Pen, { model, camera, colour }: MapState): void {
  model.problems.forEach(({ at, isFault }, index) => {
    if (!at) return;
    const pixel = camera.toPixel(at);
    const tint = colour(isFault ? "bad" : "accent");
    const flag = { x: pixel.x - 19, y: pixel.y - 19 };
    disc(pen, pixel, 20, `${tint}22`, tint);
    disc(pen, flag, 9, tint, colour("ink"));
    pen.font = LABEL_FONT;
    pen.fillStyle = colour("ink");
    pen.fillText(String(index + 1), flag.x - pen.measureText(String(index + 1)).width / 2, flag.y + 4);
  });
}

/** Shows what a click would do before it is made. */
function paintPreview(pen: Pen, { model, camera, cursor, colour }: MapState): void {
  const spot = cursor && (model.tool === "start" || model.tool === "surface") ? model.nearestOnRoad(cursor) : cursor;
  if (!spot || model.tool === "select") return;
  const items = model.items(model.layer);
  if ((model.tool === "points" || model.tool === "waypoints") && items.length > 0) {
    const [before, after] = neighboursAt(model.file, items, model.indexFor(spot));
    const pixels = [before ?? spot, spot, after ?? spot].map((place) => camera.toPixel(place));
    polyline(pen, pixels, `${colour("accent")}90`, [3, 5]);
  }
  if (model.tool === "surface") disc(pen, camera.toPixel(spot), 9, SURFACE_COLOURS[model.brush], colour("accent"));
  else disc(pen, camera.toPixel(spot), 5, "transparent", colour("accent"));
}

export function paintMap(pen: Pen, state: MapState): void {
  const { model, camera, colour } = state;
  pen.clearRect(0, 0, camera.width, camera.height);
  pen.lineJoin = "round";
  paintGrid(pen, state);
  if (model.track) paintRoad(pen, model.track, camera);
  else paintRoute(pen, state, model.file.points, colour(model.sketching ? "muted" : "bad"));
  paintProblems(pen, state);
  paintPreview(pen, state);
  if (model.tool === "waypoints") paintWaypoints(pen, state);
  else if (model.tool !== "obstacles") paintPoints(pen, state);
  paintObstacles(pen, state);
  const { selected, selection } = model;
  if (!selected) return;
  if (selection?.layer !== "obstacles") disc(pen, camera.toPixel(selected), 6, colour("accent"), colour("ink"));
  disc(pen, camera.toPixel(selected), 11, "transparent", colour("accent"), 2);
}
