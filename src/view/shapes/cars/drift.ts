import { presetSpec } from "../../../car/presets.ts";
import type { CarShape } from "../../../car/types.ts";
import type { Shape } from "../shape.ts";
import { coachwork } from "./coachwork.ts";
import { AMBER_LAMP, BODY, CARBON, CHROME, HEADLAMP, TAIL_LAMP, TRIM } from "./paints.ts";
import { blade, flares } from "./parts.ts";
import { pair, pod, tube } from "./solids.ts";

function popUpLamps(shape: Shape): void {
  for (const x of [-0.55, 0.55])
    pod(shape, BODY, x, [
      [1.62, 0.19, 0.66, 0.72],
      [1.98, 0.19, 0.6, 0.81],
    ]);
  pair(shape, HEADLAMP, [0.55, 0.66, 1.98], [0.28, 0.1, 0.02]);
}

function equip(shape: Shape, size: CarShape): void {
  flares(shape, TRIM, size, 0.93);
  popUpLamps(shape);
  // A ducktail, and louvres over the rear window.
  blade(shape, CARBON, [0.78, 0.85, -2.12], 0.26, 0.17);
  for (let slat = 0; slat < 4; slat++) {
    blade(shape, CARBON, [0.5 - 0.015 * slat, 0.975 + 0.075 * slat, -1.42 + 0.16 * slat], 0.15, -0.015);
  }
  pair(shape, TRIM, [0.87, 0.09, 0], [0.1, 0.1, 1.74]);
  shape.box(TRIM, [0, 0.07, 2], [1.74, 0.05, 0.5]);
  // The intercooler.
  shape.box(CHROME, [0, 0.19, 2.22], [0.7, 0.16, 0.03]);
  pair(shape, AMBER_LAMP, [0.56, 0.43, 2.21], [0.24, 0.05, 0.03]);
  pair(shape, CARBON, [0.86, 0.85, 0.4], [0.16, 0.08, 0.08]);
  shape.box(CARBON, [0, 0.55, -2.195], [1.54, 0.22, 0.02]);
  for (const x of [-0.62, -0.39, 0.39, 0.62])
    tube(shape, TAIL_LAMP, [x, 0.66, -2.225], [x, 0.66, -2.19], 0.095, 0.095, 8);
  for (const x of [-0.66, -0.55]) tube(shape, CHROME, [x, 0.24, -1.95], [x, 0.34, -2.27], 0.045);
}

/** A low coupé with pop-up lamps, bolted-on arches and a ducktail. */
export const drift = coachwork(presetSpec("drift"), {
  sections: [
    [-2.19, 0.82, 0.32, 0.84, 0.86],
    [-1.85, 0.86, 0.24, 0.87, 0.89],
    [-1.27, 0.87, 0.13, 0.88, 0.89],
    [-0.75, 0.86, 0.13, 0.85, 0.87],
    [0.7, 0.86, 0.13, 0.83, 0.86],
    [1.27, 0.87, 0.13, 0.82, 0.8],
    [1.7, 0.86, 0.13, 0.72, 0.72],
    [2.08, 0.84, 0.12, 0.6, 0.61],
    [2.21, 0.76, 0.12, 0.52, 0.53],
  ],
  cabin: { z: [-1.6, -0.82, 0, 0.66], height: 1.27, halfAtBase: 0.75, halfAtRoof: 0.56, pillar: -0.58 },
  bonnet: 1.02,
  eye: [0, 1.3, 0.46],
  wheel: { width: 0.3, rim: 0.8, spokes: 6, solidity: 0.3 },
  equip,
});
