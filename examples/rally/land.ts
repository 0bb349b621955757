// The lie of the land, and what it is made of. Metres.
import { Curve3 } from "@babylonjs/core/Maths/math.path.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

export const SIZE = 640;
export const ROAD_WIDTH = 10;
export const LAKE = { x: 45, z: 60, radius: 62 };
export const BOGS = [
  { x: -62, z: -92, radius: 20 },
  { x: -6, z: -28, radius: 14 },
  { x: -70, z: 165, radius: 17 },
];
const CORNERS = [
  [-120, -195],
  [-112, -140],
  [-62, -92],
  [-36, -55],
  [-6, -28],
  [25, 25],
  [62, 75],
  [55, 140],
  [0, 185],
  [-70, 165],
  [-105, 100],
  [-150, 45],
  [-160, -20],
] as const;

type Place = { readonly x: number; readonly z: number };

export const beyond = (circle: typeof LAKE, { x, z }: Place) => Math.hypot(x - circle.x, z - circle.z) - circle.radius;

export function ramp(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

/** Gentle enough to drive on, and level across the lake. */
function valleyAt(place: Place): number {
  const { x, z } = place;
  const swell = 9 + 3 * Math.sin(x / 43 + 1) + 2.5 * Math.sin(z / 37) + 0.7 * Math.sin((x + z) / 13);
  return swell * ramp(0, 130, beyond(LAKE, place));
}

const corners = CORNERS.map(([x, z]) => new Vector3(x, 0, z));
export const road = Curve3.CreateCatmullRomSpline(corners, 8)
  .getPoints()
  .map(({ x, z }) => ({ x, z, y: valleyAt({ x, z }) }));

/** The stage, with room behind it for the grid and beyond it for stopping. */
export const lane = [{ x: -128, z: -250 }, ...road, { x: -173, z: -160 }];

export function fromRoad({ x, z }: Place): number {
  let least = Infinity;
  for (const [i, start] of lane.entries()) {
    const end = lane[i + 1] ?? start;
    const [east, north] = [end.x - start.x, end.z - start.z];
    const t = Math.min(1, Math.max(0, ((x - start.x) * east + (z - start.z) * north) / (east ** 2 + north ** 2) || 0));
    least = Math.min(least, (x - start.x - t * east) ** 2 + (z - start.z - t * north) ** 2);
  }
  return Math.sqrt(least);
}

/** The valley, with mountains wherever the road and the lake leave room. */
export function heightAt(place: Place): number {
  const { x, z } = place;
  const ridges = 1 - 0.35 * Math.abs(Math.sin(x / 47 + Math.sin(z / 61))) - 0.3 * Math.abs(Math.sin(z / 39 + x / 90));
  const crags = 0.05 * Math.sin(x / 7 + 2 * Math.sin(z / 11)) * Math.sin(z / 8);
  const room = Math.min(fromRoad(place), beyond(LAKE, place) + 10);
  return valleyAt(place) + 125 * (ridges + crags) * ramp(12, 230, room) ** 1.15;
}

export function groundAt(place: Place): "ice" | "mud" | "gravel" | "grass" {
  if (beyond(LAKE, place) < 0) return "ice";
  if (BOGS.some((bog) => beyond(bog, place) < 0)) return "mud";
  return fromRoad(place) < ROAD_WIDTH / 2 ? "gravel" : "grass";
}
