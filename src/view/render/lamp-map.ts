import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { type Vec3, Vector } from "../../math/vector.ts";
import type { MapSize } from "../quality.ts";
import type { Paint } from "../shapes/paint.ts";
import type { Materials } from "./materials.ts";
import { dress } from "./meshes.ts";
import { Edge, Quads } from "./quads.ts";

/** Half the width of a beam at its end, over its length. */
const SPREAD = 0.55;

/**
 * The light of every lamp and headlight near the camera, painted from above for each picture. A surface looks up its own
 * place in it, so a hundred lights cost it no more than one. The map also holds the height at which its light falls,
 * which keeps that light off the tops of trees and the road under a bridge.
 */
export class LampMap {
  private readonly map: RenderTargetTexture;
  private readonly pools: Quads;
  private readonly beams: Quads;
  private readonly near = new Edge();
  private readonly far = new Edge();
  private readonly centre = new Vector();

  constructor(
    private readonly materials: Materials,
    private readonly size: MapSize,
  ) {
    const { scene } = materials;
    // In bytes the heights are lost, and all light falls level with the followed car.
    const hasFloats = scene.getEngine().getCaps().textureHalfFloatRender;
    this.map = new RenderTargetTexture("lamps", size.texels, scene, {
      generateDepthBuffer: false,
      type: hasFloats ? Constants.TEXTURETYPE_HALF_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE,
      samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
    });
    this.map.clearColor = new Color4(0, 0, 0, 0);
    this.map.renderParticles = false;
    [this.pools, this.beams] = (["pool", "beam"] as const).map((name) => {
      const quads = new Quads(name, scene);
      dress(quads.mesh, name, materials);
      // No camera sees it.
      quads.mesh.layerMask = 0;
      return quads;
    });
    this.map.renderList = [this.pools.mesh, this.beams.mesh];
    materials.setMap("lampMap", this.map.getInternalTexture());
  }

  /** Centres the map beyond a point, in a direction of at most unit length. It keeps to one grid, so that no edge crawls. */
  focus(point: Readonly<Vec3>, ahead: Readonly<Vec3>): void {
    const { span, texels } = this.size;
    const snapped = (metres: number): number => (Math.round((metres * texels) / span) * span) / texels;
    this.centre.set(snapped(point.x + 0.3 * span * ahead.x), point.y, snapped(point.z + 0.3 * span * ahead.z));
    this.materials.lampFocus.set(this.centre.x, this.centre.y, this.centre.z, span / 2);
  }

  covers({ x, z }: Readonly<Vec3>): boolean {
    return Math.max(Math.abs(x - this.centre.x), Math.abs(z - this.centre.z)) < 0.55 * this.size.span;
  }

  /** A round pool of light. */
  addPool(middle: Readonly<Vec3>, radius: number, paint: Paint, strength: number): void {
    const { near, far } = this;
    near.middle.set(middle.x, middle.y, middle.z - radius);
    far.middle.set(middle.x, middle.y, middle.z + radius);
    far.side.copy(near.side.set(radius, 0, 0));
    near.opacity = strength;
    far.opacity = strength;
    this.pools.add(near, far, paint);
  }

  /** A fan of light, so many metres long. */
  addBeam(from: Readonly<Vec3>, along: Readonly<Vec3>, length: number, paint: Paint, strength: number): void {
    const { near, far } = this;
    near.middle.copy(from);
    far.middle.copy(from).addScaled(along, length);
    far.side.copy(near.side.set(SPREAD * length * along.z, 0, -SPREAD * length * along.x));
    near.opacity = strength;
    far.opacity = strength;
    this.beams.add(near, far, paint);
  }

  /** Paints what was added since the last time. */
  draw(): void {
    this.pools.flush();
    this.beams.flush();
    this.map.render();
  }

  dispose(): void {
    this.materials.setMap("lampMap", null);
    for (const part of [this.map, this.pools.mesh, this.beams.mesh]) part.dispose();
  }
}
