import { DEGREE } from "../../math/units.ts";
import { type CarFrame, type RaceEvent, TICK } from "../../race/frame.ts";

/** Degrees between the nose and the way that the car goes: the least that is a drift, the most that pays, and a spin. */
const ANGLE = { least: 12, best: 60, spin: 110 };
/** m/s. */
const LEAST_SPEED = 7;
/** Points a second, for each degree and m/s. */
const RATE = 0.5;
/** Seconds for which a slide must last to lengthen the chain, and after the last for which the chain stays open. */
const HOLD = 0.6;
export const GRACE = 2;
const MOST_MULTIPLIER = 5;
/** m/s lost to a touch that breaks the chain. */
const KNOCK = 0.3;

/** Points. A car that is still spinning or scraping loses crumbs, which would wipe out the news of the real loss. */
const WORTH_TELLING = 30;

export type ChainEnd = "Banked" | "Crashed" | "Spun" | "Reset";
type Scored = Pick<CarFrame, "index" | "rotation" | "velocity" | "speed"> & {
  readonly wheels: readonly { readonly grounded: boolean; readonly offRoad: boolean }[];
  readonly standing: Pick<CarFrame["standing"], "progress" | "status">;
};

/** Degrees in plan from the way that a car is going to the way that it points, positive to the right. */
function slipAngle({ rotation: { x, y, z, w }, velocity }: Scored): number {
  const [east, north] = [2 * (x * z + w * y), 1 - 2 * (x * x + y * y)];
  return Math.atan2(east * velocity.z - north * velocity.x, east * velocity.x + north * velocity.z) / DEGREE;
}

/** Scores one car's slides. Points gather in a chain, which is banked when the car runs straight, or else lost. */
export class DriftScore {
  banked = 0;
  bestChain = 0;
  /** Degrees, or 0 while it is not scoring. */
  angle = 0;
  /** Seconds since it last scored. */
  idle = Infinity;
  /** How the last chain ended, and what it was worth. */
  last: { readonly end: ChainEnd; readonly points: number } | undefined;
  private points = 0;
  private slides = 0;
  private slide = { side: 0, ticks: 0 };
  /** Metres. Only new ground scores, so that circling on the spot does not. */
  private farthest = -Infinity;

  /** One for each slide in the chain. */
  get multiplier(): number {
    return Math.min(MOST_MULTIPLIER, Math.max(1, this.slides));
  }

  /** What the open chain would bank. */
  get chain(): number {
    return Math.round(this.points) * this.multiplier;
  }

  /** Call it after every tick. */
  update(car: Scored, events: readonly RaceEvent[]): void {
    const { speed, standing, wheels } = car;
    const slip = slipAngle(car);
    const size = speed < LEAST_SPEED ? 0 : Math.abs(slip);
    const isOnRoad = wheels.filter(({ grounded, offRoad }) => grounded && !offRoad).length >= 2;
    const scores = size > ANGLE.least && isOnRoad && standing.progress > this.farthest && standing.status === "racing";
    this.farthest = Math.max(this.farthest, standing.progress);
    this.angle = scores ? size : 0;
    this.idle = scores ? 0 : this.idle + TICK;
    if (scores) this.score(Math.sign(slip), Math.min(size, ANGLE.best) * speed);
    // A wobble round the least angle is one slide.
    else if (this.idle > HOLD) this.slide.side = 0;

    const own = events.filter((event) => event.car === car.index);
    if (own.some(({ type }) => type === "reset")) this.endChain("Reset");
    else if (own.some((event) => event.type === "contact" && event.strength > KNOCK)) this.endChain("Crashed");
    else if (Math.abs(slip) > ANGLE.spin && speed > 1) this.endChain("Spun");
    else if (this.idle > GRACE || standing.status !== "racing") this.endChain("Banked");
  }

  private score(side: number, worth: number): void {
    if (side !== this.slide.side) this.slide = { side, ticks: 0 };
    if (++this.slide.ticks === Math.round(HOLD / TICK)) this.slides++;
    this.points += RATE * worth * TICK;
  }

  private endChain(end: ChainEnd): void {
    const points = this.chain;
    if (points >= WORTH_TELLING) this.last = { end, points };
    if (end === "Banked") this.banked += points;
    if (end === "Banked") this.bestChain = Math.max(this.bestChain, points);
    this.points = this.slides = this.slide.side = 0;
  }
}
