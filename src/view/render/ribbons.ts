import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Shaders/color.fragment.js";
import "@babylonjs/core/Shaders/color.vertex.js";
import { type Vec3, Vector } from "../../math/vector.ts";
import { cross, normalise, Pose } from "../pose.ts";
import type { Paint } from "../shapes/paint.ts";
import { Quads } from "./quads.ts";

/** Widths are in pixels of a picture this tall, and grow with it. */
const NOMINAL_HEIGHT = 720;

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
  private readonly side = new Vector();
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

  /** A line, whose opacity runs from `opacity` at its start to `endOpacity`. */
  line(
    from: Readonly<Vec3>,
    to: Readonly<Vec3>,
    pixels: number,
    paint: Paint,
    opacity = 1,
    endOpacity = opacity,
  ): void {
    const { quads, side, sight, eye } = this;
    if (this.depthScale > 0) sight.copy(from).addScaled(eye.position, -1);
    else sight.copy(eye.forward);
    normalise(cross(this.along.copy(to).addScaled(from, -1), sight, side));
    const start = pixels * this.halfPixelAt(from);
    const end = pixels * this.halfPixelAt(to);
    quads.corner(from, side, -start, paint, opacity);
    quads.corner(to, side, -end, paint, endOpacity);
    quads.corner(to, side, end, paint, endOpacity);
    quads.corner(from, side, start, paint, opacity);
  }

  /** A diamond. It is brought toward the eye, so that the surface it marks doesn't cut it in half. */
  marker(point: Readonly<Vec3>, pixels: number, paint: Paint): void {
    const { quads, eye, along } = this;
    const size = pixels * this.halfPixelAt(point);
    if (size <= 0) return;
    along.copy(point).addScaled(normalise(this.sight.copy(point).addScaled(eye.position, -1)), -3 * size);
    quads.corner(along, eye.right, -size, paint, 1);
    quads.corner(along, eye.up, size, paint, 1);
    quads.corner(along, eye.right, size, paint, 1);
    quads.corner(along, eye.up, -size, paint, 1);
  }

  end(): void {
    this.quads.flush();
  }

  dispose(): void {
    this.quads.mesh.dispose(false, true);
  }

  /** Negative behind the eye, which keeps the width even along a line that passes it. */
  private halfPixelAt({ x, y, z }: Readonly<Vec3>): number {
    const { position, forward } = this.eye;
    const depth = (x - position.x) * forward.x + (y - position.y) * forward.y + (z - position.z) * forward.z;
    return this.flatScale + this.depthScale * depth;
  }
}
