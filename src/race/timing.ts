import type { TrackPosition } from "../stepper/position.ts";
import { type RaceEvent, SECTORS, type Standing, TICK } from "./frame.ts";

/** m/s back along the road, kept up for this many seconds with the nose pointing back, is the wrong way. */
const WRONG_WAY_SPEED = 2;
const WRONG_WAY_TIME = 1;

/** The race's clock and notice board. */
export interface Timekeeper {
  readonly time: number;
  readonly laps: number;
  readonly events: RaceEvent[];
}

/** One car's laps and sectors. Each is counted when the car's progress first passes its end, and only then. */
export class Timing implements Standing {
  position: number;
  lap = 1;
  progress = 0;
  startTime = 0;
  lapTime = 0;
  readonly laps: number[] = [];
  readonly sectors: number[] = [];
  gap = 0;
  wrongWay = false;
  status: Standing["status"] = "racing";
  /** Seconds from its green light to the finish. */
  finishTime = Infinity;
  private readonly car: number;
  private readonly sectorLength: number;
  private lapBegan = 0;
  private sectorBegan = 0;
  private wrongWayFor = 0;

  constructor(car: number, trackLength: number) {
    this.car = car;
    this.position = car + 1;
    this.sectorLength = trackLength / SECTORS;
  }

  update(position: TrackPosition, race: Timekeeper): void {
    const time = race.time - this.startTime;
    const before = this.progress;
    this.progress = position.progress;
    const sectorEnd = (this.sectors.length + 1) * this.sectorLength;
    if (this.progress >= sectorEnd) {
      // The line is crossed between two ticks.
      const late = this.progress > before ? Math.min(1, (this.progress - sectorEnd) / (this.progress - before)) : 0;
      this.endSector(time - late * TICK, race);
    }
    if (this.status === "racing") this.lapTime = Math.max(0, time) - this.lapBegan;
    const headingBack = position.speedAlong < -WRONG_WAY_SPEED && Math.abs(position.headingError) > Math.PI / 2;
    this.wrongWayFor = headingBack ? this.wrongWayFor + TICK : 0;
    this.wrongWay = this.status === "racing" && this.wrongWayFor >= WRONG_WAY_TIME;
  }

  private endSector(time: number, { events, laps }: Timekeeper): void {
    const { car } = this;
    this.sectors.push(time - this.sectorBegan);
    events.push({ type: "sector", car, time: time - this.sectorBegan });
    this.sectorBegan = time;
    if (this.sectors.length % SECTORS !== 0) return;

    this.lapTime = time - this.lapBegan;
    this.laps.push(this.lapTime);
    events.push({ type: "lap", car, time: this.lapTime });
    this.lapBegan = time;
    if (this.laps.length < laps) {
      this.lap++;
      return;
    }
    this.status = "finished";
    this.finishTime = time;
    events.push({ type: "finish", car });
  }
}
