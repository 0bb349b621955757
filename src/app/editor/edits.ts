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

export const isLoop = ({ closed = true }: TrackFile): boolean => closed;

/** What a new item at an index would come after and before. Past an end of a stage, that is nothing. */
export function neighboursAt<Of>(file: TrackFile, items: readonly Of[], index: number): (Of | undefined)[] {
  return [items[index - 1], items[isLoop(file) ? index % items.length : index]];
}

/** The index at which a new item lengthens the road least. On a loop it is never 0, which would move the start line. */
export function bestIndex(file: TrackFile, items: readonly Spot[], spot: Spot): number {
  let best = items.length;
  let least = Infinity;
  const between = (a?: Spot, b?: Spot): number => (a && b ? gap(a, b) : 0);
  for (let index = isLoop(file) ? 1 : 0; index <= items.length; index++) {
    const [from, to] = neighboursAt(file, items, index);
    const detour = between(from, spot) + between(spot, to) - between(from, to);
    if (detour <= least) [best, least] = [index, detour];
  }
  return best;
}

export function withShape(file: TrackFile, closed: boolean): TrackFile {
  const { closed: _, ...loop } = file;
  if (closed === isLoop(file)) return file;
  return closed ? loop : { ...loop, closed };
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
  const [before, after] = neighboursAt(file, items, index);
  const near = before ?? after;
  let item: Item = rounded(place);
  if (layer === "obstacles") item.size = before?.size ?? NEW_OBSTACLE;
  else if (layer === "waypoints") item.radius = near?.radius ?? NEW_RADIUS;
  else if (near) item = pointBetween(file, near, after ?? near, item);
  return withItems(file, layer, items.toSpliced(index, 0, item));
}

/** A loop is turned round to begin at a point, and a stage loses the road before it. */
export function startAt(file: TrackFile, index: number): TrackFile {
  if (!isLoop(file)) return { ...file, points: file.points.slice(index) };
  return { ...file, points: [...file.points.slice(index), ...file.points.slice(0, index)] };
}

/** A track's waypoints as a file would give them. They get no height, so they stay on a road that is raised later. */
export function waypointsToEdit({ waypoints, origin }: Track): NonNullable<TrackFile["waypoints"]> {
  return waypoints.map(({ x, z, radius }) => ({
    ...rounded({ x: x + origin.x, z: z + origin.z }),
    radius: toCentimetre(radius),
  }));
}
