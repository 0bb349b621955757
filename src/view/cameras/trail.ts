import type { CarShape } from "../../car/types.ts";
import { smoothStep, wrapSigned } from "../../math/scalar.ts";
import type { Vec3, Vector } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import type { Pose } from "../pose.ts";
import type { Lens } from "./lens.ts";

/** Metres that the followed car may be from where its speed would put it before the camera cuts. */
export const LONGEST_LEAP = 12;

/** The share of a gap that closes in some seconds. Being exponential, it is the same at any frame rate. */
export function closing(seconds: number, lag: number): number {
  return 1 - Math.exp(-seconds / lag);
}

/** Metres: far enough back to see the whole car, and high enough to see the road over its roof. */
const backFrom = ({ length, height }: CarShape): number => 1.1 + length + 1.5 * height;
const above = ({ length, height }: CarShape): number => 0.35 + 0.14 * length + 1.45 * height;

/** A car's motion, smoothed for cameras, and the chase camera's view of it. It needs no track. */
export class Trail {
  /** Radians clockwise from north. */
  heading = 0;
  slowHeading = 0;
  /** m/s. */
  speed = 0;
  /** The ground's rise per metre. */
  private riseEast = 0;
  private riseNorth = 0;

  /** `normal` is the ground's, scaled so that its y is 1. Infinite `seconds` catch up at once. */
  follow({ velocity, speed }: CarFrame, { forward }: Pose, normal: Readonly<Vec3>, seconds: number): void {
    // Leaning toward the way the car is going shows a slide for what it is, and steadies a spin.
    const lean = smoothStep(8, 30, speed) / Math.max(1, speed);
    const heading = Math.atan2(forward.x + 1.2 * lean * velocity.x, forward.z + 1.2 * lean * velocity.z);
    this.heading += wrapSigned(heading - this.heading, 2 * Math.PI) * closing(seconds, 0.17);
    this.slowHeading += wrapSigned(heading - this.slowHeading, 2 * Math.PI) * closing(seconds, 0.7);
    this.speed += (speed - this.speed) * closing(seconds, 0.5);
    this.riseEast += (-normal.x - this.riseEast) * closing(seconds, 0.25);
    this.riseNorth += (-normal.z - this.riseNorth) * closing(seconds, 0.25);
  }

  /** Writes a point that is some metres from the car along a heading, and above the slope of the ground. */
  along(pose: Pose, heading: number, metres: number, height: number, out: Vector): void {
    const east = metres * Math.sin(heading);
    const north = metres * Math.cos(heading);
    const { x, y, z } = pose.position;
    out.set(x + east, y + height + east * this.riseEast + north * this.riseNorth, z + north);
  }

  /** Puts a lens where a chase camera would be with nothing in its way. */
  placeChase(car: CarShape, pose: Pose, lens: Lens): void {
    const rush = smoothStep(5, 75, this.speed);
    this.along(pose, this.heading, -backFrom(car) + 0.4 * rush, above(car) - 0.2 * rush, lens.position);
    lens.fov = 0.92 + 0.2 * rush;
  }

  /** Writes what it looks at and which way is up, once it has been kept out of the walls. */
  aimChase(car: CarShape, pose: Pose, { position }: Lens, target: Vector, upward: Vector): void {
    const back = backFrom(car);
    // With a barrier close behind, it ends up nearly over the car, and must look down to keep it in view.
    const room = smoothStep(
      0.35 * back,
      0.89 * back,
      Math.hypot(position.x - pose.position.x, position.z - pose.position.z),
    );
    this.along(pose, this.heading, back * (0.14 + 0.7 * room), 0.35 * above(car) * (0.5 + 0.5 * room), target);
    upward.set(-0.6 * this.riseEast, 1, -0.6 * this.riseNorth);
  }
}
