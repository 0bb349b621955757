import { distance, Vector } from "../../math/vector.ts";
import { PEDAL_STEPS, STEER_STEPS } from "../../stepper/controls.ts";
import { USUAL_TURNING_RADIUS } from "../../track/limits.ts";
import type { Frame } from "../frame.ts";
import { Heat } from "../heat.ts";
import { OwnHeat } from "../own-heat.ts";
import { raceResultOf } from "../result.ts";
import { RULES_VERSION } from "../rules.ts";
import type { Race } from "../types.ts";
import { writeEvents } from "./events.ts";
import { pack } from "./packing.ts";
import { POSE_TICKS } from "./pose.ts";
import {
  CHUNK_TICKS,
  CONTROL_CHANNELS,
  chunkShapes,
  EVENT_CHANNELS,
  type Recording,
  type RecordingHeader,
} from "./recording.ts";
import { SAMPLE_CHANNELS, writeSample } from "./sample.ts";

/** Records a race from the grid to its end. Make it before the first command, and call `capture` after each step. */
export class Recorder {
  readonly heat: Heat;
  private readonly mostBytes: number;
  private readonly drivers: string[];
  private readonly controls: Int32Array;
  private readonly samples: Int32Array;
  private readonly events: number[] = [];
  private readonly lastPositions: Vector[];
  private readonly resets: Int32Array;
  private readonly chunks: Uint8Array[] = [];
  private readonly summaries: RecordingHeader["chunks"][number][] = [];
  private bytes = 0;
  private ticks = 0;
  private ended: Recording | undefined = undefined;

  /** Past `mostBytes` it stops, and keeps what it has. */
  constructor(race: Pick<Race, "frame">, mostBytes = Infinity) {
    const { heat } = Object(race) as { heat?: unknown };
    if (!(heat instanceof Heat)) throw new TypeError("Only a race made by createRace or addRace can be recorded.");
    const { cars, tick } = race.frame;
    if (tick !== 0) throw new Error("A recording must start before the race's first step.");
    this.heat = heat;
    this.mostBytes = mostBytes;
    this.drivers = cars.map((car) => car.driver);
    this.controls = new Int32Array(CHUNK_TICKS * cars.length * CONTROL_CHANNELS);
    this.samples = new Int32Array((CHUNK_TICKS / POSE_TICKS + 1) * cars.length * SAMPLE_CHANNELS);
    this.lastPositions = cars.map((car) => new Vector().copy(car.position));
    this.resets = new Int32Array(cars.length);
    this.sample(race.frame, 0);
  }

  /** Whether it stopped for want of room. */
  get full(): boolean {
    return this.ended?.header.complete === false;
  }

  capture(): void {
    if (this.ended) return;
    const { frame } = this.heat;
    if (frame.tick !== this.ticks + 1) throw new Error("A recorder must capture every step of its race, once.");
    const row = this.ticks++ % CHUNK_TICKS;
    for (let i = 0; i < frame.cars.length; i++) {
      const { controls, manualGear, position, previousPosition } = frame.cars[i];
      const at = (row * frame.cars.length + i) * CONTROL_CHANNELS;
      this.controls[at] = Math.round(controls.steer * STEER_STEPS);
      this.controls[at + 1] = Math.round(controls.accel * PEDAL_STEPS);
      this.controls[at + 2] = Math.round(controls.brake * PEDAL_STEPS);
      this.controls[at + 3] = Math.round(controls.handbrake * PEDAL_STEPS);
      this.controls[at + 4] = manualGear;
      if (distance(this.lastPositions[i], previousPosition) > 0) this.resets[i]++;
      this.lastPositions[i].copy(position);
    }
    writeEvents(this.events, frame);
    if (this.ticks % POSE_TICKS === 0) this.sample(frame, (row + 1) / POSE_TICKS);
    if (this.ticks % CHUNK_TICKS === 0) this.closeChunk();
    if (this.heat.phase === "finished" || this.bytes > this.mostBytes) this.ended = this.recording();
  }

  /** The race so far, which must have run a tick. Recording goes on. */
  recording(): Recording {
    if (this.ended) return this.ended;
    const { heat, ticks } = this;
    const { plan, frame } = heat;
    const open = ticks % CHUNK_TICKS;
    const result = raceResultOf(heat);
    const { turningRadius } = plan.track;
    const choices = plan.grid.map(({ car }) => car.choice);
    const carFiles = [...new Set(choices)].filter((choice) => typeof choice === "object");
    const header: RecordingHeader = {
      rules: RULES_VERSION,
      ...(!(heat instanceof OwnHeat) && { hosted: true }),
      track: plan.track.file,
      seed: plan.seed,
      laps: frame.laps,
      retireStalled: plan.retireStalled,
      ...(!plan.marshals && { marshals: false }),
      ...(plan.isRolling && { starts: plan.grid.map(({ slot }) => slot) }),
      ...(result.startInterval && { startInterval: result.startInterval }),
      ...(turningRadius !== USUAL_TURNING_RADIUS && { turningRadius }),
      timeLimit: result.timeLimit,
      cars: frame.cars.map(({ index, name, preset, standing }) => {
        const choice = choices[index];
        const car = { preset, ...(typeof choice === "object" && { file: carFiles.indexOf(choice) }) };
        return {
          name,
          driver: this.drivers[index],
          ...car,
          ...(standing.startTime > 0 && { startTime: standing.startTime }),
          laps: [...standing.laps],
          sectors: [...standing.sectors],
        };
      }),
      ...(carFiles.length > 0 && { carFiles }),
      ticks,
      steerSteps: STEER_STEPS,
      pedalSteps: PEDAL_STEPS,
      controlChannels: CONTROL_CHANNELS,
      commands: [...heat.log],
      chunks: open ? [...this.summaries, this.summary()] : [...this.summaries],
      complete: heat.phase === "finished",
      result,
    };
    return { header, chunks: open ? [...this.chunks, this.pack(open)] : [...this.chunks] };
  }

  private sample({ cars }: Frame, row: number): void {
    for (let i = 0; i < cars.length; i++) {
      const at = (row * cars.length + i) * SAMPLE_CHANNELS;
      writeSample(this.samples, at, cars[i], this.resets[i], this.heat.plan.track.line);
    }
  }

  private closeChunk(): void {
    const chunk = this.pack(CHUNK_TICKS);
    this.chunks.push(chunk);
    this.summaries.push(this.summary());
    this.bytes += chunk.length;
    this.events.length = 0;
    this.sample(this.heat.frame, 0);
  }

  private summary(): RecordingHeader["chunks"][number] {
    return { events: this.events.length / EVENT_CHANNELS, hash: this.heat.hash.toString() };
  }

  private pack(ticks: number): Uint8Array {
    const values = [this.controls, this.samples, Int32Array.from(this.events)];
    const shapes = chunkShapes(ticks, this.drivers.length, this.events.length / EVENT_CHANNELS);
    return pack(shapes.map((shape, table) => ({ ...shape, values: values[table] })));
  }
}
