import { presetSpec } from "../../car/presets.ts";
import { type CarModel, PRESET_NAMES, type PresetName, type WheelState } from "../../car/types.ts";
import { smoothStep } from "../../math/scalar.ts";
import { distance, dot, Vector } from "../../math/vector.ts";
import { type CarFrame, TICK } from "../../race/frame.ts";

import type { CentreLine } from "../../track/types.ts";
import type { Lens } from "../cameras/lens.ts";
import { liveryOf } from "../livery.ts";
import { cross, Pose } from "../pose.ts";
import type { QualitySettings } from "../quality.ts";
import { buildBody, buildNumbers, buildWheel } from "../shapes/car.ts";
import { type Paint, paintFromCss } from "../shapes/paint.ts";
import type { GhostPose } from "../types.ts";
import { CarShadows } from "./car-shadows.ts";
import type { Materials } from "./materials.ts";
import { Instances } from "./meshes.ts";

const TYRE_WIDTH = 0.32;
const ALLOYS = [0xd5d9de, 0xd8b04a, 0x6a707a];
/** Bits for the stripes, the flanks and the roof: which of them take the second colour. */
const PATTERNS = [0b001, 0b011, 0b110, 0b001, 0b100, 0b010, 0b011];
const GHOST = 0x9fe8ff;

function perPreset<Part>(make: (preset: PresetName) => Part): Record<PresetName, Part> {
  return Object.fromEntries(PRESET_NAMES.map((preset) => [preset, make(preset)])) as Record<PresetName, Part>;
}

/** Every car, in a draw call for each preset's bodies and numbers, one for all wheels and one for all shadows. */
export class Cars {
  private readonly bodies: Record<PresetName, Instances>;
  private readonly distantBodies: Record<PresetName, Instances>;
  private readonly numbers: Record<PresetName, Instances>;
  private readonly ghosts: Record<PresetName, Instances>;
  private readonly wheels: Instances;
  private readonly ghostWheels: Instances;
  private readonly batches: Instances[];
  private readonly shadows: CarShadows;
  private readonly paints: { body: Paint; stripe: Paint }[] = [];
  private readonly wheel = new Pose();
  private readonly ghost = new Pose();

  private readonly scratch = new Vector();
  private readonly level = new Vector();

  constructor(materials: Materials) {
    const shapes = perPreset(buildBody);
    this.bodies = perPreset((preset) => new Instances(shapes[preset], "car", materials));
    this.distantBodies = perPreset((preset) => new Instances(buildBody(preset, true), "car", materials));
    this.ghosts = perPreset((preset) => new Instances(shapes[preset], "bubble", materials));
    this.numbers = perPreset((preset) => new Instances(buildNumbers(preset), "number", materials));
    this.wheels = new Instances(buildWheel(), "car", materials);
    this.ghostWheels = new Instances(buildWheel(), "bubble", materials);
    this.batches = [this.bodies, this.distantBodies, this.ghosts, this.numbers]
      .flatMap(Object.values)
      .concat(this.wheels, this.ghostWheels);
    this.shadows = new CarShadows(materials);
  }

  /** Adds a car to the next picture. */
  add(car: CarFrame, pose: Pose, blend: number, line: CentreLine, lens: Lens, quality: QualitySettings): void {
    if (!lens.sees(pose.position, 4, quality.range * 0.8)) return;
    while (this.paints.length <= car.index) {
      const { body, stripe } = liveryOf(this.paints.length);
      this.paints.push({ body: paintFromCss(body), stripe: paintFromCss(stripe) });
    }
    const { body, stripe } = this.paints[car.index];
    const braking = smoothStep(0.02, 0.12, car.controls.brake + car.controls.handbrake);
    const near = distance(pose.position, lens.position) * lens.fov < quality.detail;
    const bodies = near ? this.bodies : this.distantBodies;
    bodies[car.preset]
      .add(pose)
      .tint(body, braking)
      .trim(stripe, PATTERNS[car.index % PATTERNS.length]);
    if (near) {
      this.numbers[car.preset].add(pose).tint(body, car.index + 1);
      const radius = presetSpec(car.preset).wheelRadius;
      const unrolled = ((1 - blend) * TICK * dot(car.velocity, pose.forward)) / radius;
      for (const wheel of car.wheels) {
        this.poseWheel(pose, wheel, unrolled);
        this.wheels.add(this.wheel, TYRE_WIDTH, radius, radius).tint(ALLOYS[car.index % ALLOYS.length], 0);
      }
    }
    this.shadows.cast(car, pose, line);
  }

  addGhost({ preset, position, rotation }: GhostPose): void {
    const { wheelbase, track, wheelRadius } = presetSpec(preset);
    const { ghost } = this;
    ghost.blend(position, rotation, position, rotation, 1);
    this.ghosts[preset].add(ghost).tint(GHOST, 0.5);
    for (let corner = 0; corner < 4; corner++) {
      ghost.toWorld(((corner & 1) - 0.5) * track, wheelRadius, ((corner >> 1) - 0.5) * wheelbase, this.scratch);
      this.wheel.blend(this.scratch, rotation, this.scratch, rotation, 1);
      this.ghostWheels.add(this.wheel, TYRE_WIDTH, wheelRadius, wheelRadius).tint(GHOST, 0.3);
    }
  }

  /** Adds a car that stands on level ground, in the first livery. */
  addParked(preset: PresetName, model: CarModel, pose: Pose): void {
    this.bodies[preset]
      .add(pose, model.length / presetSpec(preset).length)
      .tint(0xe8322e, 0)
      .trim(0xffffff, 1);
  }

  flush(): void {
    for (const batch of this.batches) batch.flush();
    this.shadows.flush();
  }

  private poseWheel(car: Pose, { hub, steerAngle, spin }: WheelState, unrolled: number): void {
    const { position, right, up, forward } = this.wheel;
    car.toWorld(hub.x, hub.y, hub.z, position);
    // A left wheel is a right one turned about, so that its spokes face outward.
    const outward = hub.x < 0 ? -1 : 1;
    const sin = Math.sin(steerAngle);
    const cos = Math.cos(steerAngle);
    right
      .set(0, 0, 0)
      .addScaled(car.right, outward * cos)
      .addScaled(car.forward, -outward * sin);
    const heading = this.level.set(0, 0, 0).addScaled(car.right, sin).addScaled(car.forward, cos);
    up.set(0, 0, 0)
      .addScaled(car.up, Math.cos(spin - unrolled))
      .addScaled(heading, Math.sin(spin - unrolled));
    cross(right, up, forward);
  }
}
