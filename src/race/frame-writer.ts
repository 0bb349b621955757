import type { Insight } from "../drivers/driver.ts";
import type { SpeedType } from "../math/units.ts";
import { Vector } from "../math/vector.ts";
import type { Entry } from "./entry.ts";
import type { Frame, Standing } from "./frame.ts";
import { blankCar, type CarData, copyMotion, type Writable } from "./frame-data.ts";

/** What a frame is written from. */
interface Running extends Omit<Frame, "cars"> {
  readonly cars: readonly Entry[];
}

/** Keeps a plain copy of a race up to date, so that nothing in a frame leads to the physics or to a driver. */
export class FrameWriter {
  readonly frame: Writable<Frame> & { readonly cars: readonly CarData[] };
  private readonly race: Running;
  private readonly insights: readonly Insight[];
  private readonly jumps: number[];

  constructor(race: Running) {
    const { tick, time, phase, laps, order, events, obstacles } = race;
    const cars = race.cars.map(({ index, name, chosen }) => blankCar(index, name, chosen));
    this.race = race;
    this.frame = { tick, time, phase, laps, cars, order, events, obstacles };
    this.insights = race.cars.map(({ car }) => insightView(() => car.driver?.insight));
    this.jumps = cars.map(() => 0);
  }

  write(): void {
    const { frame, race } = this;
    const isNextTick = frame.tick !== race.tick;
    frame.tick = race.tick;
    frame.time = race.time;
    frame.phase = race.phase;
    frame.obstacles = race.obstacles;
    for (let i = 0; i < frame.cars.length; i++) {
      const car = frame.cars[i];
      const entry = race.cars[i];
      if (isNextTick) keepPose(car);
      copyCar(entry, car);
      if (entry.jumps !== this.jumps[i] || !car.onTrack) keepPose(car);
      this.jumps[i] = entry.jumps;
      car.insight = !entry.seat.takenOver && entry.car.driver?.insight ? this.insights[i] : undefined;
    }
  }
}

function keepPose(car: CarData): void {
  car.previousPosition.copy(car.position);
  car.previousRotation.copy(car.rotation);
}

function copyCar({ vehicle, car, seat, trackPosition, standing }: Entry, out: CarData): void {
  out.driver = seat.label;
  out.onTrack = car.isInWorld;
  copyMotion(vehicle, out);
  out.extraRays = car.sensor.senses.extraRays;
  out.place.distance = trackPosition.place.distance;
  out.place.offset = trackPosition.place.offset;
  copyStanding(standing, out.standing);
}

function copyStanding(standing: Standing, out: Writable<Standing>): void {
  out.position = standing.position;
  out.lap = standing.lap;
  out.progress = standing.progress;
  out.startTime = standing.startTime;
  out.lapTime = standing.lapTime;
  out.laps = standing.laps;
  out.sectors = standing.sectors;
  out.gap = standing.gap;
  out.wrongWay = standing.wrongWay;
  out.status = standing.status;
}

/**
 * A driver's insight, read on demand, since few frames are asked for it. A copy takes only what changes from tick to
 * tick: the methods can't be cloned, and the route and the line are large.
 */
function insightView(source: () => Insight | undefined): Insight {
  const aim = new Vector();
  const view = {
    get aim() {
      return aim.copy(source()?.aim ?? aim);
    },
    get desiredSpeed() {
      return source()?.desiredSpeed ?? 0;
    },
    get waypoint() {
      return source()?.waypoint;
    },
    describe: (speedType: SpeedType) => source()?.describe(speedType) ?? "",
  };
  const path = () => source()?.path?.() ?? [];
  return Object.defineProperties(view, {
    describe: { enumerable: false },
    defaults: { get: () => source()?.defaults },
    waypoints: { get: () => source()?.waypoints },
    line: { get: () => source()?.line },
    path: { get: () => source()?.path && path },
  });
}
