import { follow, locate, TrackPlace } from "../../track/coordinates.ts";
import { nextSample } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Rival } from "../driver.ts";

/** No car is taken to be nearer to the centre of a bend than this share of its radius. */
const LEAST_SCALE = 0.3;

/** Metres. A car that has moved farther since it was last seen is searched for afresh. */
const JUMP = 40;

/** Metres travelled at an offset for each metre of a road of this curvature: more on the outside of a bend. */
export function scaleAt(curvature: number, offset: number): number {
  return Math.max(LEAST_SCALE, 1 - curvature * offset);
}

/** A line of a driver's own, laid along a track. */
export interface LineOnTrack extends CentreLine {
  /** Its sample that lies beside a distance along the track's centre line. */
  sampleBeside(distance: number): number;
}

/** A car's place and motion against a road. */
export class CarPlace extends TrackPlace {
  /** m/s along the road and to its right. */
  along = 0;
  across = 0;
  /** The cosine and sine of the angle by which the nose points right of the road. */
  facing = 1;
  askew = 0;
  /** Metres that it travels for each metre of the road. */
  scale = 1;
  private lastX = Infinity;
  private lastZ = Infinity;

  /** Makes the next `find` search afresh. */
  lose(): void {
    this.lastX = Infinity;
  }

  /** For a car that may have been put anywhere. */
  find(line: LineOnTrack, car: Rival): void {
    const { position, track } = car;
    if (Math.abs(position.x - this.lastX) + Math.abs(position.z - this.lastZ) > JUMP) {
      this.index = track ? line.sampleBeside(track.distance) : locate(line, position).index;
    }
    this.lastX = position.x;
    this.lastZ = position.z;
    this.follow(line, car);
  }

  /** For a car that is near where it last was. After a jump, set `index` first. */
  follow(road: CentreLine, { position, velocity, forward }: Rival): void {
    follow(road, position, this);
    const { index, fraction } = this;
    const next = nextSample(road, index);
    const dirX = road.dirX[index] + (road.dirX[next] - road.dirX[index]) * fraction;
    const dirZ = road.dirZ[index] + (road.dirZ[next] - road.dirZ[index]) * fraction;
    this.along = velocity.x * dirX + velocity.z * dirZ;
    this.across = velocity.x * dirZ - velocity.z * dirX;
    this.facing = forward.x * dirX + forward.z * dirZ;
    this.askew = forward.x * dirZ - forward.z * dirX;
    this.scale = scaleAt(road.curvature[index], this.offset);
  }
}
