import { lerp } from "../../../math/scalar.ts";
import { mirror, type Point, type Shape } from "../shape.ts";
import { GLASS, ROOF, STRIPES } from "./paints.ts";
import { type Shell, STRIPE_INNER, STRIPE_OUTER, sectionAt } from "./shell.ts";

/** A closed cabin, in metres. */
export interface Cabin {
  /** The z of the rear window's foot, the roof's two ends, and the windscreen's foot. */
  readonly z: readonly [number, number, number, number];
  readonly height: number;
  readonly halfAtBase: number;
  readonly halfAtRoof: number;
  /** The z of a pillar that parts each side into two windows. */
  readonly pillar?: number;
}

/** A four-sided window, with a frame round it of a fraction of its size. */
function glaze(shape: Shape, corners: readonly Point[], margin: number): void {
  const middle = [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const pane = corners.map((corner) => corner.map((value, axis) => lerp(value, middle[axis], margin)));
  shape.band(ROOF, corners, pane).face(GLASS, pane);
}

function sideWindows([rearFoot, rearEave, frontEave, frontFoot]: readonly Point[], pillar?: number): Point[][] {
  if (pillar === undefined) return [[rearFoot, rearEave, frontEave, frontFoot]];
  const between = (a: Point, b: Point): Point =>
    a.map((value, axis) => lerp(value, b[axis], (pillar - a[2]) / (b[2] - a[2])));
  const [foot, eave] = [between(rearFoot, frontFoot), between(rearEave, frontEave)];
  return [
    [rearFoot, rearEave, eave, foot],
    [foot, eave, frontEave, frontFoot],
  ];
}

export function buildCabin(shape: Shape, shell: Shell, { z, height, halfAtBase, halfAtRoof, pillar }: Cabin): void {
  const foot = (at: number, half: number): Point => {
    const [, , , wing, deck] = sectionAt(shell, at);
    return [half, Math.min(wing, deck) - 0.01, at];
  };
  const eave = height - 0.04;
  const side = [
    foot(z[0], halfAtBase - 0.1),
    [halfAtRoof, eave, z[1]],
    [halfAtRoof, eave, z[2]],
    foot(z[3], halfAtBase),
  ];
  const left = side.map(mirror);
  for (const corners of sideWindows(side, pillar)) {
    glaze(shape, corners, 0.2);
    glaze(shape, corners.map(mirror).reverse(), 0.2);
  }
  glaze(shape, [left[0], left[1], side[1], side[0]], 0.2);
  glaze(shape, [side[3], side[2], left[2], left[3]], 0.1);
  const across = (at: number, inward: number): Point[] => [
    [halfAtRoof, eave, at],
    ...[STRIPE_OUTER, STRIPE_INNER, 0].map((x) => [x, height, at + inward]),
  ];
  const [rear, front] = [across(z[1], 0.06), across(z[2], -0.06)];
  [ROOF, STRIPES, ROOF].forEach((paint, i) => {
    shape.mirrored(paint, [rear[i], rear[i + 1], front[i + 1], front[i]]);
  });
  shape.face(ROOF, [mirror(rear[0]), mirror(rear[1]), rear[1], rear[0]]);
  shape.face(ROOF, [front[0], front[1], mirror(front[1]), mirror(front[0])]);
}
