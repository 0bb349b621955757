import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { dot, type Vec3, Vector } from "../../math/vector.ts";
import type { Frame } from "../../race/frame.ts";
import type { Obstacle, Track } from "../../track/types.ts";
import type { Lens } from "../cameras/lens.ts";
import { Pose } from "../pose.ts";
import type { QualitySettings } from "../quality.ts";
import { lampShape, obstacleShape, sinceGreen, startLightPaint } from "../shapes/fixtures.ts";
import { WHITE } from "../shapes/paint.ts";
import type { Point } from "../shapes/shape.ts";
import type { Lamp } from "../world/lamps.ts";
import { sampleAhead } from "../world/roadway.ts";
import { buildWorldGeometry, type WorldGeometry } from "../world/world.ts";
import type { Lights } from "./lights.ts";
import type { MaterialName, Materials } from "./materials.ts";
import { createMesh, Instances } from "./meshes.ts";
import { Scenery } from "./scenery.ts";
import type { Shadows } from "./shadows.ts";

const LAYER_MATERIALS: Readonly<Record<keyof WorldGeometry["layers"], MaterialName>> = {
  road: "road",
  markings: "marking",
  solids: "solid",
  signs: "sign",
  fences: "fence",
  land: "land",
};

function isWithin(mesh: Mesh, point: Readonly<Vec3>, range: number): boolean {
  const { minimum, maximum } = mesh.getBoundingInfo();
  const x = Math.max(minimum.x - point.x, 0, point.x - maximum.x);
  const z = Math.max(minimum.z - point.z, 0, point.z - maximum.z);
  return x * x + z * z < range * range;
}

/** One track's world in the scene: all that is drawn but the sky, the cars and what they give off. */
export class WorldMeshes {
  private readonly parts: Mesh[] = [];
  private readonly casters: Mesh[] = [];
  private readonly scenery: Scenery;
  private readonly masts: Scenery;
  private readonly lamps: readonly Lamp[];
  private readonly boxes: Instances;
  private readonly startLamps: Instances;
  private readonly startLights: readonly Point[];
  private readonly lampPose = new Pose();
  private readonly boxPose = new Pose();
  private readonly culledAt = new Vector(Infinity, 0, 0);
  private culledRange = 0;
  private boxesInShadowMap = 0;

  constructor(track: Track, materials: Materials) {
    const world = buildWorldGeometry(track);
    for (const [layer, material] of Object.entries(LAYER_MATERIALS)) {
      for (const shape of world.layers[layer as keyof typeof LAYER_MATERIALS]) {
        if (shape.indices.length === 0) continue;
        const mesh = createMesh(shape, material, materials);
        this.parts.push(mesh);
        if (material === "solid") this.casters.push(mesh);
      }
    }
    this.scenery = new Scenery(world.scenery, materials);
    this.masts = new Scenery(world.masts, materials);
    this.lamps = world.lamps;
    this.boxes = new Instances(obstacleShape().arrays(), "solid", materials);
    this.startLamps = new Instances(lampShape().arrays(), "solid", materials);
    this.startLights = world.startLights;
    const start = sampleAhead(track.line, 0, track.line.start);
    this.lampPose.forward.set(track.line.dirX[start], 0, track.line.dirZ[start]);
    this.lampPose.right.set(track.line.dirZ[start], 0, -track.line.dirX[start]);
  }

  /** Readies the world for a picture, and redraws the shadows round `focus` if they need it. */
  update(
    frame: Frame,
    lens: Lens,
    quality: QualitySettings,
    shadows: Shadows | undefined,
    focus: Readonly<Vec3>,
  ): void {
    const { range } = quality;
    this.cull(lens.position, range);
    this.placeBoxes(frame.obstacles, lens.position, range);
    if (frame.obstacles.length !== this.boxesInShadowMap) shadows?.invalidate();
    if (shadows?.focus(focus)) {
      const reach = 0.55 * shadows.span;
      this.boxesInShadowMap = frame.obstacles.length;
      this.scenery.showAround(focus, reach);
      const near = this.casters.filter((mesh) => isWithin(mesh, focus, reach));
      shadows.draw([...near, ...this.scenery.meshes, this.boxes.mesh].filter((mesh) => mesh.isVisible));
    }
    this.scenery.showInSight(lens, quality);
  }

  /** Sets the start lights, and adds them and any lamps to the picture's lights. */
  shine(frame: Frame, lights: Lights, lens: Lens, quality: QualitySettings): void {
    this.switchLights(sinceGreen(frame), lights, lens);
    lights.addLamps(this.lamps, lens, quality.range);
    if (lights.areLampsLit) this.masts.showInSight(lens, quality);
    else this.masts.hide();
  }

  dispose(): void {
    for (const mesh of [
      ...this.parts,
      ...this.scenery.meshes,
      ...this.masts.meshes,
      this.boxes.mesh,
      this.startLamps.mesh,
    ])
      mesh.dispose();
  }

  private cull(eye: Readonly<Vec3>, range: number): void {
    const slack = 25;
    if (Math.hypot(eye.x - this.culledAt.x, eye.z - this.culledAt.z) < slack && range === this.culledRange) return;
    this.culledAt.copy(eye);
    this.culledRange = range;
    for (const mesh of this.parts) mesh.setEnabled(isWithin(mesh, eye, range + slack));
  }

  private placeBoxes(obstacles: readonly Obstacle[], eye: Readonly<Vec3>, range: number): void {
    for (const box of obstacles) {
      if (Math.abs(box.x - eye.x) > range || Math.abs(box.z - eye.z) > range) continue;
      this.boxPose.position.set(box.x, box.y, box.z);
      this.boxes.add(this.boxPose, box.size[0], box.size[1], box.size[2]).trim(WHITE, 0);
    }
    this.boxes.flush();
  }

  private switchLights(time: number, lights: Lights, lens: Lens): void {
    const isGlowing = lights.isOn && dot(lens.forward, this.lampPose.forward) > 0;
    const count = this.startLights.length;
    for (let i = 0; i < count; i++) {
      const place = this.startLights[i];
      this.lampPose.position.set(place[0], place[1], place[2]);
      const paint = startLightPaint(i, count, time);
      this.startLamps.add(this.lampPose).tint(paint, 1).trim(WHITE, 0);
      if (isGlowing) lights.addHalo(this.lampPose.position, paint, 1.2, 0.9, lens);
    }
    this.startLamps.flush();
  }
}
