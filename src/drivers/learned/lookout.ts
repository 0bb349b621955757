import type { RayReading } from "../../car/types.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import { DEGREE } from "../../math/units.ts";
import { dot } from "../../math/vector.ts";
import type { Senses } from "../driver.ts";

/** Degrees either side of the nose. */
const ANGLES = [1, 2.2, 3.6, 5.5, 8, 11.5, 16, 22, 30, 42, 60, 90, 125];
/** Rays that meet cars and obstacles. */
export const LOOKOUT_RAYS = [0, ...ANGLES.flatMap((angle) => [-angle, angle])].map((angle) => ({
  angle: angle * DEGREE,
  length: clamp(400 / Math.abs(angle), 8, 120),
}));

/** Metres of air: beside its path within which a thing is in the way, and beside what it passes. */
const AIR = { path: 0.45, passing: 1.6 } as const;
/** The gap kept to what is in the way: metres, and seconds at that thing's speed. */
const GAP = { metres: 2, seconds: 0.35 } as const;
/** m/s² of braking that it counts on, on asphalt. */
const BRAKING = 7;
/** m/s at which it still edges round something that stands, while that is this many metres off. */
const EDGING = { speed: 3, room: 1 } as const;
/** m/s: it goes round what is slower than this, or what it is catching this fast. */
const PASSING = { under: 12, closing: 8 } as const;
/** Seconds from reaching a thing at which it begins to make room. */
const NOTICE = 3;
/** How fast what it saw is forgotten, since a ray may slip off a thing: m/s² for the speed, and m/s for the room. */
const FORGETTING = { speed: 14, room: 3 } as const;
/** Metres from the other edge between which it stops giving way, or a car beside it would push it off the road. */
const YIELD = { from: 4, until: 2 } as const;
/** Metres: the least and the most room that it tells of. */
const ROOM = { least: 1.2, most: 12 } as const;
/** Metres of air that it wants between its path and a barrier at an apex, and how far it looks: metres, and seconds. */
const APEX = { air: 1, metres: 3, seconds: 0.25 } as const;

/** The share of its steering that keeps it off a barrier on the inside of the bend. The network sees only the edge. */
export function steeringPastApex({ speed, yawRate, width, forward, right, extraRays }: Senses, steer: number): number {
  const side = Math.sign(steer);
  const curvature = (side * yawRate) / Math.max(4, speed);
  let share = 1;
  for (const { hit, direction, distance } of extraRays) {
    if (hit !== "wall") continue;
    const ahead = distance * dot(direction, forward);
    const inside = side * distance * dot(direction, right) - width / 2;
    if (inside < 0 || ahead < -0.5 || ahead > APEX.metres + APEX.seconds * speed) continue;
    share = Math.min(share, Math.max(0, (inside - (curvature * ahead * ahead) / 2) / APEX.air));
  }
  return share;
}

/** How much of the road on one side is free. With nothing near it is all, however far a hairpin lets the car see. */
export function freeShare(room: number, road: number, otherRoad: number): number {
  if (room >= Math.min(ROOM.most, road)) return 1;
  return lerp(1, room / road, clamp((otherRoad - YIELD.until) / (YIELD.from - YIELD.until), 0, 1));
}

/** What the rays say of cars and obstacles, which the network has never met: how fast it may go, and its room each side. */
export class Lookout {
  /** m/s. */
  speedLimit = Infinity;
  /** Metres that the car's centre may move to the left and to the right. */
  left: number = ROOM.most;
  right: number = ROOM.most;

  /** `roadLeft` and `roadRight` are the metres to the road's edges, and `grip` is a factor on that of asphalt. */
  update(senses: Senses, rays: readonly RayReading[], roadLeft: number, roadRight: number, grip: number): void {
    const { dt, speed, yawRate, width, length, forward } = senses;
    this.speedLimit += FORGETTING.speed * dt;
    this.left = Math.min(ROOM.most, this.left + FORGETTING.room * dt);
    this.right = Math.min(ROOM.most, this.right + FORGETTING.room * dt);
    const curvature = yawRate / Math.max(8, speed);
    for (let i = rays.length - LOOKOUT_RAYS.length; i < rays.length; i++) {
      const { hit, direction, distance, velocity } = rays[i];
      if (hit !== "car" && hit !== "obstacle") continue;
      const ahead = distance * dot(direction, forward);
      const across = distance * dot(direction, senses.right);
      // From the path that it is on. A car ahead has taken the same bend, so it counts if it is on either.
      const offPath = across - (curvature * ahead * ahead) / 2;
      const aside = across * offPath < 0 ? 0 : Math.abs(across) < Math.abs(offPath) ? across : offPath;
      const itsSpeed = Math.max(0, dot(velocity, forward));
      const gap = ahead - length / 2;
      const isInTheWay = gap > 0 && Math.abs(aside) < width / 2 + AIR.path;
      if (isInTheWay) {
        const spare = gap - GAP.metres - GAP.seconds * itsSpeed;
        const limit = Math.sqrt(Math.max(0, itsSpeed * itsSpeed + 2 * BRAKING * grip * spare));
        this.speedLimit = Math.min(this.speedLimit, Math.max(limit, gap > EDGING.room ? EDGING.speed : 0));
      }
      if (gap > length + NOTICE * Math.max(0, speed - itsSpeed) + (itsSpeed < 1 ? 4 * length : 0)) continue;
      // It only follows what it is not catching.
      if (isInTheWay && itsSpeed > PASSING.under && speed - itsSpeed < PASSING.closing) continue;
      const passesOnLeft = isInTheWay ? this.prefersLeft(roadLeft + aside, roadRight - aside) : aside > 0;
      const room = Math.max(ROOM.least, (passesOnLeft ? aside : -aside) - width / 2 - AIR.passing);
      if (passesOnLeft) this.right = Math.min(this.right, room);
      else this.left = Math.min(this.left, room);
    }
  }

  /** It keeps to the side that it has begun on, unless the other has far more road. */
  private prefersLeft(roadOnLeft: number, roadOnRight: number): boolean {
    return roadOnLeft + clamp(this.left - this.right, -3, 3) > roadOnRight;
  }
}
