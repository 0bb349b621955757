import type { CarShape } from "../../../car/types.ts";
import type { Paint } from "../paint.ts";
import { type Point, ring, type Shape } from "../shape.ts";
import { BODY, CARBON, GLASS, TAIL_LAMP, TRIM } from "./paints.ts";
import { ARCH_GAP } from "./shell.ts";
import { pair } from "./solids.ts";

/** Lamps in a dark surround, so that they show on a red car too. */
export function tailLamps(shape: Shape, [x, y, z]: Point, [width, height, depth]: Point): void {
  pair(shape, TAIL_LAMP, [x, y, z], [width, height, depth]);
  const corner = (across: number, up: number): Point => [
    x + across * (width / 2 + 0.03),
    y + height / 2 + up * (height / 2 + 0.03),
    z - 0.01,
  ];
  shape.mirrored(CARBON, [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)]);
}

/** A blade across the car that rises by `rake` toward its rear edge. */
export function blade(shape: Shape, paint: Paint, [half, y, z]: Point, chord: number, rake: number): void {
  const outline = (lift: number): Point[] => [
    [-half, y + lift, z + chord / 2],
    [half, y + lift, z + chord / 2],
    [half, y + rake + lift, z - chord / 2],
    [-half, y + rake + lift, z - chord / 2],
  ];
  shape.prism(paint, outline(0), outline(0.03));
}

export function rearWing(shape: Shape, paint: Paint, z: number, foot: number, height: number, half: number): void {
  blade(shape, paint, [half, height, z], 0.34, 0.06);
  pair(shape, CARBON, [0.42, foot, z + 0.04], [0.035, height - foot + 0.02, 0.15]);
  pair(shape, BODY, [half + 0.01, height - 0.06, z], [0.025, 0.19, 0.4]);
}

/** A lip round each wheel arch, which stands out to `half` from a flank just inside it. */
export function flares(shape: Shape, paint: Paint, { wheelbase, wheelRadius }: CarShape, half: number): void {
  const angles = [-1.85, -1.1, -0.45, 0.45, 1.1, 1.85];
  const steps = [
    [-0.06, -0.01],
    [0, -0.01],
    [0, 0.035],
    [-0.1, 0.13],
  ];
  for (const axle of [-wheelbase / 2, wheelbase / 2]) {
    const at = (angle: number, [out, wider]: Point): Point => {
      const radius = wheelRadius + ARCH_GAP + wider;
      return [half + out, wheelRadius + radius * Math.cos(angle), axle + radius * Math.sin(angle)];
    };
    for (let i = 1; i < angles.length; i++) {
      const [from, to] = [angles[i - 1], angles[i]];
      for (let step = 1; step < steps.length; step++) {
        const [inner, outer] = [steps[step - 1], steps[step]];
        shape.mirrored(paint, [at(from, inner), at(from, outer), at(to, outer), at(to, inner)]);
      }
    }
  }
}

/** A full-face helmet about a point. */
export function helmet(shape: Shape, [x, y, z]: Point, radius: number): void {
  const sides = 10;
  const [chin, cheek, brow, crown, top] = [
    [0.78, -0.9],
    [1, -0.28],
    [1, 0.28],
    [0.78, 0.74],
    [0.36, 1],
  ].map(([size, rise]) => ring(sides, size * radius, [x, y + rise * radius, z]));
  shape.band(TRIM, chin, cheek).band(TRIM, brow, crown).prism(BODY, crown, top);
  for (let i = 0; i < sides; i++) {
    const next = (i + 1) % sides;
    shape.face(i < 2 || i >= sides - 2 ? GLASS : BODY, [cheek[i], cheek[next], brow[next], brow[i]]);
  }
}
