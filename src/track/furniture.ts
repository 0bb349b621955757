// What a file puts on its road: waypoints and obstacles.
import { hypot, lerp } from "../math/scalar.ts";
import { type Vec3, Vector } from "../math/vector.ts";
import { warnOfBlockages } from "./blockages.ts";
import { follow, locate, surfacePoint, TrackPlace } from "./coordinates.ts";
import type { Notes } from "./geometry/notes.ts";
import { stoppingPlace } from "./grid.ts";
import { slipperiest } from "./paving.ts";
import { gapAlong, indexAt, nextSample, samplesAhead, stepsOf } from "./road-axis.ts";
import type { CentreLine, Obstacle, TrackFile, Waypoint } from "./types.ts";
import { waypointAt } from "./waypoints.ts";

/** Metres between the places checked on the way from one waypoint to the next. */
const SHORT_CUT_STEP = 4;

function isBetweenBarriers(line: CentreLine, { index, offset }: TrackPlace, margin = 0): boolean {
  const reach = offset > 0 ? line.right[index] + line.runoffRight[index] : line.left[index] + line.runoffLeft[index];
  return Math.abs(offset) <= reach + margin;
}

function heightAt(line: CentreLine, place: TrackPlace): number {
  return surfacePoint(line, place.distance, isBetweenBarriers(line, place) ? place.offset : 0, new Vector()).y;
}

export function placeWaypoints(
  given: NonNullable<TrackFile["waypoints"]>,
  line: CentreLine,
  origin: Vec3,
  notes: Notes,
): Waypoint[] {
  const place = new TrackPlace();
  place.index = indexAt(line, line.start);
  let progress = 0;
  let anyStray = false;
  const samples: number[] = [];
  const waypoints = given.map(({ x, y, z, radius }, index) => {
    const point = { x: x - origin.x, y: 0, z: z - origin.z };
    const before = place.distance;
    // Walking on from the last one keeps a waypoint on its own level at a bridge.
    follow(line, point, place);
    if (!isBetweenBarriers(line, place)) locate(line, { x: point.x, z: point.z }, place);
    if (!isBetweenBarriers(line, place)) {
      anyStray = true;
      notes.warn("stray waypoints", point, `waypoints[${index}] is beyond the barrier`, "cars cannot reach it");
    }
    samples.push(place.index);
    if (index > 0) progress += gapAlong(line, before, place.distance);
    return { ...point, y: y === undefined ? heightAt(line, place) : y - origin.y, radius };
  });
  if (progress < 0) {
    notes.warn("reversed waypoints", waypoints[0], "The waypoints run against the road", "list them in driving order");
  } else if (!anyStray) warnOfShortCuts(waypoints, line, notes);
  if (!line.closed) {
    // The route has to reach from the grid to the place to stop.
    const [first, last] = [0, indexAt(line, stoppingPlace(line))];
    waypoints.unshift(waypointAt(line, first, 0, waypoints[0].radius));
    waypoints.push(waypointAt(line, last, 0, waypoints[waypoints.length - 1].radius));
    samples.splice(0, samples.length, first, ...samples, last);
  }
  const order = stepsOf(samples, line.closed);
  return waypoints.map((waypoint, i) => {
    const span = samplesAhead(line, samples[i], samples[nextSample(order, i)]);
    return { ...waypoint, ...slipperiest(line, samples[i], samples[i] + Math.min(span, line.count)) };
  });
}

/** The classic driver heads straight for each waypoint, so the way from one to the next has to be open. */
function warnOfShortCuts(waypoints: readonly Waypoint[], line: CentreLine, notes: Notes): void {
  const place = locate(line, waypoints[0]);
  for (const [index, from] of waypoints.entries()) {
    const next = nextSample(stepsOf(waypoints, line.closed), index);
    const to = waypoints[next];
    const steps = Math.ceil(hypot(to.x - from.x, to.z - from.z) / SHORT_CUT_STEP);
    for (let step = 1; step < steps; step++) {
      const point = new Vector(lerp(from.x, to.x, step / steps), 0, lerp(from.z, to.z, step / steps));
      follow(line, point, place);
      if (isBetweenBarriers(line, place)) continue;
      const what = `The way from waypoints[${index}] to waypoints[${next}] crosses a barrier`;
      notes.warn("short cuts", point, what, "add a waypoint between them");
      locate(line, to, place);
      break;
    }
  }
}

export function placeObstacles(
  given: NonNullable<TrackFile["obstacles"]>,
  line: CentreLine,
  origin: Vec3,
  notes: Notes,
): Obstacle[] {
  const obstacles = given.map(({ x, y, z, size }, index) => {
    const point = { x: x - origin.x, y: y === undefined ? undefined : y - origin.y, z: z - origin.z };
    const place = locate(line, point);
    if (!isBetweenBarriers(line, place, hypot(size[0], size[2]) / 2)) {
      notes.warn("stray obstacles", point, `obstacles[${index}] is beyond the barrier`, "no car will meet it");
    }
    return { x: point.x, y: point.y ?? heightAt(line, place), z: point.z, size };
  });
  warnOfBlockages(obstacles, line, notes);
  return obstacles;
}
