import type { Quat, Rotation, Vec3, Vector } from "../../math/vector.ts";
import { TICK } from "../frame.ts";

/** Ticks between two stored poses: 15 a second. */
export const POSE_TICKS = 4;
/** Position, then rotation. */
export const POSE_CHANNELS = 7;

const STEPS_PER_METRE = 256;
const QUATERNION_STEPS = 4096;

export function writePose(out: Int32Array, at: number, position: Readonly<Vec3>, rotation: Readonly<Quat>): void {
  out[at] = Math.round(position.x * STEPS_PER_METRE);
  out[at + 1] = Math.round(position.y * STEPS_PER_METRE);
  out[at + 2] = Math.round(position.z * STEPS_PER_METRE);
  out[at + 3] = Math.round(rotation.x * QUATERNION_STEPS);
  out[at + 4] = Math.round(rotation.y * QUATERNION_STEPS);
  out[at + 5] = Math.round(rotation.z * QUATERNION_STEPS);
  out[at + 6] = Math.round(rotation.w * QUATERNION_STEPS);
}

/** A Catmull-Rom curve through four stored poses in a row, to be read between the middle two. */
export class PoseCurve {
  private readonly knots = new Float64Array(4 * POSE_CHANNELS);

  /** Sets knot 0, 1, 2 or 3. */
  set(knot: number, values: Int32Array, at: number): void {
    for (let i = 0; i < POSE_CHANNELS; i++) this.knots[knot * POSE_CHANNELS + i] = values[at + i];
  }

  /** Replaces a knot, where there is no pose or one from across a reset, by going straight on. */
  extend(knot: 0 | 2 | 3): void {
    const { knots } = this;
    const near = (knot === 0 ? 1 : knot - 1) * POSE_CHANNELS;
    const far = (knot === 0 ? 2 : knot - 2) * POSE_CHANNELS;
    this.align(near, far);
    for (let i = 0; i < POSE_CHANNELS; i++) knots[knot * POSE_CHANNELS + i] = 2 * knots[near + i] - knots[far + i];
  }

  /** `fraction` runs from 0 at knot 1 to 1 at knot 2. */
  read(fraction: number, position: Vector, rotation: Rotation): void {
    for (let knot = 1; knot < 4; knot++) this.align((knot - 1) * POSE_CHANNELS, knot * POSE_CHANNELS);
    position.x = this.valueAt(0, fraction) / STEPS_PER_METRE;
    position.y = this.valueAt(1, fraction) / STEPS_PER_METRE;
    position.z = this.valueAt(2, fraction) / STEPS_PER_METRE;
    const x = this.valueAt(3, fraction);
    const y = this.valueAt(4, fraction);
    const z = this.valueAt(5, fraction);
    const w = this.valueAt(6, fraction);
    const size = Math.sqrt(x * x + y * y + z * z + w * w) || 1;
    rotation.x = x / size;
    rotation.y = y / size;
    rotation.z = z / size;
    rotation.w = w / size;
  }

  /** m/s. Blending the slopes at the knots is steadier than the curve's own slope, which shows the rounding. */
  readVelocity(fraction: number, velocity: Vector): void {
    velocity.set(this.slopeAt(0, fraction), this.slopeAt(1, fraction), this.slopeAt(2, fraction));
  }

  private slopeAt(channel: number, t: number): number {
    const { knots } = this;
    const first = knots[2 * POSE_CHANNELS + channel] - knots[channel];
    const second = knots[3 * POSE_CHANNELS + channel] - knots[POSE_CHANNELS + channel];
    return (first + (second - first) * t) / (2 * POSE_TICKS * TICK * STEPS_PER_METRE);
  }

  private valueAt(channel: number, t: number): number {
    const a = this.knots[channel];
    const b = this.knots[POSE_CHANNELS + channel];
    const c = this.knots[2 * POSE_CHANNELS + channel];
    const d = this.knots[3 * POSE_CHANNELS + channel];
    return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }

  /** A quaternion and its negative are one rotation; blending needs neighbours of like sign. */
  private align(fixed: number, free: number): void {
    const { knots } = this;
    let likeness = 0;
    for (let i = 3; i < POSE_CHANNELS; i++) likeness += knots[fixed + i] * knots[free + i];
    if (likeness < 0) for (let i = 3; i < POSE_CHANNELS; i++) knots[free + i] = -knots[free + i];
  }
}
