import { shade } from "../paint.ts";
import { ring, type Shape } from "../shape.ts";
import { type CarDesign, type Roundel, SMALLEST_FROM_AFAR } from "./design.ts";
import { BODY, CARBON, CHROME, TAIL_LAMP, TRIM } from "./paints.ts";
import { helmet } from "./parts.ts";
import { pair, pod, tube } from "./solids.ts";

const SUIT = shade(BODY, 0.8);
const ENGINE = 0x70767f;

function buildSteeringWheel(shape: Shape): void {
  const rim = ring(8, 0.15, [0, 0, 0]).map(([x, , up]) => [x, 0.52 + 0.64 * up, 0.2 + 0.77 * up]);
  for (let i = 0; i < rim.length; i++) tube(shape, CARBON, rim[i], rim[(i + 1) % rim.length], 0.017, 0.017, 4);
  tube(shape, CHROME, rim[2], rim[6], 0.016, 0.016, 4);
}

function buildFrame(shape: Shape): void {
  shape.box(CARBON, [0, 0.04, 0.05], [0.56, 0.025, 1.4]);
  for (const z of [-0.525, 0.525]) tube(shape, CHROME, [-0.5, 0.14, z], [0.5, 0.14, z], 0.022);
  for (const side of [-1, 1]) tube(shape, CHROME, [side * 0.29, 0.09, -0.8], [side * 0.24, 0.09, 0.75], 0.02);
  tube(shape, CHROME, [0, 0.1, 0.55], [0, 0.52, 0.2], 0.014);
  buildSteeringWheel(shape);
  shape.box(ENGINE, [0.33, 0.09, -0.36], [0.17, 0.2, 0.24]);
  for (let fin = 0; fin < 4; fin++) shape.box(CHROME, [0.33, 0.3 + 0.03 * fin, -0.36], [0.16, 0.015, 0.16]);
  tube(shape, ENGINE, [0.33, 0.3, -0.44], [0.27, 0.28, -0.66], 0.025, 0.05);
  tube(shape, CHROME, [0.3, 0.28, -0.66], [-0.3, 0.28, -0.68], 0.065, 0.04);
}

function buildBodywork(shape: Shape): void {
  pod(shape, BODY, 0, [
    [0.7, 0.56, 0.05, 0.22],
    [0.84, 0.52, 0.05, 0.19],
    [0.95, 0.34, 0.05, 0.1],
  ]);
  pod(shape, TRIM, 0, [
    [0.34, 0.14, 0.5, 0.54],
    [0.78, 0.16, 0.14, 0.22],
  ]);
  for (const x of [-0.53, 0.53]) {
    pod(shape, BODY, x, [
      [-0.35, 0.14, 0.05, 0.26],
      [0.14, 0.14, 0.05, 0.23],
      [0.33, 0.09, 0.05, 0.15],
    ]);
  }
  pair(shape, TRIM, [0.66, 0.07, -0.1], [0.03, 0.05, 0.48]);
  pod(shape, CARBON, 0, [
    [-0.93, 0.6, 0.09, 0.19],
    [-0.76, 0.67, 0.07, 0.22],
  ]);
  shape.box(BODY, [0, 0.14, -0.93], [0.26, 0.24, 0.02]);
  pair(shape, TAIL_LAMP, [0.36, 0.11, -0.93], [0.2, 0.05, 0.03]);
  // The seat.
  pod(shape, CARBON, 0, [
    [-0.52, 0.17, 0.42, 0.5],
    [-0.38, 0.21, 0.07, 0.42],
    [0, 0.2, 0.07, 0.14],
  ]);
}

function buildDriver(shape: Shape, distant: boolean): void {
  const sides = distant ? 4 : 8;
  tube(shape, SUIT, [0, 0.12, -0.18], [0, 0.6, -0.32], 0.15, 0.18, sides);
  tube(shape, TRIM, [0, 0.6, -0.32], [0, 0.69, -0.31], 0.18, 0.08, sides);
  helmet(shape, [0, 0.81, -0.28], 0.14);
  if (distant) return;
  for (const side of [-1, 1]) {
    const [shoulder, elbow, hand, hip, knee, ankle] = [
      [0.19, 0.58, -0.31],
      [0.27, 0.44, -0.04],
      [0.15, 0.53, 0.16],
      [0.09, 0.16, -0.16],
      [0.19, 0.35, 0.22],
      [0.17, 0.13, 0.58],
    ].map(([x, y, z]) => [side * x, y, z]);
    tube(shape, SUIT, shoulder, elbow, 0.065, 0.055);
    tube(shape, TRIM, elbow, hand, 0.055, 0.045);
    tube(shape, SUIT, hip, knee, 0.09, 0.07);
    tube(shape, SUIT, knee, ankle, 0.07, 0.05);
    shape.box(CARBON, [side * 0.17, 0.08, 0.62], [0.09, 0.19, 0.08]);
  }
}

const onSidePod = (side: number): Roundel => [
  [side * 0.53, 0.245, -0.105],
  [0, -0.005, side * 0.085],
  [side * 0.085, 0, 0],
];

/** A bare frame between four small wheels, most of whose height is its driver. */
export const kart: CarDesign = {
  wheel: { width: 0.2, rim: 0.55, spokes: 3, solidity: 0.7 },
  eye: [0, 0.78, -0.12],
  roundels: [
    [
      [0, 0.38, 0.56],
      [-0.11, 0, 0],
      [0, -0.065, 0.089],
    ],
    [
      [0, 0.26, -0.94],
      [0.11, 0, 0],
      [0, -0.11, 0],
    ],
    onSidePod(-1),
    onSidePod(1),
  ],
  build(shape, distant) {
    buildDriver(shape, distant);
    buildBodywork(shape);
    shape.smallest = distant ? SMALLEST_FROM_AFAR : shape.smallest;
    buildFrame(shape);
  },
};
