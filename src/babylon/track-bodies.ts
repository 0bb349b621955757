import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Vec3 } from "../math/vector.ts";
import { bodyKey, type Havok } from "../physics/havok.ts";
import { createShape, type Material, type ShapeSpec } from "../physics/shapes.ts";
import type { BodyTag } from "../physics/world.ts";
import type { Site } from "../stepper/course.ts";
import { follow, locate, TrackPlace } from "../track/coordinates.ts";
import type { Surface } from "../track/surfaces.ts";
import type { CentreLine } from "../track/types.ts";
import { roadsideOf, surfaceAtPlace } from "../track/verges.ts";
import { checkedHavok, tagsOf } from "./scene-world.ts";
import { setFinder } from "./surfaces.ts";

/** The one filter bit of a track's ground, so that a race's level rays can pass through it as the game's do. */
export const GROUND_BIT = 1 << 30;
const EVERY_BIT = -1;
/** Metres: points in a box of this size start their search along the road from the same sample. */
const CELL = { plan: 4, height: 2 } as const;

function surfacesOn(line: CentreLine): (point: Readonly<Vec3>) => Surface {
  const roadside = roadsideOf(line);
  const samples = new Map<string, number>();
  const place = new TrackPlace();
  return (point) => {
    const cell = `${Math.floor(point.x / CELL.plan)} ${Math.floor(point.y / CELL.height)} ${Math.floor(point.z / CELL.plan)}`;
    place.index = samples.get(cell) ?? locate(line, point).index;
    samples.set(cell, place.index);
    follow(line, point, place);
    return surfaceAtPlace(line, roadside, place);
  };
}

/** A track's colliders, as bodies that Babylon knows. */
export class TrackBodies implements Site {
  lowestThing = 0;
  readonly bodies: PhysicsBody[] = [];
  private readonly shapes: PhysicsShape[] = [];
  private readonly scene: Scene;
  private readonly havok: Havok;
  private readonly tags: Map<number, BodyTag>;
  private readonly surfaces: ReturnType<typeof surfacesOn>;

  constructor(scene: Scene, line: CentreLine) {
    this.scene = scene;
    this.havok = checkedHavok(scene);
    this.tags = tagsOf(scene);
    this.surfaces = surfacesOn(line);
  }

  addFixed(spec: ShapeSpec, material: Material, tag: BodyTag): void {
    if (spec.type === "mesh" && spec.indices.length === 0) return;
    const { scene, havok, tags } = this;
    const isGround = tag.kind === "road" || tag.kind === "verge";
    const filter = { membership: isGround ? GROUND_BIT : EVERY_BIT, collideWith: EVERY_BIT };
    const shape = new PhysicsShape({ pluginData: createShape(havok, spec, { ...material, ...filter }) }, scene);
    const body = new PhysicsBody(new TransformNode(tag.kind, scene), PhysicsMotionType.STATIC, false, scene);
    body.shape = shape;
    const key = bodyKey(body._pluginData.hpBodyId[0]);
    tags.set(key, tag);
    // Havok gives a released body's id to the next body made.
    body.transformNode.onDisposeObservable.add(() => tags.delete(key));
    if (isGround) setFinder(body, this.surfaces);
    this.bodies.push(body);
    this.shapes.push(shape);
  }

  /** False once they, or the physics that they were laid in, have gone. */
  areIn(scene: Scene): boolean {
    return this.bodies.length > 0 && tagsOf(scene) === this.tags;
  }

  dispose(): void {
    for (const body of this.bodies.splice(0)) body.transformNode.dispose();
    for (const shape of this.shapes) shape.dispose();
  }
}
