import { hypot } from "../../math/scalar.ts";
import { Vector } from "../../math/vector.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import type { Track } from "../../track/types.ts";
import { type CarFrame, type Frame, type RaceEvent, SECTORS, type Standing, TICK } from "../frame.ts";
import { SAME_CONTACT } from "../tally.ts";
import { POSE_TICKS } from "./pose.ts";

const SAMPLE_SECONDS = POSE_TICKS * TICK;

/** Contacts with one kind of thing. A recording does not say which car or box was touched. */
class Touches {
  /** Runs of touches with a pause between them: each is at least one contact. */
  runs = 0;
  /** The most contacts that any one thing could have made in those runs. */
  most = 0;
  private last = -Infinity;
  private counted = -Infinity;

  add(tick: number): void {
    if (tick - this.last > SAME_CONTACT) this.runs++;
    if (tick - this.counted > SAME_CONTACT) {
      this.most++;
      this.counted = tick;
    }
    this.last = tick;
  }
}

/** What a recording's samples and events show of one car's race, whatever its header says. Seconds, metres and m/s. */
export class Evidence {
  status: Standing["status"] = "racing";
  /** The tick on which it finished or retired. */
  endedAt = Infinity;
  readonly laps: number[] = [];
  readonly sectors: number[] = [];
  resets = 0;
  lastResetAt = -Infinity;
  readonly touches = { wall: new Touches(), obstacle: new Touches(), car: new Touches() };
  /** The greatest change of speed in a contact. */
  hardestHit = 0;
  topSpeed = 0;
  placesGained = 0;
  inTow = 0;
  /** Time with every wheel on the verge, and with any wheel not on the road. */
  readonly offRoad = { wholly: 0, partly: 0 };
  /** At the last sample. */
  position: number;
  progress = 0;
  /** The most that its samples' clock was out from its lap times. */
  clockError = 0;
  /** The farthest that its pose was from a sector's end, at the sample after that was timed. */
  placeError = 0;
  private readonly track: Track;
  private lapBegan = 0;
  private sectorsPlaced = 0;

  constructor(index: number, track: Track) {
    this.position = index + 1;
    this.track = track;
  }

  addEvent(event: RaceEvent, tick: number): void {
    if (this.status !== "racing") return;
    if (event.type === "contact") {
      this.touches[event.against].add(tick);
      this.hardestHit = Math.max(this.hardestHit, event.strength);
    } else if (event.type === "lap") {
      this.laps.push(event.time);
      this.lapBegan += event.time;
    } else if (event.type === "sector") {
      this.sectors.push(event.time);
    } else if (event.type === "reset") {
      this.resets++;
      this.lastResetAt = tick;
    } else {
      this.status = event.type === "finish" ? "finished" : "retired";
      this.endedAt = tick;
    }
  }

  addSample(car: CarFrame, { time }: Frame): void {
    const { standing, wheels } = car;
    const gained = Math.max(0, this.position - standing.position);
    this.position = standing.position;
    this.progress = standing.progress;
    // A rolling start may lie beyond some of a stage's sectors.
    if (time <= 0) this.sectorsPlaced = Math.max(0, Math.floor((SECTORS * standing.progress) / this.track.length));
    this.placeSectors(car);
    if (standing.status !== "racing" || time <= standing.startTime) return;
    this.placesGained += gained;
    this.clockError = Math.max(this.clockError, Math.abs(standing.startTime + this.lapBegan + standing.lapTime - time));
    this.topSpeed = Math.max(this.topSpeed, car.speed);
    if (car.inTow) this.inTow += SAMPLE_SECONDS;
    if (wheels.every(({ grounded, offRoad }) => grounded && offRoad)) this.offRoad.wholly += SAMPLE_SECONDS;
    if (wheels.some(({ grounded, offRoad }) => !grounded || offRoad)) this.offRoad.partly += SAMPLE_SECONDS;
  }

  private placeSectors({ position, place }: CarFrame): void {
    if (this.sectorsPlaced >= this.sectors.length) return;
    this.sectorsPlaced = this.sectors.length;
    const { line, length } = this.track;
    const end = surfacePoint(line, line.start + (this.sectors.length * length) / SECTORS, place.offset, new Vector());
    this.placeError = Math.max(this.placeError, hypot(position.x - end.x, position.z - end.z));
  }
}
