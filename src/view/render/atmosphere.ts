import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { distance, type Vec3, Vector } from "../../math/vector.ts";
import { SURFACE_NAMES } from "../../track/surfaces.ts";
import type { Track } from "../../track/types.ts";
import type { Lens } from "../cameras/lens.ts";
import type { QualitySettings } from "../quality.ts";
import { buildSky } from "../shapes/sky.ts";
import { hasSheen } from "../surface-looks.ts";
import { isRaining } from "../world/daylight.ts";
import type { Palette } from "../world/palette.ts";
import type { Materials } from "./materials.ts";
import { createMesh } from "./meshes.ts";
import { Rain } from "./rain.ts";
import { Shadows } from "./shadows.ts";

/** The most metres from the middle of the rain to the followed car. */
const RAIN_LEAD = 10;

/** The sky, what falls from it, and the shadows of its sun, for one palette at one quality. */
export class Atmosphere {
  /** Of what stands still, and the point round which they are wanted. */
  readonly shadows: Shadows | undefined;
  readonly focus = new Vector();
  private readonly carShadows: Shadows | undefined;
  private readonly point = new Vector();
  private readonly sky: Mesh;
  private readonly rain: Rain | undefined;

  constructor(materials: Materials, { theme, line }: Track, palette: Palette, quality: QualitySettings) {
    materials.setPalette(palette);
    const surfaces = [...new Set(line.surface)].map((surface) => SURFACE_NAMES[surface]);
    materials.setRoad({
      hasSheen: isRaining(palette) || surfaces.some(hasSheen),
      isAllAsphalt: surfaces.every((surface) => surface === "asphalt"),
    });
    materials.setGloss(quality.isGlossy);
    this.sky = createMesh(buildSky(theme, palette), "sky", materials);
    this.sky.alwaysSelectAsActiveMesh = true;
    if (palette.isOvercast) this.rain = new Rain(materials, palette.isSnowy ? "snow" : "rain", quality.drops);
    const { shadowMap, carShadowMap } = quality;
    this.shadows = shadowMap && new Shadows(materials, "shadow", shadowMap);
    this.carShadows = carShadowMap && new Shadows(materials, "carShadow", carShadowMap);
  }

  /** Follows a camera that watches a point. `velocity` is the camera's, and `now` the race's time. */
  follow({ position, forward }: Lens, subject: Readonly<Vec3>, velocity: Readonly<Vec3>, now: number): void {
    // Most of what a level camera sees lies beyond the car.
    const beyond = (shadows: Shadows | undefined, out: Vector): Vector => {
      const lead = 0.17 * (shadows?.span ?? 0) * (1 - Math.abs(forward.y));
      return out.set(forward.x * lead, 0, forward.z * lead).addScaled(subject, 1);
    };
    beyond(this.shadows, this.focus);
    this.carShadows?.invalidate();
    this.carShadows?.focus(beyond(this.carShadows, this.point));
    // A far camera would see none of the rain round itself.
    const gap = Math.max(0, distance(position, subject) - RAIN_LEAD);
    this.rain?.update(now, this.point.copy(position).addScaled(forward, gap), velocity);
  }

  /** Draws the cars' true shadows, if this quality has them. */
  shade(cars: { readonly casters: Mesh[] }): void {
    this.carShadows?.draw(cars.casters);
  }

  dispose(): void {
    for (const part of [this.sky, this.rain, this.shadows, this.carShadows]) part?.dispose();
  }
}
