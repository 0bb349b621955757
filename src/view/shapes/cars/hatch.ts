import { presetSpec } from "../../../car/presets.ts";
import { coachwork } from "./coachwork.ts";
import { CARBON, CHROME, HEADLAMP, TRIM } from "./paints.ts";
import { blade, flares, tailLamps } from "./parts.ts";
import { pair, tube } from "./solids.ts";

/** Two boxes: a short, sloping bonnet, and a tall cabin that runs right to the tail. */
export const hatch = coachwork(presetSpec("hatch"), {
  sections: [
    [-2.04, 0.78, 0.36, 0.92, 0.95],
    [-1.85, 0.85, 0.28, 0.98, 1],
    [-1.29, 0.88, 0.18, 0.98, 1],
    [-0.75, 0.87, 0.18, 0.95, 0.97],
    [0.75, 0.87, 0.18, 0.91, 0.96],
    [1.29, 0.88, 0.18, 0.87, 0.89],
    [1.7, 0.86, 0.18, 0.8, 0.82],
    [1.93, 0.8, 0.18, 0.68, 0.72],
    [2.04, 0.67, 0.2, 0.58, 0.61],
  ],
  lamps: 1.93,
  cabin: { z: [-2, -1.58, 0.14, 0.98], height: 1.45, halfAtBase: 0.77, halfAtRoof: 0.6, pillar: -0.5 },
  bonnet: 1.33,
  eye: [0, 1.38, 0.5],
  wheel: { width: 0.26, rim: 0.72, spokes: 5, solidity: 0.6 },
  equip(shape, size) {
    flares(shape, CARBON, size, 0.9);
    blade(shape, CARBON, [0.61, 1.4, -1.7], 0.32, 0.02);
    tailLamps(shape, [0.56, 0.68, -2.04], [0.28, 0.14, 0.05]);
    pair(shape, CARBON, [0.86, 0.16, 0], [0.06, 0.09, 1.76]);
    pair(shape, TRIM, [0.88, 0.94, 0.66], [0.19, 0.11, 0.09]);
    shape.box(CARBON, [0, 0.33, -2], [1.58, 0.15, 0.14]).box(CARBON, [0, 0.15, 1.9], [1.5, 0.04, 0.34]);
    shape.box(CARBON, [0, 0.52, 2.04], [1.04, 0.05, 0.03]);
    pair(shape, HEADLAMP, [0.56, 0.28, 2.04], [0.1, 0.08, 0.03]);
    for (const x of [-0.07, 0.07]) tube(shape, CHROME, [x, 0.29, -2.1], [x, 0.29, -1.95], 0.05);
  },
});
