import { clamp } from "../../../math/scalar.ts";
import { sampleAt } from "../../../track/road-axis.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import type { Plan } from "../plan/plan.ts";

/** Stations in a corridor. The first two stand either side of the car. */
export const STATIONS = 24;
/** Seconds before a tight corner from which no car joins two that are side by side. */
export const CORNER_WARNING = 3.5;
/** A corner is too tight for three cars above this curvature in 1/m, unless it has this many metres of room. */
const TIGHT = { curvature: 1 / 90, room: 13 } as const;
/** Metres past its margin from which a car has left the road, and the slope at which it then comes back. */
const ASTRAY = { beyond: 0.7, slope: 0.2 } as const;
/** It reaches this many metres, seconds of its speed, and a stop at this share of the braking in this row of the envelope. */
const REACH = { distance: 20, time: 1.2, braking: 0.7, row: 4 } as const;
/** Metres between stations at the least. */
const LEAST_SPACING = 2;
/** m/s below which stations are timed as if the car were already rolling. */
const ROLLING = 4;
/** The most of the plan's speed that a car is expected to keep up, as in a tow. */
const BEST_PACE = 1.05;

/** A value for each station. */
export function column(): Float64Array {
  return new Float64Array(STATIONS);
}

/** The road ahead at evenly spaced stations, out past where the car could stop, and the room that is left at each. */
export class Corridor {
  /** Metres along the racing line to the car, and between stations. Station k lies k - ½ spacings ahead. */
  start = 0;
  spacing = LEAST_SPACING;
  readonly sample = new Int32Array(STATIONS);
  /** Seconds until the car would get there with nothing in its way, and its m/s there. */
  readonly time = column();
  readonly speed = column();
  /** The seconds that the plan takes from the car to there, and the plan's m/s there. */
  readonly planTime = column();
  readonly planSpeed = column();
  /** The offsets between which the road and what stands on it let the car's middle pass, and the road's middle. */
  readonly roadLow = column();
  readonly roadHigh = column();
  readonly middle = column();
  /** The same offsets, less what opponents take. */
  readonly low = column();
  readonly high = column();
  /** m/s that the car must be down to there. */
  readonly cap = column();
  /** Whether nothing has narrowed or capped it. */
  isClear = true;
  /** Whether something stands along it, so that its sides have no margin to give. */
  hasHazards = false;
  /** Seconds to the first corner in which three cars would not fit, and to where two sides' claims overlap. */
  cornerIn = Infinity;
  pinchedIn = Infinity;
  /** Metres by which the car is clear off the road: negative to the left, and 0 while it is on. */
  astray = 0;
  /** The plan's clock at the car, and the share of the plan's speed that the car has now. */
  clock = 0;
  paceNow = 0;

  layOut({ line, profile, car }: Plan, me: CarPlace, carSpeed: number, pace: number): void {
    const { time, speed, planTime, planSpeed } = this;
    const { envelope } = car;
    const now = Math.max(ROLLING, carSpeed);
    const reach = REACH.distance + REACH.time * now + (now * now) / (2 * REACH.braking * envelope[REACH.row].brake);
    const spacing = Math.max(LEAST_SPACING, reach / STATIONS);
    const expectedPace = Math.max(pace, Math.min(BEST_PACE, now / profile.speed[me.index]));
    const beyond = me.offset - clamp(me.offset, line.low[me.index], line.high[me.index]);
    this.start = me.distance;
    this.spacing = spacing;
    this.clock = profile.timeAt(me.index, me.fraction);
    this.paceNow = carSpeed / profile.speed[me.index];
    this.astray = Math.abs(beyond) > ASTRAY.beyond ? beyond : 0;
    this.cornerIn = this.pinchedIn = Infinity;
    this.isClear = true;
    this.hasHazards = false;
    const stride = spacing / line.spacing;
    for (let k = 1, from = me.index + me.fraction; k < STATIONS; k++, from += stride) {
      const middle = from + stride / 2;
      const whole = middle | 0;
      const sample = sampleAt(line, whole);
      this.sample[k] = sample;
      planSpeed[k] = profile.speed[sample];
      planTime[k] = profile.timeAt(whole, middle - whole) - this.clock;
      const before = k === 1 ? now : speed[k - 1];
      const step = k === 1 ? spacing / 2 : spacing;
      const { accel } = envelope[Math.min(envelope.length - 1, nearest(before / envelope[1].speed))];
      speed[k] = Math.min(expectedPace * planSpeed[k], Math.sqrt(before * before + 2 * accel * step));
      time[k] = time[k - 1] + (2 * step) / (before + speed[k]);
      let low = -Infinity;
      let high = Infinity;
      for (let i = nearest(from), last = nearest(from + stride); i <= last; i++) {
        const at = sampleAt(line, i);
        if (line.low[at] > low) low = line.low[at];
        if (line.high[at] < high) high = line.high[at];
      }
      const leeway = Math.max(0, Math.abs(this.astray) - ASTRAY.slope * (k - 1) * spacing);
      this.roadLow[k] = low;
      this.roadHigh[k] = high;
      this.low[k] = this.astray < 0 ? low - leeway : low;
      this.high[k] = this.astray > 0 ? high + leeway : high;
      this.middle[k] = (line.low[sample] + line.high[sample]) / 2;
      this.cap[k] = Infinity;
      if (Math.abs(line.curvature[sample]) > TIGHT.curvature && high - low < TIGHT.room)
        this.cornerIn = Math.min(this.cornerIn, time[k]);
    }
  }

  /** The last station within some metres of the car, though never the one behind it. */
  stationWithin(ahead: number): number {
    return clamp(nearest(ahead / this.spacing), 1, STATIONS - 1);
  }

  /** Has the car slow to `speed` by a station. */
  capSpeed(station: number, speed: number): void {
    this.cap[station] = Math.min(this.cap[station], speed);
    this.isClear = false;
  }
}

/** Rounds a positive number, more quickly than `Math.round`. */
function nearest(value: number): number {
  return (value + 1 / 2) | 0;
}
