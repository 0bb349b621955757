import { follow, locate, TrackPlace } from "../../track/coordinates.ts";
import type { Rival } from "../driver.ts";
import type { RacingLine } from "./plan/racing-line.ts";

/** Metres. A car that has moved farther since it was last seen is searched for afresh. */
const JUMP = 40;

/** A car's place and motion against the racing line. */
export class Whereabouts extends TrackPlace {
  /** m/s along the line and to its right. */
  along = 0;
  across = 0;
  /** The cosine and sine of the angle by which the nose points right of the line. */
  facing = 1;
  askew = 0;
  bank = 0;
  /** Metres that it travels for each metre of the line: more on the outside of a bend. */
  scale = 1;
  private lastX = Infinity;
  private lastZ = Infinity;

  /** Forgets where it was. */
  lose(): void {
    this.lastX = Infinity;
  }

  update(line: RacingLine, car: Rival): void {
    const { position, velocity, forward, track } = car;
    const { road } = line;
    if (Math.abs(position.x - this.lastX) + Math.abs(position.z - this.lastZ) > JUMP) {
      if (track) this.index = line.beside[Math.floor(track.distance / road.spacing) % road.count];
      else locate(line, position, this);
    }
    this.lastX = position.x;
    this.lastZ = position.z;
    follow(line, position, this);
    const { index, fraction } = this;
    const next = index + 1 === line.count ? 0 : index + 1;
    const dirX = line.dirX[index] + (line.dirX[next] - line.dirX[index]) * fraction;
    const dirZ = line.dirZ[index] + (line.dirZ[next] - line.dirZ[index]) * fraction;
    this.along = velocity.x * dirX + velocity.z * dirZ;
    this.across = velocity.x * dirZ - velocity.z * dirX;
    this.facing = forward.x * dirX + forward.z * dirZ;
    this.askew = forward.x * dirZ - forward.z * dirX;
    this.scale = Math.max(0.3, 1 - line.curvature[index] * this.offset);
    this.bank = line.bank[index];
  }
}
