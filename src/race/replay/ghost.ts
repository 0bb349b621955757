import { clamp } from "../../math/scalar.ts";
import type { Rotation, Vector } from "../../math/vector.ts";
import { type CarFrame, TICK } from "../frame.ts";
import { pack, unpack } from "./packing.ts";
import { POSE_CHANNELS, POSE_TICKS, PoseCurve, writePose } from "./pose.ts";

const POSE_SECONDS = POSE_TICKS * TICK;
/** Half an hour. A longer lap has no ghost. */
const MOST_POSES = 27_000;
const SMOOTH = new Array<boolean>(POSE_CHANNELS).fill(true);

/** A lap's poses, as they are stored. */
export interface PackedGhost {
  /** The lap's time in seconds. */
  readonly time: number;
  /** Seconds into the lap of the first pose. */
  readonly start: number;
  readonly poses: number;
  readonly data: Uint8Array;
}

function posesOf({ poses, data }: PackedGhost): Int32Array {
  return unpack(data, [{ rows: poses, groups: 1, smooth: SMOOTH }])[0];
}

/** By their poses, since the same ones may be deflated in more than one way. */
export function isSameGhost(a: PackedGhost, b: PackedGhost): boolean {
  if (a.time !== b.time || a.start !== b.start || a.poses !== b.poses) return false;
  const others = posesOf(b);
  return posesOf(a).every((value, i) => value === others[i]);
}

/** One lap of one car, to race against. */
export class GhostLap {
  private readonly packed: PackedGhost;
  private readonly values: Int32Array;
  private readonly curve = new PoseCurve();

  /** Throws if the lap is damaged. */
  constructor(packed: PackedGhost) {
    const { time, start, poses } = packed;
    if (!(time > 0 && start >= 0 && Number.isInteger(poses) && poses >= 2 && poses <= MOST_POSES)) {
      throw new RangeError("this is not a lap");
    }
    this.packed = packed;
    this.values = posesOf(packed);
  }

  /** Writes the pose at a time into the lap. Returns false, and writes nothing, once the lap is over. */
  poseAt(lapTime: number, position: Vector, rotation: Rotation): boolean {
    const { curve, values } = this;
    const { time, start, poses } = this.packed;
    if (lapTime > time) return false;
    const place = (Math.max(0, lapTime) - start) / POSE_SECONDS;
    const first = clamp(Math.floor(place), 0, poses - 2);
    for (let knot = 0; knot < 4; knot++) curve.set(knot, values, clamp(first + knot - 1, 0, poses - 1) * POSE_CHANNELS);
    if (first === 0) curve.extend(0);
    if (first === poses - 2) curve.extend(3);
    curve.read(clamp(place - first, -1, 2), position, rotation);
    return true;
  }
}

/** Follows one car, and holds the lap that it is on and the one before. */
export class GhostRecorder {
  private current = new Trace();
  private last = new Trace();
  private lapsDone = 0;

  /** Call it after every tick from the green light on. Calling it twice for a tick does nothing. */
  follow(car: CarFrame, tick: number): void {
    if (car.standing.laps.length !== this.lapsDone) {
      this.lapsDone = car.standing.laps.length;
      [this.last, this.current] = [this.current, this.last];
      this.current.poses = 0;
    }
    this.current.add(car, tick);
  }

  /** The lap just finished, or undefined if it was not followed from start to end. */
  lastLap(time: number): PackedGhost | undefined {
    const { start, poses, values } = this.last;
    if (poses < 2 || start > POSE_SECONDS || Math.abs(start + poses * POSE_SECONDS - time) > 2 * POSE_SECONDS) return;
    return { time, start, poses, data: pack([{ rows: poses, groups: 1, smooth: SMOOTH, values }]) };
  }
}

class Trace {
  readonly values = new Int32Array(MOST_POSES * POSE_CHANNELS);
  poses = 0;
  start = 0;
  private firstTick = 0;

  add(car: CarFrame, tick: number): void {
    if (this.poses === 0) {
      this.firstTick = tick;
      this.start = car.standing.lapTime;
    }
    if (tick !== this.firstTick + this.poses * POSE_TICKS || this.poses === MOST_POSES) return;
    writePose(this.values, this.poses++ * POSE_CHANNELS, car.position, car.rotation);
  }
}
