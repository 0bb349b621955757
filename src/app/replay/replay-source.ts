import { clamp } from "../../math/scalar.ts";
import { type Frame, TICK } from "../../race/frame.ts";
import type { Playback } from "../../race/replay/playback.ts";
import type { Conditions } from "../../track/conditions.ts";
import type { Track } from "../../track/types.ts";
import type { FrameSource } from "../session/types.ts";

interface SourceEvents {
  onEnd(): void;
  /** A damaged part was reached. */
  onError(error: unknown): void;
}

/** A recording's place in time, for the session to show. */
export class ReplaySource implements FrameSource {
  readonly track: Track;
  readonly frame: Frame;
  conditions: Conditions = {};
  versusSlots: readonly number[] = [];
  readonly ticks: number;
  readonly greenTick: number;
  /** While the player drags the scrubber, time follows only that. */
  scrubbing = false;
  private readonly playback: Playback;
  private readonly events: SourceEvents;
  /** In ticks, with their fraction. */
  private position = 0;

  constructor(
    playback: Playback,
    readonly playersCar: number | undefined,
    events: SourceEvents,
  ) {
    this.playback = playback;
    this.events = events;
    this.track = playback.track;
    this.frame = playback.frame;
    this.ticks = playback.ticks;
    this.greenTick = playback.greenTick;
  }

  get atEnd(): boolean {
    return this.position >= this.ticks;
  }

  advance(seconds: number): number {
    if (seconds > 0 && !this.scrubbing) {
      this.seek(this.position + seconds / TICK);
      if (this.atEnd) this.events.onEnd();
    }
    return 1 + this.position - Math.ceil(this.position);
  }

  seek(tick: number): void {
    this.position = clamp(tick, 0, this.ticks);
    try {
      if (Math.ceil(this.position) !== this.frame.tick) this.playback.seek(Math.ceil(this.position));
    } catch (error) {
      this.events.onError(error);
    }
  }
}
