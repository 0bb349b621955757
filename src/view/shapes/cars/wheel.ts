import type { CarShape } from "../../../car/types.ts";
import { type Point, Shape, type ShapeArrays } from "../shape.ts";
import type { WheelDesign } from "./design.ts";
import { BODY as ALLOY, TYRE } from "./paints.ts";

const onCircle = (x: number, radius: number, turns: number): Point => [
  x,
  radius * Math.cos(2 * Math.PI * turns),
  radius * Math.sin(2 * Math.PI * turns),
];

/** A ring about the x axis. */
function circle(x: number, radius: number, sides = 12): Point[] {
  return Array.from({ length: sides }, (_, i) => onCircle(x, radius, i / sides));
}

/** A right-hand wheel of unit radius and width, turning about x. */
export function buildWheel({ rim, spokes, solidity }: WheelDesign): ShapeArrays {
  const well = circle(0.46, rim - 0.1);
  const shape = new Shape()
    .sided(-1, TYRE, circle(-0.5, 1))
    .band(TYRE, circle(-0.5, 1), circle(0.4, 1))
    .band(TYRE, circle(0.4, 1), circle(0.52, rim))
    .band(ALLOY, circle(0.52, rim), well)
    .face(0x111216, well);
  const hub = circle(0.54, 0.3 * rim, spokes);
  for (let spoke = 0; spoke < spokes; spoke++) {
    const tip = [-1, 1].map((edge) => onCircle(0.5, rim - 0.06, (spoke + 0.5 + (edge * solidity) / 2) / spokes));
    shape.face(ALLOY, [hub[spoke], ...tip, hub[(spoke + 1) % spokes]]);
  }
  return shape.face(ALLOY, hub).arrays();
}

/** Four plain wheels that are part of a distant body. */
export function buildFixedWheels(
  shape: Shape,
  { wheelbase, track, width, wheelRadius }: CarShape,
  tyreWidth: number,
): void {
  // A distant body has no arches, so they must stand proud of it.
  const [inner, outer] = [(track - tyreWidth) / 2, width / 2 + 0.01];
  for (const axle of [-wheelbase / 2, wheelbase / 2]) {
    const disc = (x: number, size: number): Point[] =>
      circle(x, size * wheelRadius, 6).map(([, y, z]) => [x, y + wheelRadius, z + axle]);
    shape.prism(TYRE, disc(inner, 1.08), disc(outer, 1.08)).prism(TYRE, disc(-outer, 1.08), disc(-inner, 1.08));
    shape.mirrored(0x80858c, disc(outer + 0.02, 0.6));
  }
}
