import type { CarModel } from "../../car/types.ts";
import { clamp, smoothStep } from "../../math/scalar.ts";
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
import { Trail } from "./trail.ts";
import { TvCrane } from "./tv.ts";

const SKYWARD = new Vector(0, 1, 0);
/** Metres of the scene that a TV camera keeps in the height of its picture, for a car of the usual size. */
const TV_FRAMING = 13;

/** Works out where the camera is, for each way of watching a car. */
export class CameraRig {
  readonly lens = new Lens();
  private readonly bounds: CameraBounds;
  private readonly crane: TvCrane;
  private readonly target = new Vector();
  private readonly upward = new Vector();
  private readonly trail = new Trail();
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
  update(camera: CameraName | "behind", car: CarFrame, pose: Pose, seconds: number, aspect: number): void {
    const { lens } = this;
    this.trail.follow(
      car,
      pose,
      surfaceNormal(this.line, indexAt(this.line, car.place.distance), this.target),
      seconds,
    );
    lens.aspect = aspect;
    lens.near = 0.3;
    this.upward.copy(SKYWARD);
    if (camera === "chase") this.chase(car, pose);
    else if (camera === "behind") this.behind(car, pose);
    else if (camera === "bonnet") this.bonnet(car, pose);
    else if (camera === "overhead") this.overhead(car, pose);
    else if (camera === "orbit") this.orbit(car, pose);
    else this.television(car, pose);
    lens.lookAt(this.target, this.upward);
    lens.widenIfNarrow();
  }

  private chase({ model, place }: CarFrame, pose: Pose): void {
    const { lens, trail } = this;
    trail.placeChase(model, pose, lens);
    this.bounds.confine(lens.position, place.distance);
    trail.aimChase(model, pose, lens, this.target, this.upward);
  }

  /** From above the roof, with the car's own tail in the picture to judge a gap by. */
  private behind({ model, place }: CarFrame, pose: Pose): void {
    const { lens, trail } = this;
    trail.along(pose, trail.heading, 0.12 * model.length, 0.7 + 1.4 * model.height, lens.position);
    this.bounds.confine(lens.position, place.distance);
    trail.along(pose, trail.heading, -3 * model.length, 0, this.target);
    lens.fov = 1;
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
    this.lens.fov = 1 + 0.14 * smoothStep(5, 75, this.trail.speed);
  }

  private overhead(car: CarFrame, pose: Pose): void {
    const height = this.altitude * (1 + 0.25 * smoothStep(5, 70, this.trail.speed));
    this.trail.along(pose, this.trail.slowHeading, -12, height, this.lens.position);
    this.bounds.confine(this.lens.position, car.place.distance, true);
    this.trail.along(pose, this.trail.slowHeading, 0.15 * height, 0, this.target);
    this.upward.set(Math.sin(this.trail.slowHeading), 0, Math.cos(this.trail.slowHeading));
    this.lens.near = 3;
    this.lens.fov = 0.85;
  }

  private orbit(car: CarFrame, pose: Pose): void {
    const radius = this.radius * scaleOf(car.model);
    const middle = car.model.height / 2;
    const level = radius * Math.cos(this.elevation);
    this.trail.along(
      pose,
      this.trail.slowHeading + this.bearing,
      -level,
      middle + radius * Math.sin(this.elevation),
      this.lens.position,
    );
    this.bounds.confine(this.lens.position, car.place.distance);
    this.trail.along(pose, 0, 0, middle, this.target);
    this.lens.fov = 0.75;
  }

  private television(car: CarFrame, pose: Pose): void {
    this.crane.cover(car.place.distance);
    this.lens.position.copy(this.crane.position);
    this.trail.along(pose, this.trail.heading, 1, 0.75 * car.model.height, this.target);
    this.lens.near = 0.6;
    const framing = TV_FRAMING * scaleOf(car.model);
    this.lens.fov = clamp(2 * Math.atan(framing / 2 / distance(this.lens.position, this.target)), 0.06, 0.8);
  }
}
