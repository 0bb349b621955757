import { TICK } from "../../race/frame.ts";

/** Seconds: the most that one drawn frame moves the race on. */
const LONGEST_FRAME = 0.25;

/** Turns the uneven times of drawn frames into whole ticks. */
export class Clock {
  private owed = 0;
  private lastFrame = TICK;

  /** The seconds that a frame counts for. A lone long frame is a stall, and counts as the one before it did. */
  measure(seconds: number): number {
    const counted = seconds > LONGEST_FRAME ? Math.min(this.lastFrame, LONGEST_FRAME) : Math.max(0, seconds);
    this.lastFrame = Math.max(0, seconds);
    return counted;
  }

  /** Adds simulated seconds. Whole ticks left over from the last frame are forgiven, so debt never builds up. */
  add(seconds: number): void {
    this.owed = Math.min(this.owed, TICK) + seconds;
  }

  get tickIsDue(): boolean {
    return this.owed >= TICK;
  }

  spendTick(): void {
    this.owed = Math.max(0, this.owed - TICK);
  }

  /** How far to draw between the last two poses, 0 to 1. */
  get blend(): number {
    return Math.min(1, this.owed / TICK);
  }

  /** Forgets what is owed. */
  reset(): void {
    this.owed = 0;
  }
}
