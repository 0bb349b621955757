import { chooseCar } from "../../car/choice.ts";
import { clamp } from "../../math/scalar.ts";
import { length, type Rotation, type Vector } from "../../math/vector.ts";
import type { Obstacle, Track } from "../../track/types.ts";
import { type Frame, type RaceEvent, TICK } from "../frame.ts";
import { ChunkReader } from "./chunks.ts";
import { readEvent } from "./events.ts";
import { POSE_TICKS, PoseCurve } from "./pose.ts";
import { CHUNK_TICKS, carsOf, EVENT_CHANNELS, greenTickOf, type Recording, type RecordingHeader } from "./recording.ts";
import { RESETS, SampleReader } from "./sample.ts";

/** A longer move forward is a jump, whose events are passed over. */
const MOST_PLAYED_TICKS = 30;

/** Shows a recording from its poses, with no physics, so that it plays whatever has changed since it was made. */
export class Playback {
  readonly track: Track;
  /** The last tick that can be shown. */
  readonly ticks: number;
  readonly greenTick: number;
  /** The tick of the last sample. The few after it are shown by going straight on. */
  private readonly lastSampled: number;
  private readonly header: RecordingHeader;
  private readonly reader: ChunkReader;
  private readonly curve = new PoseCurve();
  private readonly drops: { tick: number; obstacle: Obstacle }[];
  private readonly samples: readonly SampleReader[];
  private readonly shown;

  /** `track` is the one built from the recording's own. */
  constructor(recording: Recording, track: Track) {
    const { header } = recording;
    this.track = track;
    this.header = header;
    this.ticks = header.ticks;
    this.greenTick = greenTickOf(header);
    this.lastSampled = header.ticks - (header.ticks % POSE_TICKS);
    this.reader = new ChunkReader(recording);
    this.drops = header.commands.flatMap(({ tick, command }) =>
      command.type === "dropObstacle" ? [{ tick, obstacle: command.obstacle }] : [],
    );
    const chosen = carsOf(header).map(chooseCar);
    this.samples = header.cars.map((car, index) => new SampleReader(index, car, chosen[index], track.line));
    this.shown = {
      tick: 0,
      time: 0,
      phase: "countdown" as Frame["phase"],
      laps: header.laps,
      cars: this.samples.map(({ car }) => car),
      order: header.cars.map((_, index) => index),
      events: [] as RaceEvent[],
      obstacles: track.obstacles,
    };
    this.seek(0);
  }

  /** Updated in place. */
  get frame(): Frame {
    return this.shown;
  }

  /** Shows a tick. After a short move forward, the frame's events are all of those passed. */
  seek(wanted: number): void {
    const { shown } = this;
    const tick = clamp(Math.floor(wanted) || 0, 0, this.ticks);
    const played = tick > shown.tick && tick - shown.tick <= MOST_PLAYED_TICKS ? tick - shown.tick : 0;
    shown.tick = tick;
    shown.time = (tick - this.greenTick) * TICK;
    shown.phase = tick < this.greenTick ? "countdown" : "racing";
    if (this.header.complete && tick === this.ticks) shown.phase = "finished";
    for (const samples of this.samples) {
      this.showCar(samples, tick);
      samples.roll(played * TICK);
    }
    if (tick === this.ticks && tick > this.lastSampled) this.showResult();
    shown.order.sort((a, b) => shown.cars[a].standing.position - shown.cars[b].standing.position);
    this.listEvents(tick - played, tick);
    const dropped = this.drops.filter((drop) => drop.tick < tick).map((drop) => drop.obstacle);
    if (shown.obstacles.length !== this.track.obstacles.length + dropped.length) {
      shown.obstacles = [...this.track.obstacles, ...dropped];
    }
  }

  private showCar(samples: SampleReader, tick: number): void {
    const { car } = samples;
    const resetsBefore = this.readPose(car.index, Math.max(0, tick - 1), car.previousPosition, car.previousRotation);
    if (this.readPose(car.index, tick, car.position, car.rotation) !== resetsBefore) {
      car.previousPosition.copy(car.position);
      car.previousRotation.copy(car.rotation);
    }
    const fraction = (tick % POSE_TICKS) / POSE_TICKS;
    this.curve.readVelocity(fraction, car.velocity);
    car.speed = length(car.velocity);
    const from = Math.floor(tick / POSE_TICKS);
    const to = tick >= this.lastSampled ? from : from + 1;
    const at = this.reader.offsetOf(from, car.index);
    samples.read(
      this.reader.samplesOf(from),
      at,
      this.reader.samplesOf(to),
      this.reader.offsetOf(to, car.index),
      fraction,
    );
    car.manualGear = this.reader.readControls(Math.max(1, tick), car.index, car.controls);
  }

  /** A race mostly ends between two samples, where only its result knows how the cars stand. */
  private showResult(): void {
    const { cars, laps, result } = this.header;
    for (const { grid, position, time, error } of result.cars) {
      const car = this.shown.cars[grid - 1];
      const { standing } = car;
      standing.position = position;
      standing.laps = cars[grid - 1].laps;
      standing.sectors = cars[grid - 1].sectors;
      standing.lap = Math.min(laps, standing.laps.length + 1);
      if (error !== null) standing.status = "retired";
      car.onTrack &&= error === null;
      if (time === null) continue;
      standing.status = "finished";
      standing.lapTime = standing.laps.at(-1) ?? 0;
      standing.gap = time - (result.cars[0].time ?? time);
    }
  }

  /** Lays the curve round a tick and reads it. Returns how often the car had been moved by then. */
  private readPose(car: number, tick: number, position: Vector, rotation: Rotation): number {
    const sample = Math.floor(tick / POSE_TICKS);
    const resets = this.reader.samplesOf(sample)[this.reader.offsetOf(sample, car) + RESETS];
    this.setKnot(1, sample, car, resets);
    const hasBefore = this.setKnot(0, sample - 1, car, resets);
    if (!this.setKnot(2, sample + 1, car, resets)) {
      if (!hasBefore) this.setKnot(0, sample, car, resets);
      this.curve.extend(2);
      this.curve.extend(3);
    } else {
      if (!hasBefore) this.curve.extend(0);
      if (!this.setKnot(3, sample + 2, car, resets)) this.curve.extend(3);
    }
    this.curve.read((tick % POSE_TICKS) / POSE_TICKS, position, rotation);
    return resets;
  }

  /** Returns false if there is no such sample, or it lies across a reset. */
  private setKnot(knot: number, sample: number, car: number, resets: number): boolean {
    if (sample < 0 || sample * POSE_TICKS > this.ticks) return false;
    const samples = this.reader.samplesOf(sample);
    const at = this.reader.offsetOf(sample, car);
    this.curve.set(knot, samples, at);
    return samples[at + RESETS] === resets;
  }

  private listEvents(after: number, until: number): void {
    this.shown.events.length = 0;
    for (let index = Math.floor(after / CHUNK_TICKS); after < until && index * CHUNK_TICKS < until; index++) {
      const { events } = this.reader.chunk(index);
      for (let at = 0; at < events.length && events[at] <= until; at += EVENT_CHANNELS) {
        const event = events[at] > after && readEvent(events, at, this.header, this.shown);
        if (event) this.shown.events.push(event);
      }
    }
  }
}
