import { presetSpec } from "../../../car/presets.ts";
import type { CarShape } from "../../../car/types.ts";
import type { Shape } from "../shape.ts";
import { coachwork } from "./coachwork.ts";
import { AMBER_LAMP, BODY, CARBON, CHROME, HEADLAMP, TRIM } from "./paints.ts";
import { blade, flares, tailLamps } from "./parts.ts";
import { pair, pod, tube } from "./solids.ts";

function spotLamps(shape: Shape): void {
  for (const [x, y, z] of [
    [0.14, 0.79, 2.04],
    [0.42, 0.77, 2.01],
    [0.66, 0.42, 2.08],
  ]) {
    for (const side of [-1, 1]) {
      tube(shape, CARBON, [side * x, y, z - 0.24], [side * x, y, z], 0.08, 0.13, 8);
      tube(shape, y > 0.5 ? HEADLAMP : AMBER_LAMP, [side * x, y, z], [side * x, y, z + 0.015], 0.112, 0.1, 8);
    }
  }
}

function equip(shape: Shape, size: CarShape): void {
  flares(shape, BODY, size, 0.94);
  spotLamps(shape);
  // Mud flaps.
  for (const z of [-1.72, 0.84]) pair(shape, TRIM, [0.81, 0.07, z], [0.33, 0.36, 0.025]);
  for (const x of [-0.72, 0.72]) {
    pod(shape, BODY, x, [
      [-2.08, 0.025, 1.12, 1.38],
      [-1.9, 0.025, 0.94, 1.36],
      [-1.62, 0.025, 0.94, 1],
    ]);
  }
  blade(shape, TRIM, [0.72, 1.27, -1.92], 0.36, 0.07);
  blade(shape, CARBON, [0.72, 1.08, -1.9], 0.2, 0.04);
  // The scoop on the roof.
  pod(shape, TRIM, 0, [
    [-0.12, 0.12, 1.38, 1.4],
    [0.16, 0.18, 1.36, 1.46],
  ]);
  shape.box(CARBON, [0, 1.385, 0.16], [0.28, 0.05, 0.02]);
  pair(shape, CARBON, [0.46, 0.88, 1.2], [0.2, 0.05, 0.3]);
  pair(shape, CARBON, [0.88, 0.96, 0.62], [0.17, 0.1, 0.08]);
  tailLamps(shape, [0.52, 0.72, -2.06], [0.38, 0.11, 0.05]);
  shape.box(CHROME, [0, 0.19, 1.85], [0.9, 0.06, 0.46]);
  tube(shape, CHROME, [0.62, 0.36, -2.12], [0.62, 0.36, -1.8], 0.065);
}

/** A saloon that stands high on flared arches, with spot lamps, mud flaps and a tall wing. */
export const rally = coachwork(presetSpec("rally"), {
  sections: [
    [-2.06, 0.8, 0.44, 0.93, 0.96],
    [-1.8, 0.86, 0.38, 0.97, 0.99],
    [-1.27, 0.89, 0.25, 0.97, 0.99],
    [-0.75, 0.87, 0.25, 0.95, 0.97],
    [0.75, 0.87, 0.25, 0.92, 0.96],
    [1.27, 0.89, 0.25, 0.9, 0.91],
    [1.72, 0.88, 0.25, 0.83, 0.85],
    [1.94, 0.85, 0.25, 0.72, 0.76],
    [2.05, 0.78, 0.26, 0.62, 0.65],
  ],
  lamps: 1.94,
  cabin: { z: [-1.5, -0.92, 0.2, 0.88], height: 1.39, halfAtBase: 0.77, halfAtRoof: 0.58, pillar: -0.3 },
  bonnet: 1.3,
  eye: [0, 1.4, 0.66],
  wheel: { width: 0.27, rim: 0.62, spokes: 10, solidity: 0.55 },
  equip,
});
