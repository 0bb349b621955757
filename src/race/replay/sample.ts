import type { ChosenCar } from "../../car/choice.ts";
import type { PresetName } from "../../car/types.ts";
import { lerp, wrap } from "../../math/scalar.ts";
import { gapAlong, onRoad } from "../../track/road-axis.ts";
import { SURFACE_NAMES } from "../../track/surfaces.ts";
import type { CentreLine } from "../../track/types.ts";
import type { CarFrame, Standing } from "../frame.ts";
import { blankCar, type CarData } from "../frame-data.ts";
import { POSE_CHANNELS, writePose } from "./pose.ts";

// Where each value lies in one car's sample, after its pose. The order and the steps are part of the file format.
const PROGRESS = POSE_CHANNELS;
const OFFSET = 8;
const LAP_TIME = 9;
const GAP = 10;
const DISTANCE_LESS_PROGRESS = 11;
const POSITION = 12;
const LAP = 13;
const LAPS_DONE = 14;
const SECTORS_DONE = 15;
const STATUS = 16;
const FLAGS = 17;
export const RESETS = 18;
const GEAR = 19;
const REVS = 20;
const SIDEWAYS_ACCELERATION = 21;
const FORWARD_ACCELERATION = 22;
/** Then four wheels, each with its hub's height, its steering angle, its skid and its flags. */
const WHEELS = 23;
const WHEEL_CHANNELS = 4;

export const SAMPLE_CHANNELS = WHEELS + 4 * WHEEL_CHANNELS;
export const SAMPLE_SMOOTH = Array.from({ length: SAMPLE_CHANNELS }, (_, channel) => channel <= LAP_TIME);

// Steps to the unit.
const PLACE_STEPS = 8;
const LAP_TIME_STEPS = 1200;
const GAP_STEPS = 100;
const REVS_STEPS = 200;
const ACCELERATION_STEPS = 2;
const WHEEL_STEPS = 256;
const SKID_STEPS = 8;

const STATUSES: readonly Standing["status"][] = ["racing", "finished", "retired"];
const [IN_TOW, WRONG_WAY, HUMAN, OFF_TRACK] = [1, 2, 4, 8];
const [GROUNDED, OFF_ROAD] = [1, 2];
/** Above a wheel's flags lie its surface, from 1 since version 1 has none, and the m/s by which its tread outruns the car. */
const SURFACE = { shift: 2, mask: 15 } as const;
const OUTRUN = { shift: 6, step: 2 } as const;

/** m/s along the nose, in plan. */
function forwardSpeedOf({ rotation: { x, y, z, w }, velocity }: CarFrame): number {
  return velocity.x * 2 * (x * z + w * y) + velocity.z * (1 - 2 * (x * x + y * y));
}

/** Stores all that is needed to draw and hear a car, and to fill in the instruments. */
export function writeSample(out: Int32Array, at: number, car: CarFrame, resets: number, road: CentreLine): void {
  const { standing, place } = car;
  writePose(out, at, car.position, car.rotation);
  out[at + PROGRESS] = Math.round(standing.progress * PLACE_STEPS);
  out[at + OFFSET] = Math.round(place.offset * PLACE_STEPS);
  out[at + LAP_TIME] = Math.round(standing.lapTime * LAP_TIME_STEPS);
  out[at + GAP] = Math.round(standing.gap * GAP_STEPS);
  out[at + DISTANCE_LESS_PROGRESS] = Math.round(gapAlong(road, road.start + standing.progress, place.distance));
  out[at + POSITION] = standing.position;
  out[at + LAP] = standing.lap;
  out[at + LAPS_DONE] = standing.laps.length;
  out[at + SECTORS_DONE] = standing.sectors.length;
  out[at + STATUS] = STATUSES.indexOf(standing.status);
  out[at + FLAGS] =
    (car.inTow ? IN_TOW : 0) |
    (standing.wrongWay ? WRONG_WAY : 0) |
    (car.driver === "human" ? HUMAN : 0) |
    (car.onTrack ? 0 : OFF_TRACK);
  out[at + RESETS] = resets;
  out[at + GEAR] = car.gear;
  out[at + REVS] = Math.round(car.revs * REVS_STEPS);
  out[at + SIDEWAYS_ACCELERATION] = Math.round(car.acceleration.x * ACCELERATION_STEPS);
  out[at + FORWARD_ACCELERATION] = Math.round(car.acceleration.z * ACCELERATION_STEPS);
  for (let i = 0; i < 4; i++) {
    const wheel = car.wheels[i];
    const start = at + WHEELS + i * WHEEL_CHANNELS;
    out[start] = Math.round(wheel.hub.y * WHEEL_STEPS);
    out[start + 1] = Math.round(wheel.steerAngle * WHEEL_STEPS);
    out[start + 2] = Math.round(wheel.skid * SKID_STEPS);
    // A gripping wheel is stored as rolling, which packs far smaller.
    const isFree = wheel.skid > 0 || !wheel.grounded;
    const outrun = isFree ? wheel.angularVelocity * car.model.wheelRadius - forwardSpeedOf(car) : 0;
    out[start + 3] =
      (wheel.grounded ? GROUNDED : 0) |
      (wheel.offRoad ? OFF_ROAD : 0) |
      ((SURFACE_NAMES.indexOf(wheel.surface) + 1) << SURFACE.shift) |
      (Math.round(outrun / OUTRUN.step) << OUTRUN.shift);
  }
}

/** What a recording says of a car, apart from its samples. */
export interface RecordedCar {
  readonly name: string;
  /** Whoever it was entered with, before any take-over. */
  readonly driver: string;
  readonly preset: PresetName;
  /** Its place among the header's `carFiles`, if it came from a file. */
  readonly file?: number;
  /** Seconds after the first green light that it started, if cars started one by one. */
  readonly startTime?: number;
  readonly laps: readonly number[];
  readonly sectors: readonly number[];
}

/** Shows one car of a recording from its samples. Playback sets its pose, velocity and controls. */
export class SampleReader {
  readonly car: CarData;
  private readonly recorded: RecordedCar;
  private readonly road: CentreLine;

  constructor(index: number, recorded: RecordedCar, chosen: ChosenCar, road: CentreLine) {
    this.car = blankCar(index, recorded.name, chosen);
    this.car.standing.startTime = recorded.startTime ?? 0;
    this.recorded = recorded;
    this.road = road;
    const { track, wheelbase } = chosen.model;
    for (const [i, { hub }] of this.car.wheels.entries())
      hub.set((i % 2 ? track : -track) / 2, 0, (i < 2 ? wheelbase : -wheelbase) / 2);
  }

  /** Blends the sample in `from` with the next, in `to`. Whatever is counted stays as it is in the first. */
  read(from: Int32Array, at: number, to: Int32Array, next: number, fraction: number): void {
    const { car, recorded } = this;
    const { standing } = car;
    const blend = (channel: number): number => lerp(from[at + channel], to[next + channel], fraction);
    const flags = from[at + FLAGS];
    const sameLap = to[next + LAP_TIME] >= from[at + LAP_TIME];
    standing.progress = blend(PROGRESS) / PLACE_STEPS;
    standing.lapTime = (sameLap ? blend(LAP_TIME) : from[at + LAP_TIME]) / LAP_TIME_STEPS;
    standing.gap = from[at + GAP] / GAP_STEPS;
    standing.position = from[at + POSITION];
    standing.lap = from[at + LAP];
    standing.laps = firstOf(recorded.laps, from[at + LAPS_DONE], standing.laps);
    standing.sectors = firstOf(recorded.sectors, from[at + SECTORS_DONE], standing.sectors);
    standing.status = STATUSES[from[at + STATUS]] ?? "racing";
    standing.wrongWay = (flags & WRONG_WAY) !== 0;
    car.place.distance = onRoad(this.road, this.road.start + standing.progress + from[at + DISTANCE_LESS_PROGRESS]);
    car.place.offset = blend(OFFSET) / PLACE_STEPS;
    car.driver = flags & HUMAN ? "human" : recorded.driver;
    // Under rules 1 only a retired car left the track, and no flag said so.
    car.onTrack = !(flags & OFF_TRACK) && standing.status !== "retired";
    car.inTow = (flags & IN_TOW) !== 0;
    car.gear = from[at + GEAR];
    car.revs = blend(REVS) / REVS_STEPS;
    car.acceleration.x = blend(SIDEWAYS_ACCELERATION) / ACCELERATION_STEPS;
    car.acceleration.z = blend(FORWARD_ACCELERATION) / ACCELERATION_STEPS;
    for (let i = 0; i < 4; i++) {
      const wheel = car.wheels[i];
      const start = WHEELS + i * WHEEL_CHANNELS;
      wheel.hub.y = blend(start) / WHEEL_STEPS;
      wheel.steerAngle = blend(start + 1) / WHEEL_STEPS;
      wheel.skid = blend(start + 2) / SKID_STEPS;
      const bits = from[at + start + 3];
      wheel.grounded = (bits & GROUNDED) !== 0;
      wheel.offRoad = (bits & OFF_ROAD) !== 0;
      wheel.surface =
        SURFACE_NAMES[((bits >> SURFACE.shift) & SURFACE.mask) - 1] ?? (wheel.offRoad ? "grass" : "asphalt");
      const tread = forwardSpeedOf(car) + (bits >> OUTRUN.shift) * OUTRUN.step;
      wheel.angularVelocity = Math.abs(tread) <= OUTRUN.step / 2 && wheel.skid > 0 ? 0 : tread / car.model.wheelRadius;
    }
  }

  /** Turns the wheels as they would in some seconds. They turn too fast to be sampled. */
  roll(seconds: number): void {
    for (const wheel of this.car.wheels) wheel.spin = wrap(wheel.spin + wheel.angularVelocity * seconds, 2 * Math.PI);
  }
}

function firstOf(all: readonly number[], count: number, before: readonly number[]): readonly number[] {
  return before.length === count ? before : all.slice(0, count);
}
