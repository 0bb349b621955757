import type { HitKind } from "../../car/types.ts";

/** A patch of road, square to it. Metres; offsets are right positive. */
export class Footprint {
  /** Along the road to its middle. */
  distance = 0;
  halfLength = 0;
  /** The offsets of its two sides. */
  left = 0;
  right = 0;

  copy(from: Footprint): void {
    this.distance = from.distance;
    this.halfLength = from.halfLength;
    this.left = from.left;
    this.right = from.right;
  }
}

/** Something on or beside the road that a driver knows of. */
export class Hazard extends Footprint {
  kind: HitKind = "wall";
  /** Its index, if it is a car. */
  car = -1;
  /** m/s along the road. */
  speed = 0;
  /** m/s², smoothed, and the m/s that a ray last measured. */
  accel = 0;
  feltSpeed = 0;
  isUnderWay = false;
  /** Whether it has been seen to move. */
  hasMoved = false;
  /** Whether rays have met only its flank, as with a wall along the road. */
  isFlank = false;
  /** Whether the driver was told of it. Otherwise only rays have touched it, and it may turn out larger. */
  isReported = false;
  /** How many times rays have touched it. */
  hits = 0;
  /** Seconds since a ray touched it, and for which it has been known to stand still. */
  age = 0;
  stillFor = 0;
  /** Metres from our middle to its middle, and from our nose to its tail. */
  ahead = 0;
  gap = 0;
}
