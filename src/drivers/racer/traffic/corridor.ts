import type { Senses } from "../../driver.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import type { Plan } from "../plan/plan.ts";

/** Stations in a corridor. The first two stand either side of the car. */
export const STATIONS = 24;
/** Seconds for which a rival is expected to keep drifting sideways. */
export const DRIFT_TIME = 0.6;
/** Seconds before a tight corner from which no car joins two that are side by side. */
export const CORNER_WARNING = 3.5;
/** A corner is too tight for three cars above this curvature in 1/m, unless it has this many metres of room. */
const TIGHT = { curvature: 1 / 90, room: 13 } as const;
/** Metres past its margin from which a car has left the road, and the slope at which it then comes back. */
const ASTRAY = 0.7;
const REJOINING = 0.2;
/** Metres between stations at the least. */
const LEAST_SPACING = 2;
/** m/s below which stations are timed as if the car were already rolling. */
const ROLLING = 4;

function column(): Float64Array {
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
  /** The offsets between which the road lets the car's middle pass. */
  readonly roadLow = column();
  readonly roadHigh = column();
  /** The offset of the middle of the road. */
  readonly middle = column();
  /** How much of a rival's drift will have happened by then, 0 to 1. */
  readonly fading = column();
  /** The road's offsets, less what rivals and obstacles take. */
  readonly low = column();
  readonly high = column();
  /** m/s that the car must be down to there. */
  readonly cap = column();
  /** Whether anything has narrowed or capped it. */
  isClear = true;
  /** Whether something standing has narrowed it, so that its sides have no margin to give. */
  hasHazards = false;
  /** Seconds to the first corner in which three cars would not fit, and to where two sides' claims overlap. */
  cornerIn = Infinity;
  pinchedIn = Infinity;
  /** Metres by which the car is clear off the road: negative to the left, and 0 while it is on. */
  astray = 0;
  /** The plan's clock at the car. */
  clock = 0;
  /** The share of the plan's speed that this driver keeps to. */
  pace = 1;
  /** The share of it that the car has now. */
  form = 0;

  layOut({ line, profile, car }: Plan, me: CarPlace, senses: Senses): void {
    const { time, speed, planTime, planSpeed, roadLow, roadHigh } = this;
    const now = Math.max(ROLLING, senses.speed);
    const reach = 20 + 1.2 * now + (now * now) / (1.4 * car.envelope[4].brake);
    const spacing = Math.max(LEAST_SPACING, reach / STATIONS);
    this.start = me.distance;
    this.spacing = spacing;
    this.clock = profile.time[me.index] + (me.fraction * line.spacing) / profile.speed[me.index];
    this.form = senses.speed / profile.speed[me.index];
    const boost = Math.max(this.pace, Math.min(1.05, now / profile.speed[me.index]));
    this.cornerIn = this.pinchedIn = Infinity;
    const beyond = me.offset - Math.max(line.low[me.index], Math.min(line.high[me.index], me.offset));
    this.astray = Math.abs(beyond) > ASTRAY ? beyond : 0;
    const stride = spacing / line.spacing;
    for (let k = 1, from = me.index + me.fraction; k < STATIONS; k++, from += stride) {
      const middle = from + stride / 2;
      const whole = middle | 0;
      const sample = whole % line.count;
      const laps = (whole - sample) / line.count;
      this.sample[k] = sample;
      planSpeed[k] = profile.speed[sample];
      planTime[k] =
        profile.time[sample] + laps * profile.lapTime + ((middle - whole) * line.spacing) / planSpeed[k] - this.clock;
      const before = k === 1 ? now : speed[k - 1];
      const step = k === 1 ? spacing / 2 : spacing;
      const gain = car.envelope[Math.min(car.envelope.length - 1, (before / 5 + 0.5) | 0)].accel;
      speed[k] = Math.min(boost * planSpeed[k], Math.sqrt(before * before + 2 * gain * step));
      time[k] = (k === 1 ? 0 : time[k - 1]) + (2 * step) / (before + speed[k]);
      let low = -Infinity;
      let high = Infinity;
      for (let i = (from + 0.5) | 0, at = i % line.count; i <= from + stride + 0.5; i++) {
        if (line.low[at] > low) low = line.low[at];
        if (line.high[at] < high) high = line.high[at];
        if (++at === line.count) at = 0;
      }
      this.low[k] = roadLow[k] = low;
      this.high[k] = roadHigh[k] = high;
      const leeway = Math.abs(this.astray) - REJOINING * (k - 1) * spacing;
      if (leeway > 0 && this.astray < 0) this.low[k] -= leeway;
      else if (leeway > 0) this.high[k] += leeway;
      this.middle[k] = (line.low[sample] + line.high[sample]) / 2;
      this.fading[k] = time[k] / (time[k] + DRIFT_TIME);
      this.cap[k] = Infinity;
      if (Math.abs(line.curvature[sample]) > TIGHT.curvature && high - low < TIGHT.room)
        this.cornerIn = Math.min(this.cornerIn, time[k]);
    }
    this.isClear = true;
  }
}
