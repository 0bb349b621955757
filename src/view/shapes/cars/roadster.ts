import { presetSpec } from "../../../car/presets.ts";
import type { Point, Shape } from "../shape.ts";
import { coachwork } from "./coachwork.ts";
import { BODY, CARBON, CHROME, GLASS } from "./paints.ts";
import { helmet, tailLamps } from "./parts.ts";
import { pair } from "./solids.ts";

function equip(shape: Shape): void {
  const screen = (x: number, rise: number): Point => [x * (1 - 0.14 * rise), 0.8 + 0.35 * rise, 0.42 - 0.36 * rise];
  shape.twoSided(GLASS + 0x203040, [screen(-0.62, 0), screen(0.62, 0), screen(0.62, 0.88), screen(-0.62, 0.88)]);
  shape.twoSided(CARBON, [screen(-0.69, 0.88), screen(0.69, 0.88), screen(0.69, 1), screen(-0.69, 1)]);
  for (const side of [-1, 1]) {
    const [inner, outer] = [0.62 * side, 0.69 * side];
    shape.twoSided(CARBON, [screen(inner, 0), screen(outer, 0), screen(outer, 0.88), screen(inner, 0.88)]);
    shape.box(0x8a4b2c, [0.33 * side, 0.75, -0.68], [0.4, 0.2, 0.12]);
    pair(shape, CHROME, [0.33 + 0.15 * side, 0.8, -0.83], [0.045, 0.25, 0.05]);
  }
  pair(shape, CHROME, [0.33, 1.05, -0.83], [0.345, 0.045, 0.05]);
  helmet(shape, [-0.33, 1.02, -0.46], 0.135);
  shape.box(0xe9e9e4, [-0.33, 0.75, -0.48], [0.42, 0.15, 0.22]);
  tailLamps(shape, [0.48, 0.54, -1.96], [0.26, 0.1, 0.05]);
  shape.box(CHROME, [0.3, 0.3, -1.97], [0.12, 0.06, 0.1]);
  pair(shape, BODY, [0.86, 0.8, 0.26], [0.15, 0.08, 0.07]);
}

/** An open two-seater, with its driver. */
export const roadster = coachwork(presetSpec("roadster"), {
  sections: [
    [-1.96, 0.72, 0.4, 0.72, 0.74],
    [-1.7, 0.82, 0.33, 0.8, 0.83],
    [-1.16, 0.87, 0.16, 0.83, 0.85],
    [-0.75, 0.85, 0.16, 0.79, 0.8],
    [0.36, 0.85, 0.16, 0.78, 0.82],
    [1.16, 0.87, 0.16, 0.78, 0.76],
    [1.55, 0.84, 0.16, 0.7, 0.7],
    [1.8, 0.75, 0.17, 0.58, 0.61],
    [1.96, 0.55, 0.2, 0.47, 0.49],
  ],
  lamps: 1.8,
  cockpit: [-0.75, 0.36],
  bonnet: 0.85,
  eye: [0, 1.27, 0.42],
  wheel: { width: 0.3, rim: 0.7, spokes: 8, solidity: 0.4 },
  equip,
});
