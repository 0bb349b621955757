import { orientation, type Pose } from "../math/orientation.ts";
import { atan, atan2 } from "../math/trig.ts";
import { Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { follow, surfacePoint, TrackPlace } from "../track/coordinates.ts";
import type { Slot, Start } from "../track/grid.ts";
import { gapAlong, indexAt, nextSample, valueAt } from "../track/road-axis.ts";
import type { CentreLine } from "../track/types.ts";

/** Metres past a barrier, and below or above the surface, at which a car has left the track. */
const BEYOND_BARRIER = 1;
const BELOW = 3;
const ABOVE = 25;
/** Metres above the surface at which a car is set down, since the colliders only approximate it. */
const SET_DOWN = 0.03;

/** Radians from +Z toward +X. */
export function headingAt(line: CentreLine, distance: number): number {
  return atan2(valueAt(line, line.dirX, distance), valueAt(line, line.dirZ, distance));
}

/** A car standing in a slot, square to the road's slope and banking. */
export function poseIn(line: CentreLine, { distance, offset, heading: askew = 0 }: Start): Pose {
  const position = surfacePoint(line, distance, offset, new Vector());
  position.y += SET_DOWN;
  const rotation = orientation(
    headingAt(line, distance) + askew,
    atan(valueAt(line, line.grade, distance)),
    atan(valueAt(line, line.camber, distance)),
  );
  return { position, rotation };
}

/**
 * How far a car has raced. It follows the centre line from tick to tick, so reversing over the line takes progress away,
 * and a car that leaves the barriers gains none until it is put back where it left.
 */
export class TrackPosition {
  readonly place = new TrackPlace();
  /** Metres past the start line, over all laps. */
  progress = 0;
  /** Radians by which the nose points right of the road. */
  headingError = 0;
  /** m/s along the road. */
  speedAlong = 0;
  offRoad = false;
  /** Metres by which its centre is past the road's edge; negative on the road. */
  beyondEdge = 0;
  /** Outside the barriers, or far above or below the road. */
  lost = false;
  readonly line: CentreLine;
  private readonly trial = new TrackPlace();

  constructor(line: CentreLine) {
    this.line = line;
  }

  /** For a car that is about to be put in a slot, whose `distance` counts over all laps. */
  jumpTo(slot: Slot): void {
    this.place.index = indexAt(this.line, slot.distance);
    this.progress = slot.distance - this.line.start;
  }

  update({ position, forward, velocity }: Body): void {
    const { line, place, trial } = this;
    trial.index = place.index;
    follow(line, position, trial);
    const { index, offset, fraction } = trial;
    const next = nextSample(line, index);
    const edges = offset < 0 ? line.left : line.right;
    const runoffs = offset < 0 ? line.runoffLeft : line.runoffRight;
    const beyondEdge = Math.abs(offset) - (edges[index] + (edges[next] - edges[index]) * fraction);
    const height = position.y - (line.y[index] - offset * line.camber[index]);
    this.beyondEdge = beyondEdge;
    this.offRoad = beyondEdge > 0;
    this.lost = !(beyondEdge < runoffs[index] + BEYOND_BARRIER && height > -BELOW && height < ABOVE);
    if (this.lost) return;

    place.index = index;
    place.fraction = fraction;
    place.distance = trial.distance;
    place.offset = offset;
    this.progress += gapAlong(line, line.start + this.progress, trial.distance);
    const dirX = line.dirX[index] + (line.dirX[next] - line.dirX[index]) * fraction;
    const dirZ = line.dirZ[index] + (line.dirZ[next] - line.dirZ[index]) * fraction;
    this.headingError = atan2(forward.x * dirZ - forward.z * dirX, forward.x * dirX + forward.z * dirZ);
    this.speedAlong = velocity.x * dirX + velocity.z * dirZ;
  }
}
