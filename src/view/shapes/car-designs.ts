import type { PresetName } from "../../car/types.ts";
import { FINISH, WHITE } from "./paint.ts";
import { mirror, type Point, ring, type Shape } from "./shape.ts";

export const BODY = FINISH.tint + WHITE;
export const TRIM = FINISH.trim + WHITE;
export const CARBON = 0x1c1e24;
export const GLASS = FINISH.glass + 0x18222f;
const TAIL_LAMP = FINISH.lamp + 0xff2a1c;
const CHROME = 0xb8bec6;

/** A cut across the body, in metres: its place, half-width, and the heights of its sill, wings and middle. */
export type BodySection = readonly [z: number, half: number, sill: number, wing: number, deck: number];

/** A closed cabin, in metres. */
export interface Cabin {
  /** The z of the rear window's foot, the roof's two ends, and the windscreen's foot. */
  readonly z: readonly [number, number, number, number];
  readonly height: number;
  readonly halfAtBase: number;
  readonly halfAtRoof: number;
}

export interface CarDesign {
  /** From tail to nose. The doors are flat, and so is the bonnet under its number. */
  readonly sections: readonly BodySection[];
  readonly cabin?: Cabin;
  /** The z of an open cockpit's two ends, each of them a section's. */
  readonly cockpit?: readonly [number, number];
  /** The z of the number on the bonnet. */
  readonly bonnet: number;
  /** Adds wings, lamps and the like. */
  fit(shape: Shape): void;
}

function pair(shape: Shape, paint: number, base: Point, size: Point): void {
  shape.box(paint, base, size).box(paint, mirror(base), size);
}

/** Lamps in a dark surround, so that they show on a red car too. */
function tailLamps(shape: Shape, [x, y, z]: Point, [width, height, depth]: Point): void {
  pair(shape, TAIL_LAMP, [x, y, z], [width, height, depth]);
  const corner = (across: number, up: number): Point => [
    x + across * (width / 2 + 0.03),
    y + height / 2 + up * (height / 2 + 0.03),
    z - 0.01,
  ];
  shape.mirrored(CARBON, [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)]);
}

function rearWing(shape: Shape, paint: number, z: number, foot: number, height: number, half: number): void {
  const blade = (lift: number): Point[] => [
    [-half, height + lift, z + 0.17],
    [half, height + lift, z + 0.17],
    [half, height + 0.06 + lift, z - 0.17],
    [-half, height + 0.06 + lift, z - 0.17],
  ];
  shape.prism(paint, blade(0), blade(0.03));
  pair(shape, CARBON, [0.42, foot, z + 0.04], [0.035, height - foot + 0.02, 0.15]);
  pair(shape, BODY, [half + 0.01, height - 0.06, z], [0.025, 0.19, 0.4]);
}

function fitRoadster(shape: Shape): void {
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
  const helmet = [0.1, 0.14, 0.135, 0.08].map((radius, i) => ring(8, radius, [-0.33, 0.9 + 0.08 * i, -0.46]));
  shape.band(TRIM, helmet[0], helmet[1]).band(BODY, helmet[1], helmet[2]).prism(TRIM, helmet[2], helmet[3]);
  shape.box(GLASS, [-0.33, 0.98, -0.37], [0.17, 0.07, 0.11]).box(0xe9e9e4, [-0.33, 0.75, -0.48], [0.42, 0.15, 0.22]);
  tailLamps(shape, [0.48, 0.54, -1.96], [0.26, 0.1, 0.05]);
  shape.box(CHROME, [0.3, 0.3, -1.97], [0.12, 0.06, 0.1]);
  pair(shape, BODY, [0.86, 0.8, 0.26], [0.15, 0.08, 0.07]);
}

const FIRST: Readonly<Record<"gt" | "roadster" | "supercar", CarDesign>> = {
  // A front-engined racer: a long bonnet, a short tail and a tall wing.
  gt: {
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
    cabin: { z: [-1.68, -0.82, -0.08, 0.62], height: 1.2, halfAtBase: 0.74, halfAtRoof: 0.55 },
    bonnet: 1.01,
    fit(shape) {
      rearWing(shape, TRIM, -1.98, 0.85, 1.1, 0.86);
      tailLamps(shape, [0.52, 0.62, -2.13], [0.44, 0.1, 0.05]);
      pair(shape, CHROME, [0.38, 0.33, -2.14], [0.17, 0.07, 0.1]);
      pair(shape, TRIM, [0.92, 0.84, 0.42], [0.17, 0.09, 0.08]);
      shape.box(CARBON, [0, 0.1, 1.96], [1.66, 0.035, 0.42]);
    },
  },
  roadster: {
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
    cockpit: [-0.75, 0.36],
    bonnet: 0.85,
    fit: fitRoadster,
  },
  // A wedge with its cabin forward and its engine under a long, sloping back.
  supercar: {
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
    cabin: { z: [-1.85, -0.42, 0.24, 1.15], height: 1.17, halfAtBase: 0.68, halfAtRoof: 0.47 },
    bonnet: 1.5,
    fit(shape) {
      rearWing(shape, CARBON, -2.1, 0.86, 1.0, 0.8);
      shape.box(TAIL_LAMP, [0, 0.74, -2.26], [1.48, 0.06, 0.04]);
      pair(shape, TAIL_LAMP, [0.7, 0.6, -2.26], [0.08, 0.14, 0.04]);
      pair(shape, CHROME, [0.1, 0.37, -2.27], [0.13, 0.09, 0.1]);
      pair(shape, CARBON, [0.88, 0.84, 0.66], [0.19, 0.07, 0.08]);
      pair(shape, CARBON, [0.885, 0.36, -0.6], [0.04, 0.3, 0.2]);
      shape.box(CARBON, [0, 0.09, 2.08], [1.56, 0.035, 0.44]);
    },
  },
};

export const CAR_DESIGNS: Readonly<Record<PresetName, CarDesign>> = {
  ...FIRST,
  kart: FIRST.gt,
  hatch: FIRST.gt,
  rally: FIRST.gt,
  drift: FIRST.gt,
  truck: FIRST.gt,
};
