import { presetSpec } from "../../car/presets.ts";
import type { CarShape, PresetName } from "../../car/types.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import { BODY, type BodySection, CAR_DESIGNS, CARBON, type Cabin, type CarDesign, GLASS } from "./car-designs.ts";
import { FINISH, type Paint, WHITE } from "./paint.ts";
import { mirror, type Point, Shape, type ShapeArrays } from "./shape.ts";

const STRIPES = FINISH.stripes + WHITE;
const FLANKS = FINISH.flanks + WHITE;
const ROOF = FINISH.roof + WHITE;
const TYRE = 0x1b1c20;
const HEADLAMP = FINISH.glow + 0xfff6d8;
/** Metres from the middle to the edges of the twin stripes. */
const STRIPE_OUTER = 0.27;
const STRIPE_INNER = 0.05;
/** Metres from the middle to the inside of a wheel well, and from a tyre to its arch. */
const WELL = 0.52;
const ARCH_GAP = 0.06;
/** The strips of skin between the points of an outline. */
const SKIN: readonly Paint[] = [CARBON, CARBON, CARBON, FLANKS, BODY, BODY, BODY, BODY, STRIPES, BODY];
const WING_STRIP = 6;
/** The points of an outline that a distant body keeps. */
const DISTANT_POINTS = [3, 5, 6, 8, 10];
/** Square metres. */
const SMALLEST_FROM_AFAR = 0.03;

function sectionAt({ sections }: CarDesign, z: number): BodySection {
  const next = clamp(sections.findLastIndex((section) => section[0] <= z) + 1, 1, sections.length - 1);
  const [a, b] = [sections[next - 1], sections[next]];
  const at = (i: number): number => lerp(a[i], b[i], (z - a[0]) / (b[0] - a[0]));
  return [z, at(1), at(2), at(3), at(4)];
}

/** The right half of a cut through the body, from under its middle, round the side, to the top of its middle. */
function outlineAt(preset: PresetName, z: number, arched: boolean): Point[] {
  const { wheelbase, wheelRadius } = presetSpec(preset);
  const [, half, sill, wing, deck] = sectionAt(CAR_DESIGNS[preset], z);
  const room = (wheelRadius + ARCH_GAP) ** 2 - (Math.abs(z) - wheelbase / 2) ** 2;
  const low = arched && room > 1e-6 ? Math.min(wheelRadius + Math.sqrt(room), wing - 0.06) : sill;
  const well = Math.min(WELL, half - 0.1);
  return [
    [0, sill],
    [well, sill],
    [well, low],
    [half - (low > sill ? 0 : 0.04), low],
    [half, Math.max(low, Math.min(sill + 0.14, wing - 0.11))],
    [half, Math.max(low, wing - 0.11)],
    [half - 0.1, wing],
    [Math.max(STRIPE_OUTER + 0.05, half - 0.36), lerp(wing, deck, 0.6)],
    [STRIPE_OUTER, deck],
    [STRIPE_INNER, deck],
    [0, deck],
  ].map(([x, y]) => [x, y, z]);
}

function buildShell(shape: Shape, preset: PresetName, arched: boolean): void {
  const { sections, cockpit } = CAR_DESIGNS[preset];
  const { wheelbase, wheelRadius } = presetSpec(preset);
  const arches = [-1, 1].flatMap((axle) =>
    [-1, -0.86, -0.48, 0.48, 0.86, 1].map((part) => (axle * wheelbase) / 2 + part * (wheelRadius + ARCH_GAP)),
  );
  const cuts = [...sections.map(([z]) => z), ...(arched ? arches : [])].sort((a, b) => a - b);
  const outlines = cuts.map((z) => outlineAt(preset, z, arched));
  const points = arched ? [...outlines[0].keys()] : DISTANT_POINTS;
  const lampZ = (sections.at(-2) as BodySection)[0];
  for (let cut = 1; cut < cuts.length; cut++) {
    const [rear, front] = [outlines[cut - 1], outlines[cut]];
    const open = cockpit && cuts[cut - 1] >= cockpit[0] && cuts[cut] <= cockpit[1];
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1], points[i]];
      let paint = open && from > WING_STRIP ? CARBON : SKIN[from === 3 && !arched ? 4 : from];
      if (from === WING_STRIP && cuts[cut] === lampZ) paint = HEADLAMP;
      shape.mirrored(paint, [rear[from], rear[to], front[to], front[from]]);
    }
  }
  const tail = outlines[0].slice(3);
  const nose = (outlines.at(-1) as Point[]).slice(3);
  const whole = (half: Point[]): Point[] => [...half, ...half.slice(0, -1).reverse().map(mirror)];
  shape.sided(-1, BODY, whole(tail)).face(BODY, whole(nose));
  // The diffuser and the grille.
  shape.box(CARBON, [0, tail[0][1] - 0.17, tail[0][2] + 0.3], [2 * WELL, 0.23, 0.64]);
  shape.box(CARBON, [0, nose[0][1] + 0.04, nose[0][2]], [nose[0][0] * 1.5, (nose[3][1] - nose[0][1]) * 0.6, 0.03]);
}

/** A four-sided window, with a frame round it of a fraction of its size. */
function glaze(shape: Shape, frame: Paint, corners: readonly Point[], margin: number): void {
  const middle = [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const pane = corners.map((corner) => corner.map((value, axis) => lerp(value, middle[axis], margin)));
  shape.band(frame, corners, pane).face(GLASS, pane);
}

function buildCabin(shape: Shape, design: CarDesign, { z, height, halfAtBase, halfAtRoof }: Cabin): void {
  const foot = (at: number, half: number): Point => {
    const [, , , wing, deck] = sectionAt(design, at);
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
  glaze(shape, ROOF, side, 0.2);
  glaze(shape, ROOF, left.toReversed(), 0.2);
  glaze(shape, ROOF, [left[0], left[1], side[1], side[0]], 0.2);
  glaze(shape, ROOF, [side[3], side[2], left[2], left[3]], 0.1);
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

/** A ring about the x axis. */
function circle(x: number, radius: number, sides = 12): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * i) / sides;
    return [x, radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

function buildFixedWheels(shape: Shape, { wheelbase, width, wheelRadius }: CarShape): void {
  for (const axle of [-wheelbase / 2, wheelbase / 2]) {
    const disc = (x: number, size: number): Point[] =>
      circle(x, size * wheelRadius, 6).map(([, y, z]) => [x, y + wheelRadius, z + axle]);
    const half = width / 2 + 0.01;
    shape.prism(TYRE, disc(-half, 1.08), disc(half, 1.08)).mirrored(0x80858c, disc(half + 0.02, 0.6));
  }
}

/** A preset's body, about the car's own origin. A `distant` one is simpler, and has its wheels built in. */
export function buildBody(preset: PresetName, distant = false): ShapeArrays {
  const design = CAR_DESIGNS[preset];
  const shape = new Shape();
  buildShell(shape, preset, !distant);
  if (design.cabin) buildCabin(shape, design, design.cabin);
  if (distant) buildFixedWheels(shape, presetSpec(preset));
  shape.smallest = distant ? SMALLEST_FROM_AFAR : shape.smallest;
  design.fit(shape);
  return shape.arrays();
}

/** The roundels that carry a car's number. Their details run from -1 to 1, rightward and downward. */
export function buildNumbers(preset: PresetName): ShapeArrays {
  const design = CAR_DESIGNS[preset];
  const shape = new Shape();
  const roundel = (place: (right: number, down: number) => Point): void => {
    const corners = [-1, -1, 1, 1].map((right, i) => [right, i === 0 || i === 3 ? 1 : -1]);
    shape.face(
      WHITE,
      corners.map(([right, down]) => [...place(right, down), right, down]),
    );
  };
  const proud = 0.012;
  const [, half] = sectionAt(design, 0);
  for (const side of [-1, 1]) roundel((right, down) => [side * (half + proud), 0.48 - 0.2 * down, side * 0.2 * right]);
  roundel((right, down) => {
    const z = design.bonnet + 0.25 * down;
    return [-0.25 * right, sectionAt(design, z)[4] + proud, z];
  });
  const [tail, , sill, wing] = design.sections[0];
  roundel((right, down) => [0.13 * right, (sill + wing) / 2 + 0.025 - 0.125 * down, tail - 2 * proud]);
  if (design.cabin) {
    const { z, height } = design.cabin;
    roundel((right, down) => [0.27 * right, height + proud, (z[1] + z[2]) / 2 - 0.27 * down]);
  }
  return shape.arrays();
}

/** A right-hand wheel of unit radius and width, turning about x. */
export function buildWheel(): ShapeArrays {
  const alloy = FINISH.tint + WHITE;
  const shape = new Shape()
    .sided(-1, TYRE, circle(-0.5, 1))
    .band(TYRE, circle(-0.5, 1), circle(0.4, 1))
    .band(TYRE, circle(0.4, 1), circle(0.52, 0.72))
    .band(alloy, circle(0.52, 0.72), circle(0.46, 0.62))
    .face(0x111216, circle(0.46, 0.62));
  const [tips, hub] = [circle(0.5, 0.66, 30), circle(0.54, 0.2, 10)];
  for (let spoke = 0; spoke < 5; spoke++) {
    shape.face(alloy, [hub[spoke * 2], tips[spoke * 6 + 2], tips[spoke * 6 + 4], hub[(spoke * 2 + 2) % 10]]);
  }
  return shape.face(alloy, hub).arrays();
}
