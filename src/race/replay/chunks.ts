import { InputError } from "../../math/errors.ts";
import { unpack } from "./packing.ts";
import { CHUNK_TICKS, CONTROL_CHANNELS, chunkShapes, type Recording } from "./recording.ts";

export interface Chunk {
  readonly controls: Int32Array;
  readonly samples: Int32Array;
  readonly events: Int32Array;
}

/** A curve through four poses can span two chunks, and scrubbing often comes back to a third. */
const KEPT = 3;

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

  /** Writes what a car was asked on the tick that led to frame `tick`, from 1. */
  readControls(tick: number, car: number, out: { steer: number; accel: number; brake: number; handbrake: number }): void {
    const { cars, controlSteps } = this.recording.header;
    const { controls } = this.chunk(Math.floor((tick - 1) / CHUNK_TICKS));
    const at = (((tick - 1) % CHUNK_TICKS) * cars.length + car) * CONTROL_CHANNELS;
    out.steer = controls[at] / controlSteps;
    out.accel = controls[at + 1] / controlSteps;
    out.brake = controls[at + 2] / controlSteps;
    out.handbrake = controls[at + 3] / controlSteps;
  }

  private unpack(index: number): Chunk {
    const { header, chunks } = this.recording;
    const ticks = Math.min(CHUNK_TICKS, header.ticks - index * CHUNK_TICKS);
    try {
      const shapes = chunkShapes(ticks, header.cars.length, header.chunks[index].events);
      const [controls, samples, events] = unpack(chunks[index], shapes);
      return { controls, samples, events };
    } catch (cause) {
      throw new InputError(`The recording is damaged: part ${index + 1} of ${chunks.length} cannot be read.`, { cause });
    }
  }
}
