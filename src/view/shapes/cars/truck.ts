import { presetSpec } from "../../../car/presets.ts";
import type { Paint } from "../paint.ts";
import { mirror, type Point, type Shape } from "../shape.ts";
import { buildCabin } from "./cabin.ts";
import { type CarDesign, type Roundel, SMALLEST_FROM_AFAR } from "./design.ts";
import { AMBER_LAMP, BODY, CARBON, CHROME, HEADLAMP, TRIM } from "./paints.ts";
import { blade, tailLamps } from "./parts.ts";
import { buildShell, type Shell } from "./shell.ts";
import { pair, pod, tube } from "./solids.ts";

const PANEL = 0xeceae4;
const CHASSIS = 0x33373f;
const CAB: Shell = {
  sections: [
    [1.2, 1.22, 0.5, 1.8, 1.82],
    [3.06, 1.22, 0.45, 1.8, 1.82],
    [3.26, 1.1, 0.45, 1.76, 1.8],
  ],
};
/** Metres: the cargo box. */
const BOX = { half: 1.25, floor: 1.2, top: 3.2, rear: -3.26, front: 1.08 };

function buildCab(shape: Shape, distant: boolean): void {
  buildShell(shape, CAB, presetSpec("truck"), distant);
  buildCabin(shape, CAB, { z: [1.2, 1.22, 3, 3.22], height: 2.68, halfAtBase: 1.14, halfAtRoof: 1.04, pillar: 1.9 });
  // The fairing that lifts the air over the box.
  pod(shape, BODY, 0, [
    [1.2, 1.1, 2.62, 3.18],
    [2, 1, 2.62, 3.05],
    [2.8, 0.8, 2.62, 2.72],
  ]);
}

/** Its sides are cut into slanting bands of colour. */
function buildBox(shape: Shape): void {
  const { half, floor, top, rear, front } = BOX;
  const cuts = [
    [rear, rear],
    [-2.9, -2.1],
    [-2.6, -1.8],
    [-2.45, -1.65],
    [front, front],
  ];
  [BODY, TRIM, CARBON, PANEL].forEach((paint: Paint, i) => {
    const [[lowRear, highRear], [lowFront, highFront]] = [cuts[i], cuts[i + 1]];
    const eave = [
      [half, top, highRear],
      [half, top, highFront],
    ];
    shape.mirrored(paint, [[half, floor, lowRear], ...eave, [half, floor, lowFront]]);
    shape.face(paint, [...eave.map(mirror), ...eave.toReversed()]);
  });
  const end = (z: number): Point[] => [
    [half, floor, z],
    [half, top, z],
    [-half, top, z],
    [-half, floor, z],
  ];
  shape.face(PANEL, end(front)).sided(-1, BODY, end(rear));
  shape.box(BODY, [0, floor - 0.08, (rear + front) / 2], [2 * half + 0.03, 0.24, front - rear + 0.03]);
}

function buildChassis(shape: Shape): void {
  shape.box(CHASSIS, [0, 0.5, -0.95], [1.5, 0.64, 4.4]);
  for (const side of [-1, 1]) tube(shape, CHROME, [side * 0.94, 0.7, -0.9], [side * 0.94, 0.7, 0.4], 0.3, 0.3, 8);
  pair(shape, CHASSIS, [0.98, 0.45, 0.8], [0.5, 0.6, 0.55]);
  pair(shape, CARBON, [1.03, 0.22, -2.6], [0.44, 0.9, 0.04]);
  pair(shape, CARBON, [1.03, 0.6, -1.3], [0.44, 0.52, 0.04]);
  shape.box(CHASSIS, [0, 0.62, -3.2], [2.4, 0.32, 0.12]);
  tailLamps(shape, [0.88, 0.7, -3.26], [0.46, 0.16, 0.05]);
}

function equip(shape: Shape): void {
  pod(shape, CHASSIS, 0, [
    [2.62, 1.25, 0.34, 0.82],
    [3.12, 1.25, 0.34, 0.82],
    [3.32, 1.1, 0.36, 0.8],
  ]);
  pair(shape, HEADLAMP, [0.78, 0.52, 3.32], [0.4, 0.15, 0.03]);
  pair(shape, AMBER_LAMP, [0.92, 0.92, 3.26], [0.18, 0.1, 0.03]);
  shape.box(CARBON, [0, 0.88, 3.26], [1.44, 0.74, 0.04]);
  for (let bar = 0; bar < 4; bar++) shape.box(CHROME, [0, 0.95 + 0.17 * bar, 3.28], [1.32, 0.06, 0.03]);
  blade(shape, TRIM, [1.04, 2.54, 3.12], 0.3, 0.1);
  for (const x of [-0.6, -0.2, 0.2, 0.6]) shape.box(AMBER_LAMP, [x, 2.66, 2.92], [0.16, 0.08, 0.08]);
  pair(shape, CARBON, [1.25, 1.92, 2.95], [0.16, 0.46, 0.08]);
  // The rear doors, with their locking bars.
  pair(shape, PANEL, [0.585, 1.42, BOX.rear], [1.14, 1.68, 0.03]);
  pair(shape, CHASSIS, [0.72, 1.38, BOX.rear - 0.02], [0.04, 1.76, 0.04]);
}

const onBox = (side: number): Roundel => [
  [side * BOX.half, 2.26, -0.35],
  [0, 0, side * 0.7],
  [0, -0.7, 0],
];
const onDoor = (side: number): Roundel => [
  [side * 1.22, 1.4, 2.5],
  [0, 0, side * 0.24],
  [0, -0.24, 0],
];

/** A box lorry with its cab over the engine. */
export const truck: CarDesign = {
  wheel: { width: 0.42, rim: 0.6, spokes: 8, solidity: 0.75 },
  eye: [0, 2.4, 3.3],
  roundels: [
    ...[-1, 1].flatMap((side) => [onBox(side), onDoor(side)]),
    [
      [0, 2.3, BOX.rear - 0.02],
      [0.5, 0, 0],
      [0, -0.5, 0],
    ],
    [
      [0, BOX.top, -0.3],
      [0.8, 0, 0],
      [0, 0, -0.8],
    ],
  ],
  build(shape, distant) {
    buildCab(shape, distant);
    buildBox(shape);
    shape.smallest = distant ? SMALLEST_FROM_AFAR : shape.smallest;
    buildChassis(shape);
    equip(shape);
  },
};
