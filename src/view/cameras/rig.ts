import type { CarModel } from "../../car/types.ts";
import { clamp, smoothStep, wrapSigned } from "../../math/scalar.ts";
import { distance, Vector } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import { indexAt } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import { scaleOf } from "../car-scale.ts";
import type { Pose } from "../pose.ts";
import { bodyOf } from "../shapes/cars/body.ts";
import type { Point } from "../shapes/shape.ts";
import type { CameraName } from "../types.ts";
import { surfaceNormal } from "../world/cross-section.ts";
import { CameraBounds } from "./bounds.ts";
import { Lens } from "./lens.ts";
import { TvCrane } from "./tv.ts";

const SKYWARD = new Vector(0, 1, 0);
/** A picture narrower than this, width over height, sees more above and below instead of less to the sides. */
const NARROWEST = 1.15;
const WIDEST_FOV = 1.75;
/** Metres of the scene that a TV camera keeps in the height of its picture, for a car of the usual size. */
const TV_FRAMING = 13;

/** The share of a gap that closes in some seconds. Being exponential, it is the same at any frame rate. */
function closing(seconds: number, lag: number): number {
  return 1 - Math.exp(-seconds / lag);
}

/** Works out where the camera is, for each way of watching a car. */
export class CameraRig {
  readonly lens = new Lens();
  private readonly bounds: CameraBounds;
  private readonly crane: TvCrane;
  private readonly target = new Vector();
  private readonly upward = new Vector();
  /** These trail the car. Radians clockwise from north; m/s; and the road's rise per metre east and north. */
  private heading = 0;
  private slowHeading = 0;
  private speed = 0;
  private riseEast = 0;
  private riseNorth = 0;
  /** The orbit camera's place about the car, in radians, and in metres for a car of the usual size. */
  private bearing = 2.5;
  private elevation = 0.24;
  private radius = 8;
  /** Metres above the car. */
  private altitude = 52;
  /** Where the bonnet camera is on the car that it was last on. */
  private mount: { model: CarModel; eye: Point } | undefined;

  constructor(private readonly line: CentreLine) {
    this.bounds = new CameraBounds(line);
    this.crane = new TvCrane(this.bounds);
  }

  /** Swings the orbit camera, in radians. */
  turn(around: number, up: number): void {
    this.bearing += around;
    this.elevation = clamp(this.elevation + up, 0.02, 1.45);
  }

  /** Moves a camera away by a factor, if it is one that zooms. */
  zoom(camera: CameraName, factor: number): void {
    if (camera === "orbit") this.radius = clamp(this.radius * factor, 4.5, 40);
    if (camera === "overhead") this.altitude = clamp(this.altitude * factor, 32, 240);
  }

  /** `seconds` is the time since the last picture: Infinity cuts straight to the new view. */
  update(camera: CameraName, car: CarFrame, pose: Pose, seconds: number, aspect: number): void {
    const { lens } = this;
    this.trail(car, pose, seconds);
    lens.aspect = aspect;
    lens.near = 0.3;
    this.upward.copy(SKYWARD);
    if (camera === "chase") this.chase(car, pose);
    else if (camera === "bonnet") this.bonnet(car, pose);
    else if (camera === "overhead") this.overhead(car, pose);
    else if (camera === "orbit") this.orbit(car, pose);
    else this.television(car, pose);
    lens.lookAt(this.target, this.upward);
    if (aspect < NARROWEST)
      lens.fov = Math.min(WIDEST_FOV, 2 * Math.atan((Math.tan(lens.fov / 2) * NARROWEST) / aspect));
  }

  private trail({ velocity, speed, place }: CarFrame, { forward }: Pose, seconds: number): void {
    const { line } = this;
    // Leaning toward the way the car is going shows a slide for what it is, and steadies a spin.
    const lean = smoothStep(8, 30, speed) / Math.max(1, speed);
    const heading = Math.atan2(forward.x + 1.2 * lean * velocity.x, forward.z + 1.2 * lean * velocity.z);
    this.heading += wrapSigned(heading - this.heading, 2 * Math.PI) * closing(seconds, 0.17);
    this.slowHeading += wrapSigned(heading - this.slowHeading, 2 * Math.PI) * closing(seconds, 0.7);
    this.speed += (speed - this.speed) * closing(seconds, 0.5);
    const normal = surfaceNormal(line, indexAt(line, place.distance), this.target);
    this.riseEast += (-normal.x - this.riseEast) * closing(seconds, 0.25);
    this.riseNorth += (-normal.z - this.riseNorth) * closing(seconds, 0.25);
  }

  /** Writes a point that is some metres from the car along a heading, and above the slope of the road. */
  private along(pose: Pose, heading: number, metres: number, height: number, out: Vector): void {
    const east = metres * Math.sin(heading);
    const north = metres * Math.cos(heading);
    const { x, y, z } = pose.position;
    out.set(x + east, y + height + east * this.riseEast + north * this.riseNorth, z + north);
  }

  private chase(car: CarFrame, pose: Pose): void {
    const rush = smoothStep(5, 75, this.speed);
    const { length, height } = car.model;
    // Far enough back to see the whole car, and high enough to see the road over its roof.
    const back = 1.1 + length + 1.5 * height;
    const above = 0.35 + 0.14 * length + 1.45 * height;
    this.along(pose, this.heading, -back + 0.4 * rush, above - 0.2 * rush, this.lens.position);
    this.bounds.confine(this.lens.position, car.place.distance);
    // With a barrier close behind, it ends up nearly over the car, and must look down to keep it in view.
    const room = smoothStep(
      0.35 * back,
      0.89 * back,
      Math.hypot(this.lens.position.x - pose.position.x, this.lens.position.z - pose.position.z),
    );
    this.along(pose, this.heading, back * (0.14 + 0.7 * room), 0.35 * above * (0.5 + 0.5 * room), this.target);
    this.upward.set(-0.6 * this.riseEast, 1, -0.6 * this.riseNorth);
    this.lens.fov = 0.92 + 0.2 * rush;
  }

  private bonnet(car: CarFrame, pose: Pose): void {
    const { preset, model } = car;
    if (this.mount?.model !== model) this.mount = { model, eye: bodyOf(preset, model).eye };
    const [x, y, z] = this.mount.eye;
    pose.toWorld(x, y, z, this.lens.position);
    // It would be under the road in a car that has rolled.
    if (pose.up.y < 0.5) this.bounds.confine(this.lens.position, car.place.distance);
    pose.toWorld(x, y - 1, z + 20, this.target);
    this.upward.copy(pose.up);
    this.lens.near = 0.2;
    this.lens.fov = 1 + 0.14 * smoothStep(5, 75, this.speed);
  }

  private overhead(car: CarFrame, pose: Pose): void {
    const height = this.altitude * (1 + 0.25 * smoothStep(5, 70, this.speed));
    this.along(pose, this.slowHeading, -12, height, this.lens.position);
    this.bounds.confine(this.lens.position, car.place.distance, true);
    this.along(pose, this.slowHeading, 0.15 * height, 0, this.target);
    this.upward.set(Math.sin(this.slowHeading), 0, Math.cos(this.slowHeading));
    this.lens.near = 3;
    this.lens.fov = 0.85;
  }

  private orbit(car: CarFrame, pose: Pose): void {
    const radius = this.radius * scaleOf(car.model);
    const middle = car.model.height / 2;
    const level = radius * Math.cos(this.elevation);
    this.along(
      pose,
      this.slowHeading + this.bearing,
      -level,
      middle + radius * Math.sin(this.elevation),
      this.lens.position,
    );
    this.bounds.confine(this.lens.position, car.place.distance);
    this.along(pose, 0, 0, middle, this.target);
    this.lens.fov = 0.75;
  }

  private television(car: CarFrame, pose: Pose): void {
    this.crane.cover(car.place.distance);
    this.lens.position.copy(this.crane.position);
    this.along(pose, this.heading, 1, 0.75 * car.model.height, this.target);
    this.lens.near = 0.6;
    const framing = TV_FRAMING * scaleOf(car.model);
    this.lens.fov = clamp(2 * Math.atan(framing / 2 / distance(this.lens.position, this.target)), 0.06, 0.8);
  }
}
