import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { CarModel, PresetName } from "../../car/types.ts";
import { bodyOf, type CarBody, tyreWidthOf } from "../shapes/cars/body.ts";
import { CAR_DESIGNS } from "../shapes/cars/designs.ts";
import { type CarLamps, lampsOf } from "../shapes/cars/lamps.ts";
import { buildWheel } from "../shapes/cars/wheel.ts";
import type { ShapeArrays } from "../shapes/shape.ts";
import type { MaterialName, Materials } from "./materials.ts";
import { Instances } from "./meshes.ts";

const LOOK = ["length", "width", "height", "wheelbase", "track", "wheelRadius", "body"] as const;

type PartName = "near" | "distant" | "numbers" | "wheels" | "ghost" | "ghostWheels";
const SOLID_PARTS = ["near", "distant", "wheels"] as const;

/** The meshes shared by all cars that look alike. Each is built when it is first drawn. */
export class CarMeshes {
  readonly body: CarBody;
  /** Metres. */
  readonly tyreWidth: number;
  /** Whether a car has asked for them since the last picture. */
  isWanted = true;
  private readonly parts = new Map<PartName, Instances>();
  private foundLamps: CarLamps | undefined;

  constructor(
    private readonly preset: PresetName,
    private readonly model: CarModel,
    private readonly materials: Materials,
  ) {
    this.body = bodyOf(preset, model);
    this.tyreWidth = tyreWidthOf(preset, model);
  }

  suits(preset: PresetName, model: CarModel): boolean {
    return preset === this.preset && (model === this.model || LOOK.every((key) => model[key] === this.model[key]));
  }

  get lamps(): CarLamps {
    this.foundLamps ??= lampsOf(this.body.build(false), this.model);
    return this.foundLamps;
  }

  /** Those in the next picture that cast shadows. */
  get casters(): Mesh[] {
    return SOLID_PARTS.flatMap((name) => this.parts.get(name)?.mesh ?? []).filter(({ isVisible }) => isVisible);
  }

  /** Only a body that has numbers has that part. */
  part(name: PartName): Instances {
    const part = this.parts.get(name) ?? new Instances(this.shapeOf(name), this.materialOf(name), this.materials);
    this.parts.set(name, part);
    return part;
  }

  flush(): void {
    for (const part of this.parts.values()) part.flush();
  }

  dispose(): void {
    for (const { mesh } of this.parts.values()) mesh.dispose();
  }

  private shapeOf(name: PartName): ShapeArrays {
    if (name === "wheels" || name === "ghostWheels") return buildWheel(CAR_DESIGNS[this.preset].wheel);
    if (name === "numbers" && this.body.buildNumbers) return this.body.buildNumbers();
    return this.body.build(name === "distant");
  }

  private materialOf(name: PartName): MaterialName {
    if (name === "ghost" || name === "ghostWheels") return "bubble";
    if (name === "numbers") return "number";
    return this.body.isTwoSided ? "importedCar" : "car";
  }
}
