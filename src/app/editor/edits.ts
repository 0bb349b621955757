// Every change that the editor can make, as a function from one file to the next. No file is changed in place.
import { lerp } from "../../math/scalar.ts";
import { gap } from "../../track/geometry/knots.ts";
import { DEFAULT_WIDTH } from "../../track/limits.ts";
import type { Track, TrackFile, TrackPoint } from "../../track/types.ts";

/** A place on the map, in the file's coordinates. */
export type Spot = { x: number; z: number };
export type Layer = "points" | "waypoints" | "obstacles";
export type Item = TrackPoint & { radius?: number; size?: [number, number, number] };
export interface Selection {
  layer: Layer;
  index: number;
}

const NEW_OBSTACLE: [number, number, number] = [2, 1.2, 2];
const NEW_RADIUS = 12;
/** Fewer than this make no loop. */
const FEWEST_WAYPOINTS = 3;

export function toCentimetre(metres: number): number {
  // Adding 0 turns -0, which JSON cannot write, into 0.
  return Math.round(metres * 100) / 100 + 0;
}

export function rounded({ x, z }: Spot): Spot {
  return { x: toCentimetre(x), z: toCentimetre(z) };
}

export function itemsOf(file: TrackFile, layer: Layer): readonly Item[] {
  return file[layer] ?? [];
}

function withItems(file: TrackFile, layer: Layer, items: readonly Item[]): TrackFile {
  const isGone = layer === "waypoints" ? items.length < FEWEST_WAYPOINTS : layer === "obstacles" && items.length === 0;
  return { ...file, [layer]: isGone ? undefined : items };
}

/** Sets fields of one item. A field set to `undefined` goes back to its default. */
export function changeItem(file: TrackFile, { layer, index }: Selection, fields: Partial<Item>): TrackFile {
  const items = itemsOf(file, layer);
  return withItems(file, layer, items.with(index, { ...items[index], ...fields }));
}

export function removeItem(file: TrackFile, { layer, index }: Selection): TrackFile {
  return withItems(file, layer, itemsOf(file, layer).toSpliced(index, 1));
}

/** The index at which a new item lengthens a loop least. It is never 0, which would move the start line. */
export function bestIndex(loop: readonly Spot[], spot: Spot): number {
  let best = loop.length;
  let least = Infinity;
  loop.forEach((from, i) => {
    const to = loop[(i + 1) % loop.length];
    const detour = gap(from, spot) + gap(spot, to) - gap(from, to);
    if (detour <= least) [best, least] = [i + 1, detour];
  });
  return best;
}

/** A point between two others takes the height, banking, widths and surface that the road has there already. */
function pointBetween(file: TrackFile, a: TrackPoint, b: TrackPoint, spot: Spot): TrackPoint {
  const t = gap(a, spot) / (gap(a, spot) + gap(spot, b) || 1);
  const point: TrackPoint = { ...spot };
  const filled = (of: TrackPoint): Required<Omit<TrackPoint, "surface">> => {
    const { width = file.width ?? DEFAULT_WIDTH, y = 0, bank = 0, left = width / 2, right = width / 2 } = of;
    return { ...of, width, y, bank, left, right };
  };
  if (a.surface) point.surface = a.surface;
  for (const field of ["y", "width", "left", "right", "bank"] as const) {
    if ((a[field] ?? b[field]) !== undefined) point[field] = toCentimetre(lerp(filled(a)[field], filled(b)[field], t));
  }
  return point;
}

export function insertItem(file: TrackFile, { layer, index }: Selection, place: Spot): TrackFile {
  const items = itemsOf(file, layer);
  const [before, after] = [items[index - 1], items[index % items.length]];
  let item: Item = rounded(place);
  if (layer === "obstacles") item.size = before?.size ?? NEW_OBSTACLE;
  else if (layer === "waypoints") item.radius = before?.radius ?? NEW_RADIUS;
  else if (before) item = pointBetween(file, before, after, item);
  return withItems(file, layer, items.toSpliced(index, 0, item));
}

export function startAt(file: TrackFile, index: number): TrackFile {
  return { ...file, points: [...file.points.slice(index), ...file.points.slice(0, index)] };
}

/** A track's waypoints as a file would give them. They get no height, so they stay on a road that is raised later. */
export function waypointsToEdit({ waypoints, origin }: Track): NonNullable<TrackFile["waypoints"]> {
  return waypoints.map(({ x, z, radius }) => ({
    ...rounded({ x: x + origin.x, z: z + origin.z }),
    radius: toCentimetre(radius),
  }));
}
