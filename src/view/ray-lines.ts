import type { Scene } from "@babylonjs/core/scene.js";
import type { Vec3 } from "../math/vector.ts";
import { type DrawnRay, RayPainter } from "./render/ray-painter.ts";
import { Ribbons } from "./render/ribbons.ts";

export type { DrawnRay };

/** Anything with rays to draw, such as a car. World coordinates, in metres. */
export interface RaySource {
  readonly rays: readonly DrawnRay[];
  readonly extraRays?: readonly DrawnRay[];
  /** Where its driver is steering for: a blue line runs there from the first ray's origin. */
  readonly insight?: { readonly aim: Readonly<Vec3> } | undefined;
}

/** Debug lines in a scene. */
export interface RayLines {
  /** True at first. */
  visible: boolean;
  /** How many rays the last frame drew. */
  readonly count: number;
  /** Removes the lines' mesh, material and observer. */
  dispose(): void;
}

/**
 * Draws the sources' rays on every frame, in one draw call: green while clear, and in another colour with a marker on
 * a hit. It casts nothing and changes nothing. The list is read afresh each time, so add to it and remove from it freely.
 */
export function createRayLines(scene: Scene, sources: readonly RaySource[]): RayLines {
  const ribbons = new Ribbons("whisker rays", scene);
  const painter = new RayPainter(ribbons);
  const lines: RayLines = {
    visible: true,
    get count() {
      return painter.count;
    },
    dispose() {
      observer.remove(true);
      ribbons.dispose();
    },
  };
  const observer = scene.onBeforeCameraRenderObservable.add((camera) => {
    painter.count = 0;
    ribbons.begin(camera);
    for (let i = 0; lines.visible && i < sources.length; i++) {
      const { rays, extraRays, insight } = sources[i];
      painter.rays(rays);
      if (extraRays) painter.rays(extraRays);
      if (insight && rays.length > 0) painter.aim(rays[0].origin, insight.aim);
    }
    ribbons.end();
  });
  return lines;
}
