import type { CarFacts } from "../../car/types.ts";
import { GRAVITY } from "../../math/units.ts";

/** The lie of the road along a line, sample by sample. */
export interface Terrain {
  /** The sine of the climb. */
  readonly climb: Float64Array;
  /** The sine of the banking, positive with the left edge higher. */
  readonly bank: Float64Array;
  /** The upward part of the road's normal. */
  readonly upright: Float64Array;
  /** Vertical curvature in 1/m: positive in a dip, negative on a crest. */
  readonly dip: Float64Array;
}

/** The share of the envelope that a plan uses. The rest is for corrections. */
const PLANNED_SHARE = 0.98;
/** A tyre at its limit slips sideways, which drags by this share of its force. */
const SCRUB = 0.09;
/** The share of their sideways grip that the front tyres lose for each g of drive. */
const DRIVE_UNDERSTEER = 0.2;
/** The front tyres do most of the braking, so in a bend there is this much less of it than a friction circle says. */
const BRAKE_UNDERSTEER = 0.38;
/** Tyres grip less for each newton the harder they are pressed, so extra load counts for only this much. */
const EXTRA_LOAD = 0.8;
/** The share of its weight that a car keeps on its wheels over a crest. */
const LEAST_LOAD = 0.35;
/** m/s. Below it the envelope's cornering is held back by the steering lock, not by grip. */
const LOCK_LIMITED = 10;
/** 1/m. In a tighter bend than a hairpin, the lock has less and less left over for the front tyres' slip. */
const HAIRPIN = 0.065;
const NO_LOCK_LEFT = 0.28;
/** m/s. No plan is slower, so a corner that is too tight for any speed is still attempted. */
const CRAWL = 3;

/**
 * What a car's tyres have to give at one place. Set `speed`, `curvature` and `step`, then call a method with the sample.
 * Numbers pass through fields because V8 boxes those passed to a call that it doesn't inline.
 */
export class Grip {
  /** m/s, 1/m turning right, and metres to the next sample. */
  speed = 0;
  curvature = 0;
  step = 0;
  /** The share of the envelope to use. */
  share = 1;

  /** m/s² that the tyres must give to the right, and the most they can. */
  sideways = 0;
  mostSideways = 0;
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
    this.cornering = table((v) => read("lateral", Math.max(v, LOCK_LIMITED)) / (GRAVITY + downforce * v * v));
    this.braking = table((v) => (read("brake", v) - drag * v * v) / (GRAVITY + downforce * v * v));
    this.pushing = table((v) => read("accel", v) + drag * Math.min(v, car.topSpeed) * Math.min(v, car.topSpeed));
    this.traction = Math.max(...envelope.map((row) => row.accel), 0.55 * this.braking[0] * GRAVITY) / GRAVITY;
  }

  /** Works out the forces at a sample. */
  measure(index: number): void {
    const { car, terrain, speed, curvature, cornering, braking, pushing } = this;
    const row = Math.min(cornering.length - 2, speed | 0);
    const part = Math.min(1, speed - row);
    const squared = speed * speed;
    const pressed = curvature * terrain.bank[index] + terrain.dip[index];
    const extra = (pressed > 0 ? EXTRA_LOAD * pressed : pressed) + car.downforcePerSpeedSquared;
    const load = Math.max(1, GRAVITY * terrain.upright[index] + squared * extra) * this.share;
    this.sideways = squared * curvature * terrain.upright[index] - GRAVITY * terrain.bank[index];
    this.mostSideways = load * (cornering[row] + (cornering[row + 1] - cornering[row]) * part);
    const used = Math.min(1, Math.abs(this.sideways) / this.mostSideways);
    const spare = Math.sqrt(1 - used * used);
    const scrub = SCRUB * used * Math.abs(this.sideways);
    this.resistance = car.dragPerSpeedSquared * squared + GRAVITY * terrain.climb[index] + scrub;
    this.engine = pushing[row] + (pushing[row + 1] - pushing[row]) * part;
    // Driving takes load off the front tyres, which then run wide before the rear ones spin.
    this.mostDrive = Math.min(load * this.traction * spare, (load * (1 - used)) / DRIVE_UNDERSTEER);
    this.mostBrake = load * braking[row] * PLANNED_SHARE * spare * (1 - BRAKE_UNDERSTEER * used);
  }

  /** Lowers `speed` to the most at which the car holds the bend and stays on the ground. */
  holdCorner(index: number): void {
    const { terrain, curvature, cornering } = this;
    const bank = curvature < 0 ? -terrain.bank[index] : terrain.bank[index];
    const upright = terrain.upright[index];
    const pressed = Math.abs(curvature) * bank + terrain.dip[index];
    const extra = (pressed > 0 ? EXTRA_LOAD * pressed : pressed) + this.car.downforcePerSpeedSquared;
    let squared = this.speed * this.speed;
    if (-extra * squared > (1 - LEAST_LOAD) * GRAVITY) squared = ((1 - LEAST_LOAD) * GRAVITY) / -extra;
    const row = Math.min(cornering.length - 2, this.speed | 0);
    const part = Math.min(1, this.speed - row);
    const lockLeft = Math.max(0.3, Math.min(1, (NO_LOCK_LEFT - Math.abs(curvature)) / (NO_LOCK_LEFT - HAIRPIN)));
    const friction =
      (cornering[row] + (cornering[row + 1] - cornering[row]) * part) * this.share * PLANNED_SHARE * lockLeft;
    const needed = Math.abs(curvature) * upright - friction * extra;
    const given = GRAVITY * (friction * upright + bank);
    if (needed > 0 && needed * squared > given) squared = given / needed;
    if (squared < this.speed * this.speed) this.speed = Math.sqrt(Math.max(squared, CRAWL * CRAWL));
  }

  /** Turns `speed` at the next sample into the most at this one from which the car can slow to it. */
  brakeBack(index: number): void {
    this.measure(index);
    const slowing = Math.max(0.3, this.mostBrake + this.resistance);
    this.speed = Math.sqrt(this.speed * this.speed + 2 * slowing * this.step);
    this.holdCorner(index);
  }

  /** Turns `speed` at this sample into the most that the car can reach by the next. */
  driveOn(index: number): void {
    this.measure(index);
    const gain = Math.min(this.engine, this.mostDrive) - this.resistance;
    this.speed = Math.sqrt(Math.max(CRAWL * CRAWL, this.speed * this.speed + 2 * gain * this.step));
  }
}
