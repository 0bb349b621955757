import type { HitKind, RayReading } from "../../car/types.ts";
import { LEAST_AIR } from "../perception/gap.ts";
import type { Hazard } from "../perception/hazard.ts";
import type { Lane } from "./lane.ts";
import type { Situation } from "./situation.ts";

/** The share of its usual braking that it counts on for something standing, since it is steering too. */
const BRAKING = 0.8;
/** Metres short of something at which it stops, so that it can still steer round. */
const STAND_OFF = 5;
/** A swerve: the share of the spare grip that it counts on, the least m/s², the seconds to begin, and the tightest radius in metres. */
const SWERVE = { share: 0.6, least: 1.5, delay: 0.35, radius: 7 } as const;
/** Metres beyond its nose over which it is taken to go on as it points. */
const POINTED = 2;
/** m/s through a gap with no air to spare, more for each square metre that there is, and the most on the verge. */
const SQUEEZE = { speed: 6, perSpare: 25, verge: 9 } as const;
/** Metres from the start of a front ray within which the car should have turned away. */
const WALL_MARGIN = 1.8;
/** Before a wall behind a corner: the share of its grip that it counts on to turn, and the least m/s that it slows to. */
const TURNING = { share: 0.7, speed: 4 } as const;
/** Radians of bearing within which it is heading for its waypoint. */
const HEADING_THERE = 0.2;

/** The speed from which the car can still steer round, or stop short of, whatever stands ahead. */
export class HazardLimit {
  /** m/s; infinite if nothing does. */
  speed = Infinity;
  /** What sets it. */
  kind: HitKind = "wall";

  update(now: Situation, lane: Lane, bearing: number): void {
    const { hazards, count } = now.surroundings;
    this.speed = Infinity;
    if (!now.settings.avoidance) return;
    for (let i = 0; i < count; i++) {
      const hazard = hazards[i];
      if (hazard.isUnderWay || hazard.gap < 0 || (hazard.kind === "car" && hazard !== lane.blocker)) continue;
      this.lower(speedToMiss(hazard, lane, now), hazard.kind);
    }
    const { blocker, gap } = lane;
    if (blocker && lane.hasGap) {
      const spare = gap.high - gap.low;
      const there = Math.min(
        SQUEEZE.speed + SQUEEZE.perSpare * spare * spare,
        lane.needsVerge ? SQUEEZE.verge : Infinity,
      );
      this.lower(
        Math.sqrt(there * there + 2 * BRAKING * now.braking * Math.max(0, blocker.gap - STAND_OFF)),
        blocker.kind,
      );
    }
    // At a polygon's corner the car swings far from the route, so it goes by where its nose points.
    for (let i = 1; i < 3 && !now.navigator.target.isChained; i++) {
      const ray = now.senses.rays[i];
      if (ray.hit !== null && ray.hit !== "ground") this.lower(speedBefore(ray, bearing, now), ray.hit);
    }
  }

  private lower(speed: number, kind: HitKind): void {
    if (speed >= this.speed) return;
    this.speed = speed;
    this.kind = kind;
  }
}

function speedToMiss(hazard: Hazard, lane: Lane, now: Situation): number {
  const { me, senses, settings, braking, gripUsed } = now;
  const { car } = senses;
  const { gap, left, right } = hazard;
  const way = lane.offsetAt(hazard.ahead, now);
  const side = way > (left + right) / 2 ? 1 : -1;
  // Offsets from here on are measured toward the side on which it passes.
  const clear = (side > 0 ? right : -left) + car.width / 2 + LEAST_AIR / 2;
  const nose = side * (me.offset + me.askew * (car.length / 2 + Math.min(gap, POINTED)));
  const stop = Math.sqrt(2 * BRAKING * braking * Math.max(0, gap - STAND_OFF));
  if (side * way < clear) return stop;
  const toGo = clear - nose;
  if (toGo <= 0) return Infinity;
  // The nose swings out ahead of the rear axle.
  if (toGo > (gap * (gap + car.length + car.wheelbase)) / (2 * SWERVE.radius)) return stop;
  const sideways = Math.max(SWERVE.least, SWERVE.share * now.lateral * (1 - gripUsed));
  return Math.max(stop, settings.crawlSpeed, gap / (SWERVE.delay + Math.sqrt((2 * toGo) / sideways)));
}

/** It could stop behind a car, and turn short of a wall: the turn begins at the sphere, and has to fit between the two. */
function speedBefore(
  ray: RayReading,
  bearing: number,
  { navigator, braking, lateral, queue, isCrossTraffic }: Situation,
): number {
  const { normal, direction, velocity, distance } = ray;
  if (ray.hit === "car") {
    const away = Math.max(0, velocity.x * direction.x + velocity.z * direction.z);
    return ray.car === queue?.leader || isCrossTraffic(ray.car)
      ? Infinity
      : Math.sqrt(away * away + 2 * braking * Math.max(0, distance - WALL_MARGIN));
  }
  const toTurn = Math.abs(bearing) < HEADING_THERE ? Math.max(0, navigator.toWaypoint - navigator.target.radius) : 0;
  // Something short of the sphere is to be gone round.
  if (distance < toTurn) return Infinity;
  const sine = Math.abs(normal.x * direction.x + normal.z * direction.z);
  const room = Math.max(0, distance - toTurn - WALL_MARGIN) * sine;
  const radius = room / Math.max(1e-3, 1 - Math.sqrt(Math.max(0, 1 - sine * sine)));
  const squared = Math.max(TURNING.speed * TURNING.speed, TURNING.share * lateral * radius);
  return Math.sqrt(squared + 2 * braking * toTurn);
}
