import type { CarShape } from "../../../car/types.ts";
import type { Shape } from "../shape.ts";
import { buildCabin, type Cabin } from "./cabin.ts";
import { type CarDesign, type Roundel, SMALLEST_FROM_AFAR } from "./design.ts";
import { CARBON } from "./paints.ts";
import { buildShell, type Shell, sectionAt } from "./shell.ts";

/** A car with a bonnet, doors and a tail. The doors are flat, and so is the bonnet under its number. */
interface Coachwork extends Shell, Pick<CarDesign, "wheel" | "eye"> {
  readonly cabin?: Cabin;
  /** The z of the number on the bonnet. */
  readonly bonnet: number;
  /** Adds wings, lamps and the like. */
  equip(shape: Shape, size: CarShape): void;
}

function roundelsOf(car: Coachwork): Roundel[] {
  const { sections, cabin, bonnet } = car;
  const [, half, sill, wing] = sectionAt(car, 0);
  const [tail, , tailSill, tailWing] = sections[0];
  const [behind, ahead] = [-0.25, 0.25].map((along) => sectionAt(car, bonnet + along)[4]);
  const door = (side: number): Roundel => [
    [side * half, (sill + wing) / 2 + 0.01, 0],
    [0, 0, side * 0.2],
    [0, -0.2, 0],
  ];
  const roof = ({ z, height }: Cabin): Roundel => [
    [0, height, (z[1] + z[2]) / 2],
    [0.27, 0, 0],
    [0, 0, -0.27],
  ];
  return [
    door(-1),
    door(1),
    [
      [0, sectionAt(car, bonnet)[4], bonnet],
      [-0.25, 0, 0],
      [0, (ahead - behind) / 2, 0.25],
    ],
    [
      [0, (tailSill + tailWing) / 2 + 0.025, tail - 0.012],
      [0.13, 0, 0],
      [0, -0.125, 0],
    ],
    ...(cabin ? [roof(cabin)] : []),
  ];
}

function buildDiffuserAndGrille(shape: Shape, { sections }: Shell): void {
  const [tail, , tailSill] = sections[0];
  const [nose, half, sill, wing] = sections[sections.length - 1];
  shape.box(CARBON, [0, tailSill - 0.17, tail + 0.3], [1.04, 0.23, 0.64]);
  shape.box(CARBON, [0, sill + 0.04, nose], [(half - 0.04) * 1.5, (wing - sill) * 0.6, 0.03]);
}

/** The design of a car that is drawn at `size`. */
export function coachwork(size: CarShape, car: Coachwork): CarDesign {
  return {
    wheel: car.wheel,
    eye: car.eye,
    roundels: roundelsOf(car),
    build(shape, distant) {
      buildShell(shape, car, size, distant);
      buildDiffuserAndGrille(shape, car);
      if (car.cabin) buildCabin(shape, car, car.cabin);
      shape.smallest = distant ? SMALLEST_FROM_AFAR : shape.smallest;
      car.equip(shape, size);
    },
  };
}
