import type { HitKind, RayReading } from "../../car/types.ts";
import type { Senses } from "../driver.ts";
import type { Approach } from "./approach.ts";
import { typicalGrip } from "./pedals.ts";
import type { Node } from "./route.ts";

/** Metres from the start of a front ray within which the car should have stopped, or turned away. */
const MARGIN = 1.8;
/** The share of its grip that it counts on to turn before a wall. */
const TURNING = 0.7;
/** m/s below which a wall behind a corner slows it no further. */
const SLOWEST_TURN = 4;

/** The speeds that the three front rays allow, taken as they come and whatever the route says. */
export class Headroom {
  /** m/s from which it could stop short of all that they touch. */
  stopSpeed = Infinity;
  /** m/s for a polygon's corner, where the car swings far from the route: cars ahead, and walls to turn short of. */
  cornerSpeed = Infinity;
  /** What sets `cornerSpeed`. */
  kind: HitKind = "wall";

  update(senses: Senses, approach: Approach, target: Node): void {
    this.stopSpeed = this.cornerSpeed = Infinity;
    for (let i = 0; i < 3; i++) {
      const ray = senses.rays[i];
      if (ray.hit === null || ray.hit === "ground") continue;
      const away = Math.max(0, ray.velocity.x * ray.direction.x + ray.velocity.z * ray.direction.z);
      const stop = Math.sqrt(away * away + 2 * approach.braking * Math.max(0, ray.distance - MARGIN));
      this.stopSpeed = Math.min(this.stopSpeed, stop);
      if (target.isChained) continue;
      if (ray.hit !== "car") this.turnShortOf(ray, senses, approach, target);
      else if (stop < this.cornerSpeed && ray.car !== approach.queue?.leader) {
        this.cornerSpeed = stop;
        this.kind = "car";
      }
    }
  }

  /** The turn begins at the sphere, and has to fit between there and the wall. */
  private turnShortOf(ray: RayReading, { position, car }: Senses, approach: Approach, target: Node): void {
    const x = target.x - position.x;
    const z = target.z - position.z;
    const isHeadingThere = Math.abs(approach.bearing) < 0.2;
    const toTurn = isHeadingThere ? Math.max(0, Math.sqrt(x * x + z * z) - target.radius) : 0;
    // Something short of the sphere is to be gone round.
    if (ray.distance < toTurn) return;
    const sine = Math.abs(ray.normal.x * ray.direction.x + ray.normal.z * ray.direction.z);
    const room = Math.max(0, (ray.distance - toTurn) * sine - MARGIN * sine);
    const radius = room / Math.max(1e-3, 1 - Math.sqrt(Math.max(0, 1 - sine * sine)));
    const squared = Math.max(SLOWEST_TURN * SLOWEST_TURN, TURNING * typicalGrip(car).lateral * radius);
    const speed = Math.sqrt(squared + 2 * approach.braking * toTurn);
    if (speed >= this.cornerSpeed) return;
    this.cornerSpeed = speed;
    this.kind = ray.hit ?? "wall";
  }
}
