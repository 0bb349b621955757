import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { dot, type Vec3, Vector } from "../../math/vector.ts";
import { Pose } from "../pose.ts";
import type { MapSize } from "../quality.ts";
import type { Materials } from "./materials.ts";

const SKYWARD = new Vector(0, 1, 0);
const ORIGIN = new Vector();
/** Shares of the map's side: how far from the focus shadows reach, and how far it may move before a redraw. */
const REACH = 0.38;
const DRIFT = 0.12;

/**
 * A map of shadows near the camera: of everything that stands still, or of cars. Unless it is invalidated, it is only drawn
 * again when the camera has moved some way, and always on the same grid of texels, so it costs little and its edges never crawl.
 */
export class Shadows {
  /** The middle of the map as it was last drawn. */
  readonly centre = new Vector();
  readonly span: number;
  private readonly texels: number;
  private readonly map: RenderTargetTexture;
  private readonly light = new Pose();
  private stale = true;

  constructor(
    private readonly materials: Materials,
    private readonly kind: "shadow" | "carShadow",
    { texels, span }: MapSize,
  ) {
    this.texels = texels;
    this.span = span;
    this.map = new RenderTargetTexture("shadows", texels, materials.scene, {
      generateDepthBuffer: false,
      noColorAttachment: true,
    });
    this.map.createDepthStencilTexture(Constants.LEQUAL, true, false, 1, Constants.TEXTUREFORMAT_DEPTH32_FLOAT);
    this.map.renderParticles = false;
    this.map.onClearObservable.add((engine) => engine.clear(null, false, true, false));
    materials.setMap(`${kind}Map`, this.map.depthStencilTexture);
  }

  invalidate(): void {
    this.stale = true;
  }

  /** Centres the shadows on a point, and says whether the map must be drawn again. */
  focus(point: Readonly<Vec3>): boolean {
    const { span, centre } = this;
    this.materials[this.kind].focus.set(point.x, point.z, REACH * span, span / this.texels);
    if (!this.stale && Math.hypot(point.x - centre.x, point.y - centre.y, point.z - centre.z) < DRIFT * span)
      return false;
    centre.copy(point);
    return true;
  }

  draw(casters: Mesh[]): void {
    const { light, span, centre, map, materials } = this;
    light.position.set(materials.sun.x, materials.sun.y, materials.sun.z);
    light.lookAt(ORIGIN, SKYWARD);
    const { right, up, forward } = light;
    const texel = span / this.texels;
    const [x, y, z] = [right, up, forward].map((axis) => Math.round(dot(axis, centre) / texel) * texel);
    const [across, deep] = [2 / span, 1 / span];
    materials[this.kind].matrix.fromArray(
      [
        [right.x * across, up.x * across, forward.x * deep, 0],
        [right.y * across, up.y * across, forward.y * deep, 0],
        [right.z * across, up.z * across, forward.z * deep, 0],
        [-x * across, -y * across, -z * deep, 1],
      ].flat(),
    );
    map.renderList = casters;
    // Giving a mesh the material again would make Babylon look up its shader again.
    const newcomers = casters.filter((mesh) => !mesh.getMaterialForRenderPass(map.renderPassId));
    map.setMaterialForRendering(newcomers, materials.get(`${this.kind}Caster`));
    // Shaders compile in the background, so the first tries may draw nothing.
    this.stale = !map.isReadyForRendering();
    map.render();
  }

  dispose(): void {
    this.materials[this.kind].focus.setAll(0);
    this.materials.setMap(`${this.kind}Map`, null);
    this.map.dispose();
  }
}
