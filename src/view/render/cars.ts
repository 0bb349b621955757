import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { CarModel, PresetName, WheelState } from "../../car/types.ts";
import { smoothStep } from "../../math/scalar.ts";
import { distance, Vector } from "../../math/vector.ts";
import { type CarFrame, TICK } from "../../race/frame.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Lens } from "../cameras/lens.ts";
import { scaleOf } from "../car-scale.ts";
import { alloyOf, liveryOf, patternOf } from "../livery.ts";
import { cross, Pose } from "../pose.ts";
import type { QualitySettings } from "../quality.ts";
import type { CarLamps } from "../shapes/cars/lamps.ts";
import { type Paint, paintFromCss } from "../shapes/paint.ts";
import type { GhostPose } from "../types.ts";
import { CarMeshes } from "./car-meshes.ts";
import { CarShadows } from "./car-shadows.ts";
import type { Materials } from "./materials.ts";

const GHOST = 0x9fe8ff;

type WheelPose = Pick<WheelState, "hub" | "steerAngle" | "spin" | "angularVelocity">;

function wheelsAtRest({ track, wheelbase, wheelRadius }: CarModel): WheelPose[] {
  return [0, 1, 2, 3].map((corner) => ({
    hub: { x: ((corner & 1) - 0.5) * track, y: wheelRadius, z: ((corner >> 1) - 0.5) * wheelbase },
    steerAngle: 0,
    spin: 0,
    angularVelocity: 0,
  }));
}

/** How brightly a car's brake lights shine, 0 to 1. */
export function brakingOf({ controls }: CarFrame): number {
  return smoothStep(0.02, 0.12, controls.brake + controls.handbrake);
}

/** Every car. Those that look alike share a draw call for bodies, numbers and wheels, and all share one for shadows. */
export class Cars {
  private meshes: CarMeshes[] = [];
  private readonly shadows: CarShadows;
  private readonly paints: { body: Paint; stripe: Paint }[] = [];
  private bodyColours: ReadonlyMap<number, string> | undefined;
  private readonly wheel = new Pose();
  private readonly ghost = new Pose();
  private readonly level = new Vector();

  constructor(private readonly materials: Materials) {
    this.shadows = new CarShadows(materials);
  }

  repaint(bodyColours: ReadonlyMap<number, string>): void {
    if (bodyColours !== this.bodyColours) this.paints.length = 0;
    this.bodyColours = bodyColours;
  }

  /** Adds a car to the next picture. */
  add(car: CarFrame, pose: Pose, blend: number, line: CentreLine, lens: Lens, quality: QualitySettings): void {
    const { index, model } = car;
    const meshes = this.meshesFor(car.preset, model);
    if (!lens.sees(pose.position, model.length / 2 + 1.5 * model.height, quality.range * 0.8)) return;
    // A large car's details show from farther away.
    const near = distance(pose.position, lens.position) * lens.fov < quality.detail * Math.max(1, scaleOf(model));
    this.addBody(meshes, near, index, pose, brakingOf(car));
    if (near) for (const wheel of car.wheels) this.addWheel(meshes, model, index, pose, wheel, (1 - blend) * TICK);
    this.shadows.castOnRoad(car, pose, line);
  }

  lampsOf({ preset, model }: CarFrame): CarLamps {
    return this.meshesFor(preset, model).lamps;
  }

  /** The meshes that cast shadows, once flushed. */
  get casters(): Mesh[] {
    return this.meshes.flatMap(({ casters }) => casters);
  }

  /** Adds a car that stands on level ground, in the first livery. */
  addParked(preset: PresetName, model: CarModel, pose: Pose): void {
    const meshes = this.meshesFor(preset, model);
    this.addBody(meshes, true, 0, pose, 0);
    for (const wheel of wheelsAtRest(model)) this.addWheel(meshes, model, 0, pose, wheel, 0);
    // A short shadow stays on a turntable.
    this.shadows.cast({ ...model, height: model.height / 3 }, pose, pose.position, pose.up);
  }

  addGhost({ preset, model, position, rotation }: GhostPose): void {
    const meshes = this.meshesFor(preset, model);
    const pose = this.ghost.blend(position, rotation, position, rotation, 1);
    meshes.part("ghost").add(pose).tint(GHOST, 0.5);
    for (const wheel of wheelsAtRest(model)) {
      this.poseWheel(pose, wheel, 0);
      meshes
        .part("ghostWheels")
        .add(this.wheel, meshes.tyreWidth, model.wheelRadius, model.wheelRadius)
        .tint(GHOST, 0.3);
    }
  }

  /** Shows what was added, and releases the meshes of cars that are gone. */
  flush(): void {
    for (const meshes of this.meshes) {
      if (meshes.isWanted) meshes.flush();
      else meshes.dispose();
    }
    this.meshes = this.meshes.filter(({ isWanted }) => isWanted);
    for (const meshes of this.meshes) meshes.isWanted = false;
    this.shadows.flush();
  }

  private meshesFor(preset: PresetName, model: CarModel): CarMeshes {
    let meshes = this.meshes.find((known) => known.suits(preset, model));
    if (!meshes) {
      meshes = new CarMeshes(preset, model, this.materials);
      this.meshes.push(meshes);
    }
    meshes.isWanted = true;
    return meshes;
  }

  private addBody(meshes: CarMeshes, near: boolean, index: number, pose: Pose, braking: number): void {
    while (this.paints.length <= index) {
      const { body, stripe } = liveryOf(this.paints.length, this.bodyColours?.get(this.paints.length));
      this.paints.push({ body: paintFromCss(body), stripe: paintFromCss(stripe) });
    }
    const { body, stripe } = this.paints[index];
    meshes
      .part(near ? "near" : "distant")
      .add(pose)
      .tint(body, braking)
      .trim(stripe, patternOf(index));
    if (near && meshes.body.buildNumbers)
      meshes
        .part("numbers")
        .add(pose)
        .tint(body, index + 1);
  }

  /** It is drawn as it was `ago` seconds before its frame. */
  private addWheel(
    meshes: CarMeshes,
    { wheelRadius }: CarModel,
    index: number,
    car: Pose,
    wheel: WheelPose,
    ago: number,
  ): void {
    this.poseWheel(car, wheel, ago * wheel.angularVelocity);
    meshes.part("wheels").add(this.wheel, meshes.tyreWidth, wheelRadius, wheelRadius).tint(alloyOf(index), 0);
  }

  private poseWheel(car: Pose, { hub, steerAngle, spin }: WheelPose, unrolled: number): void {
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
