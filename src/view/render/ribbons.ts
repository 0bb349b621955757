import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Shaders/color.fragment.js";
import "@babylonjs/core/Shaders/color.vertex.js";
import { type Vec3, Vector } from "../../math/vector.ts";
import { cross, normalise, Pose } from "../pose.ts";
import type { Paint } from "../shapes/paint.ts";
import { Edge, Quads } from "./quads.ts";

/** Widths are in pixels of a picture this tall, and grow with it. */
const NOMINAL_HEIGHT = 720;
/** The share of the way to the eye. */
const MARKER_LIFT = 0.03;

/** How a line is drawn: its width, and its opacity at each end. */
export class Pen {
  constructor(
    readonly pixels: number,
    public opacity = 1,
    public endOpacity = opacity,
  ) {}
}

/** Babylon's own plain shader, which it has for WebGL and WebGPU alike. */
function createMaterial(scene: Scene): ShaderMaterial {
  const { isWebGPU } = scene.getEngine();
  const loadWgsl = async (): Promise<void> => {
    await Promise.all([
      import("@babylonjs/core/ShadersWGSL/color.vertex.js"),
      import("@babylonjs/core/ShadersWGSL/color.fragment.js"),
    ]);
  };
  const material = new ShaderMaterial("ribbons", scene, "color", {
    attributes: ["position", "color"],
    uniforms: ["world", "viewProjection"],
    defines: ["#define VERTEXALPHA"],
    needAlphaBlending: true,
    useClipPlane: false,
    shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
    extraInitializationsAsync: isWebGPU ? loadWgsl : undefined,
  });
  material.backFaceCulling = false;
  material.fogEnabled = false;
  material.doNotSerialize = true;
  material.freeze();
  return material;
}

/** Lines with a width on the screen, which WebGL's own lack. Call `begin`, draw, then `end`. */
export class Ribbons {
  private readonly quads: Quads;
  private readonly eye = new Pose();
  private readonly near = new Edge();
  private readonly far = new Edge();
  private readonly along = new Vector();
  private readonly sight = new Vector();
  /** Half a pixel in metres is the first, plus the second for each metre of depth. */
  private flatScale = 0;
  private depthScale = 0;

  constructor(name: string, scene: Scene) {
    this.quads = new Quads(name, scene);
    this.quads.mesh.material = createMaterial(scene);
  }

  begin(camera: Camera): void {
    const { m } = camera.getWorldMatrix();
    const { right, up, forward, position } = this.eye;
    right.set(m[0], m[1], m[2]);
    up.set(m[4], m[5], m[6]);
    const ahead = camera.getScene().useRightHandedSystem ? -1 : 1;
    forward.set(ahead * m[8], ahead * m[9], ahead * m[10]);
    position.set(m[12], m[13], m[14]);
    const height = Math.min(NOMINAL_HEIGHT, camera.getEngine().getRenderHeight());
    const halfPixel = 1 / Math.abs(camera.getProjectionMatrix().m[5]) / height;
    const flat = camera.mode === Camera.ORTHOGRAPHIC_CAMERA;
    this.flatScale = flat ? halfPixel : 0;
    this.depthScale = flat ? 0 : halfPixel;
  }

  line(from: Readonly<Vec3>, to: Readonly<Vec3>, paint: Paint, pen: Pen): void {
    const { near, far, sight, eye } = this;
    if (this.depthScale > 0) sight.copy(from).addScaled(eye.position, -1);
    else sight.copy(eye.forward);
    far.side.copy(normalise(cross(this.along.copy(to).addScaled(from, -1), sight, near.side)));
    near.middle.copy(from);
    far.middle.copy(to);
    near.opacity = pen.opacity;
    far.opacity = pen.endOpacity;
    this.widen(near, pen);
    this.widen(far, pen);
    this.quads.add(near, far, paint);
  }

  /** A diamond. It is brought toward the eye, so that the surface it marks doesn't cut it in half. */
  marker(point: Readonly<Vec3>, paint: Paint, pen: Pen): void {
    const { near, far, eye, sight, along } = this;
    sight.copy(point).addScaled(eye.position, -1);
    near.middle.copy(point);
    near.side.copy(eye.right).addScaled(eye.up, 1);
    far.middle.copy(point);
    far.side.copy(eye.right).addScaled(eye.up, -1);
    this.widen(near, pen);
    this.widen(far, pen);
    along.copy(far.side);
    far.side.copy(near.side);
    near.middle.addScaled(sight, -MARKER_LIFT).addScaled(along, -1);
    far.middle.addScaled(sight, -MARKER_LIFT).addScaled(along, 1);
    near.opacity = pen.opacity;
    far.opacity = pen.opacity;
    this.quads.add(near, far, paint);
  }

  end(): void {
    this.quads.flush();
  }

  dispose(): void {
    this.quads.mesh.dispose(false, true);
  }

  /** Turns an edge's side from pen widths into metres. It is negative behind the eye, which keeps a passing line even. */
  private widen({ middle: { x, y, z }, side }: Edge, pen: Pen): void {
    const { position, forward } = this.eye;
    const depth = (x - position.x) * forward.x + (y - position.y) * forward.y + (z - position.z) * forward.z;
    const scale = pen.pixels * (this.flatScale + this.depthScale * depth);
    side.x *= scale;
    side.y *= scale;
    side.z *= scale;
  }
}
