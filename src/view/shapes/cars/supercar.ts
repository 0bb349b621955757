import { presetSpec } from "../../../car/presets.ts";
import { coachwork } from "./coachwork.ts";
import { CARBON, CHROME, TAIL_LAMP } from "./paints.ts";
import { rearWing } from "./parts.ts";
import { pair } from "./solids.ts";

/** A wedge with its cabin forward and its engine under a long, sloping back. */
export const supercar = coachwork(presetSpec("supercar"), {
  sections: [
    [-2.26, 0.82, 0.48, 0.9, 0.88],
    [-1.9, 0.89, 0.38, 0.9, 0.86],
    [-1.23, 0.93, 0.12, 0.95, 0.9],
    [-0.7, 0.89, 0.12, 0.85, 0.86],
    [0.75, 0.89, 0.12, 0.8, 0.8],
    [1.23, 0.93, 0.12, 0.84, 0.75],
    [1.78, 0.9, 0.12, 0.66, 0.56],
    [2.1, 0.8, 0.12, 0.45, 0.42],
    [2.27, 0.56, 0.12, 0.33, 0.33],
  ],
  lamps: 2.1,
  cabin: { z: [-1.85, -0.42, 0.24, 1.15], height: 1.17, halfAtBase: 0.68, halfAtRoof: 0.47 },
  bonnet: 1.5,
  eye: [0, 1.27, 0.42],
  wheel: { width: 0.32, rim: 0.76, spokes: 5, solidity: 0.25 },
  equip(shape) {
    rearWing(shape, CARBON, -2.1, 0.86, 1.0, 0.8);
    shape.box(TAIL_LAMP, [0, 0.74, -2.26], [1.48, 0.06, 0.04]);
    pair(shape, TAIL_LAMP, [0.7, 0.6, -2.26], [0.08, 0.14, 0.04]);
    pair(shape, CHROME, [0.1, 0.37, -2.27], [0.13, 0.09, 0.1]);
    pair(shape, CARBON, [0.88, 0.84, 0.66], [0.19, 0.07, 0.08]);
    pair(shape, CARBON, [0.885, 0.36, -0.6], [0.04, 0.3, 0.2]);
    shape.box(CARBON, [0, 0.09, 2.08], [1.56, 0.035, 0.44]);
  },
});
