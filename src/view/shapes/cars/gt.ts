import { presetSpec } from "../../../car/presets.ts";
import { coachwork } from "./coachwork.ts";
import { CARBON, CHROME, TRIM } from "./paints.ts";
import { rearWing, tailLamps } from "./parts.ts";
import { pair } from "./solids.ts";

/** A front-engined racer: a long bonnet, a short tail and a tall wing. */
export const gt = coachwork(presetSpec("gt"), {
  sections: [
    [-2.13, 0.82, 0.42, 0.83, 0.85],
    [-1.8, 0.9, 0.34, 0.87, 0.87],
    [-1.3, 0.93, 0.13, 0.88, 0.87],
    [-0.8, 0.91, 0.13, 0.83, 0.85],
    [0.7, 0.91, 0.13, 0.81, 0.84],
    [1.3, 0.93, 0.13, 0.82, 0.77],
    [1.72, 0.91, 0.13, 0.74, 0.7],
    [1.98, 0.84, 0.13, 0.6, 0.61],
    [2.13, 0.68, 0.13, 0.47, 0.49],
  ],
  lamps: 1.98,
  cabin: { z: [-1.68, -0.82, -0.08, 0.62], height: 1.2, halfAtBase: 0.74, halfAtRoof: 0.55 },
  bonnet: 1.01,
  eye: [0, 1.27, 0.42],
  wheel: { width: 0.32, rim: 0.72, spokes: 5, solidity: 0.33 },
  equip(shape) {
    rearWing(shape, TRIM, -1.98, 0.85, 1.1, 0.86);
    tailLamps(shape, [0.52, 0.62, -2.13], [0.44, 0.1, 0.05]);
    pair(shape, CHROME, [0.38, 0.33, -2.14], [0.17, 0.07, 0.1]);
    pair(shape, TRIM, [0.92, 0.84, 0.42], [0.17, 0.09, 0.08]);
    shape.box(CARBON, [0, 0.1, 1.96], [1.66, 0.035, 0.42]);
  },
});
