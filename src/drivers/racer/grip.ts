import type { CarFacts } from "../../car/types.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import { GRAVITY } from "../../math/units.ts";
import { SURFACE_LIST } from "../../track/surfaces.ts";
import { usableBrake, usableLateral } from "../footwork.ts";
import type { Terrain } from "./plan/terrain.ts";

/** The share of the envelope that a plan uses. The rest is for corrections. */
const PLANNED_SHARE = 0.98;
/** A tyre at its limit slips sideways, which drags by this share of its force. */
const SCRUB = 0.09;
/** The share of their sideways grip that the front tyres lose for each g of drive. */
const DRIVE_UNDERSTEER = 0.2;
/** The front tyres do most of the braking, so in a bend there is this much less of it than a friction circle says. */
const BRAKE_UNDERSTEER = 0.38;
const LIGHTEST_WHEEL = 0.8;
/** Tyres grip less for each newton the harder they are pressed, so extra load counts for only this much. */
const EXTRA_LOAD = 0.8;
/** The share of its weight that a car keeps on its wheels over a crest. */
const LEAST_LOAD = 0.35;
/** m/s. Below it the envelope's cornering is held back by the steering lock, not by grip. */
const LOCK_LIMITED = 10;
/** Past a hairpin's 1/m the lock has less and less left for the front tyres' slip, though this share of grip remains. */
const LOCK = { hairpin: 0.065, noneLeft: 0.28, leastGrip: 0.3 } as const;
/** The least m/s² of slowing that is counted on. */
const LEAST_SLOWING = 0.3;
/** m/s. No plan is slower, so a corner that is too tight for any speed is still attempted. */
const CRAWL = 3;

/**
 * What a car's tyres have to give at a sample of a line. Speeds are m/s, curvature is 1/m turning right, a step is the
 * metres to the next sample, and a share is of the envelope.
 */
export class Grip {
  /** m/s² that the tyres must give to the right, the most they can, and the share of that used. */
  sideways = 0;
  mostSideways = 0;
  used = 0;
  /** m/s² lost to the air, the climb and the tyres' slip. */
  resistance = 0;
  /** m/s² from the engine at full throttle. */
  engine = 0;
  /** m/s² that the tyres can still give forward and backward. */
  mostDrive = 0;
  mostBrake = 0;

  private readonly car: CarFacts;
  private readonly terrain: Terrain;
  /** One entry for each m/s, with the air's part taken out: grip for each unit of load, and the engine's push. */
  private readonly cornering: Float64Array;
  private readonly braking: Float64Array;
  private readonly pushing: Float64Array;
  private readonly traction: number;
  /** By surface. */
  private readonly surfaceGrip: Float64Array;

  constructor(car: CarFacts, terrain: Terrain) {
    this.car = car;
    this.terrain = terrain;
    const { envelope, dragPerSpeedSquared: drag, downforcePerSpeedSquared: downforce } = car;
    const read = (column: "accel" | "brake" | "lateral", speed: number): number => {
      const row = Math.min(envelope.length - 2, Math.floor(speed / envelope[1].speed));
      const [low, high] = [envelope[row], envelope[row + 1]];
      return low[column] + ((high[column] - low[column]) * (speed - low.speed)) / (high.speed - low.speed);
    };
    const table = (valueAt: (speed: number) => number): Float64Array =>
      Float64Array.from({ length: envelope[envelope.length - 1].speed + 1 }, (_, speed) => valueAt(speed));
    this.cornering = table(
      (v) => (read("lateral", Math.max(v, LOCK_LIMITED)) * usableLateral(car)) / (GRAVITY + downforce * v * v),
    );
    this.braking = table((v) => ((read("brake", v) - drag * v * v) * usableBrake(car)) / (GRAVITY + downforce * v * v));
    this.pushing = table((v) => read("accel", v) + drag * Math.min(v, car.topSpeed) * Math.min(v, car.topSpeed));
    this.traction = car.traction / GRAVITY;
    this.surfaceGrip = Float64Array.from(SURFACE_LIST, ({ name }) => car.surfaceGrip[name]);
  }

  /** The surface's grip at a sample, as a factor on that of asphalt. */
  gripAt(index: number): number {
    return this.surfaceGrip[this.terrain.surface[index]];
  }

  /** Works out the forces. */
  measure(index: number, speed: number, curvature: number, share = 1): void {
    const { car, terrain } = this;
    const squared = speed * speed;
    const extra = this.extraLoad(index, curvature);
    const load = Math.max(1, GRAVITY * terrain.upright[index] + squared * extra) * share * this.gripAt(index);
    this.sideways = squared * curvature * terrain.upright[index] - GRAVITY * terrain.bank[index];
    this.mostSideways = load * atSpeed(this.cornering, speed);
    const used = Math.min(1, Math.abs(this.sideways) / this.mostSideways);
    const spare = Math.sqrt(1 - used * used);
    const scrub = SCRUB * used * Math.abs(this.sideways);
    const braking = this.braking[Math.min(this.braking.length - 2, speed | 0)];
    this.used = used;
    this.resistance =
      car.dragPerSpeedSquared * squared +
      GRAVITY * (terrain.climb[index] + SURFACE_LIST[terrain.surface[index]].rolling) +
      scrub;
    this.engine = atSpeed(this.pushing, speed);
    // Driving takes load off the front tyres, which then run wide before the rear ones spin.
    this.mostDrive = Math.min(load * this.traction * spare, (load * (1 - used)) / DRIVE_UNDERSTEER);
    // With no ABS it is the lightest wheel, on the inside, that sets the limit.
    this.mostBrake =
      load * braking * PLANNED_SHARE * spare * (1 - (car.assists.abs ? BRAKE_UNDERSTEER : LIGHTEST_WHEEL) * used);
  }

  /** The most speed at this sample from which the car can slow to `speed` by the next. */
  brakeBack(index: number, speed: number, curvature: number, step: number, share = 1): number {
    this.measure(index, speed, curvature, share);
    const slowing = Math.max(LEAST_SLOWING, this.mostBrake + this.resistance);
    return this.holdCorner(index, Math.sqrt(speed * speed + 2 * slowing * step), curvature, share);
  }

  /** The most speed that the car can reach by the next sample. */
  driveOn(index: number, speed: number, curvature: number, step: number): number {
    this.measure(index, speed, curvature);
    const gain = Math.min(this.engine, this.mostDrive) - this.resistance;
    return Math.sqrt(Math.max(CRAWL * CRAWL, speed * speed + 2 * gain * step));
  }

  /** The most, up to `speed`, at which the car holds the bend and stays on the ground. */
  private holdCorner(index: number, speed: number, curvature: number, share: number): number {
    const { terrain } = this;
    const bank = curvature < 0 ? -terrain.bank[index] : terrain.bank[index];
    const upright = terrain.upright[index];
    const extra = this.extraLoad(index, curvature);
    let squared = speed * speed;
    if (-extra * squared > (1 - LEAST_LOAD) * GRAVITY) squared = ((1 - LEAST_LOAD) * GRAVITY) / -extra;
    const lockLeft = clamp((LOCK.noneLeft - Math.abs(curvature)) / (LOCK.noneLeft - LOCK.hairpin), LOCK.leastGrip, 1);
    const friction = atSpeed(this.cornering, speed) * share * this.gripAt(index) * PLANNED_SHARE * lockLeft;
    const needed = Math.abs(curvature) * upright - friction * extra;
    const given = GRAVITY * (friction * upright + bank);
    if (needed > 0 && needed * squared > given) squared = given / needed;
    return squared < speed * speed ? Math.sqrt(Math.max(squared, CRAWL * CRAWL)) : speed;
  }

  /** m/s² of load for each (m/s)², from banking, dips and the air. */
  private extraLoad(index: number, curvature: number): number {
    const pressed = curvature * this.terrain.bank[index] + this.terrain.dip[index];
    return (pressed > 0 ? EXTRA_LOAD * pressed : pressed) + this.car.downforcePerSpeedSquared;
  }
}

function atSpeed(table: Float64Array, speed: number): number {
  const row = Math.min(table.length - 2, speed | 0);
  return lerp(table[row], table[row + 1], Math.min(1, speed - row));
}
