import type { CarFacts } from "../car/types.ts";
import { between, type Random } from "../math/random.ts";
import { isClearOf, type Start } from "../track/grid.ts";
import { indexAt, onRoad, valueAt } from "../track/road-axis.ts";
import { ROAD_SURFACES } from "../track/surfaces.ts";
import type { CentreLine, Track } from "../track/types.ts";
import type { StartSettings } from "./types.ts";

/** m/s² of cornering and of braking on asphalt that a start may ask of any car. */
const GENTLE = 6;
/** Metres: between the places at which the road ahead is read, and between one car and the next. */
const STEP = 4;
const CAR_GAP = 25;
/** Metres between a car's side and the road's edge. */
const AIR = 0.5;
/** Places tried before one beside an obstacle has to do. */
const TRIES = 200;

/** The speed, up to `most`, from which the bends ahead can still be taken with `effort` m/s². */
export function safeSpeed(line: CentreLine, car: CarFacts, distance: number, most: number, effort = GENTLE): number {
  const grip = effort * car.surfaceGrip[ROAD_SURFACES[line.surface[indexAt(line, distance)]]];
  let squared = most * most;
  for (let ahead = 0; 2 * grip * ahead < squared; ahead += STEP) {
    const bend = Math.abs(valueAt(line, line.curvature, distance + ahead));
    squared = Math.min(squared, grip / bend + 2 * grip * ahead);
  }
  return Math.sqrt(squared);
}

function startNear(
  { line, obstacles }: Track,
  car: CarFacts,
  from: number,
  settings: StartSettings,
  random: Random,
): Start {
  for (let tried = 0; ; tried++) {
    const distance = from + tried * STEP;
    const left = valueAt(line, line.left, distance);
    const right = valueAt(line, line.right, distance);
    const room = Math.max(0, (left + right - car.width) / 2 - AIR);
    const offset = (right - left) / 2 + room * between(random, -settings.offset, settings.offset);
    const canMoveOn = tried < TRIES && distance + STEP < line.finish;
    if (canMoveOn && !isClearOf(obstacles, line, { distance, offset }, car.length)) continue;
    const heading = between(random, -settings.heading, settings.heading) + 0;
    // More often fast than slow, as on a lap.
    const speed = Math.sqrt(random()) * safeSpeed(line, car, distance, Math.min(settings.speed, car.topSpeed));
    return { distance, offset: offset + 0, heading, speed };
  }
}

/** Where a learner starts, and then each car of its traffic, one ahead of another. `near` names metres along the road. */
export function drawStarts(
  track: Track,
  car: CarFacts,
  cars: number,
  settings: StartSettings,
  random: Random,
  near?: number,
): Start[] {
  const { line } = track;
  const gap = Math.min(CAR_GAP, track.length / cars);
  // On a circuit it is behind the line, as on a grid, so that a replay's laps end where they should.
  const [first, span] = track.closed ? [-track.length, track.length] : [line.start, track.length - cars * gap];
  const named = (distance: number): number =>
    track.closed ? first + onRoad(line, distance) : Math.max(first, distance);
  const drawn = near !== undefined ? named(near) : settings.place === "line" ? line.start : first + random() * span;
  const starts = [startNear(track, car, drawn, settings, random)];
  while (starts.length < cars) {
    const from = starts[starts.length - 1].distance + gap;
    starts.push(startNear(track, car, from, { ...settings, heading: 0 }, random));
  }
  return starts;
}
