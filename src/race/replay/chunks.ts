import { InputError } from "../../math/errors.ts";
import { unpack } from "./packing.ts";
import { POSE_TICKS } from "./pose.ts";
import { CHUNK_TICKS, chunkShapes, FIRST_CONTROL_CHANNELS, type Recording } from "./recording.ts";
import { SAMPLE_CHANNELS } from "./sample.ts";

export interface Chunk {
  readonly controls: Int32Array;
  readonly samples: Int32Array;
  readonly events: Int32Array;
}

/** A curve through four poses can span two chunks, and scrubbing often comes back to a third. */
const KEPT = 3;
const CHUNK_SAMPLES = CHUNK_TICKS / POSE_TICKS;

/** A sample on the border of two chunks is in both; the earlier is sure to exist. */
function chunkOf(sample: number): number {
  return Math.max(0, Math.ceil(sample / CHUNK_SAMPLES) - 1);
}

/** Unpacks a recording's chunks as they are needed, so that a long race is never all in memory. */
export class ChunkReader {
  private readonly recording: Recording;
  private readonly kept = new Map<number, Chunk>();

  constructor(recording: Recording) {
    this.recording = recording;
  }

  chunk(index: number): Chunk {
    let chunk = this.kept.get(index);
    if (chunk) return chunk;
    chunk = this.unpack(index);
    if (this.kept.size === KEPT) {
      const [farthest] = [...this.kept.keys()].sort((a, b) => Math.abs(b - index) - Math.abs(a - index));
      this.kept.delete(farthest);
    }
    this.kept.set(index, chunk);
    return chunk;
  }

  /** Writes what a car was asked on the tick that led to frame `tick`, from 1, and returns the gear held. */
  readControls(
    tick: number,
    car: number,
    out: { steer: number; accel: number; brake: number; handbrake: number },
  ): number {
    const { cars, steerSteps, pedalSteps, controlChannels } = this.recording.header;
    const { controls } = this.chunk(Math.floor((tick - 1) / CHUNK_TICKS));
    const at = (((tick - 1) % CHUNK_TICKS) * cars.length + car) * controlChannels;
    out.steer = controls[at] / steerSteps;
    out.accel = controls[at + 1] / pedalSteps;
    out.brake = controls[at + 2] / pedalSteps;
    out.handbrake = controls[at + 3] / pedalSteps;
    return controlChannels > FIRST_CONTROL_CHANNELS ? controls[at + 4] : 0;
  }

  /** The table that holds a sample. Samples are counted from the race's first frame. */
  samplesOf(sample: number): Int32Array {
    return this.chunk(chunkOf(sample)).samples;
  }

  /** Where a car's part of a sample starts in its table. */
  offsetOf(sample: number, car: number): number {
    return ((sample - chunkOf(sample) * CHUNK_SAMPLES) * this.recording.header.cars.length + car) * SAMPLE_CHANNELS;
  }

  private unpack(index: number): Chunk {
    const { header, chunks } = this.recording;
    const ticks = Math.min(CHUNK_TICKS, header.ticks - index * CHUNK_TICKS);
    try {
      const shapes = chunkShapes(ticks, header.cars.length, header.chunks[index].events, header.controlChannels);
      const [controls, samples, events] = unpack(chunks[index], shapes);
      return { controls, samples, events };
    } catch (cause) {
      throw new InputError(`The recording is damaged: part ${index + 1} of ${chunks.length} cannot be read.`, {
        cause,
      });
    }
  }
}
