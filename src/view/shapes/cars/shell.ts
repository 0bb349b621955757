import type { CarShape } from "../../../car/types.ts";
import { clamp, lerp } from "../../../math/scalar.ts";
import type { Paint } from "../paint.ts";
import { mirror, type Point, type Shape } from "../shape.ts";
import { BODY, CARBON, FLANKS, HEADLAMP, STRIPES } from "./paints.ts";

/** Metres from the middle to the edges of the twin stripes. */
export const STRIPE_OUTER = 0.27;
export const STRIPE_INNER = 0.05;
/** Metres from a tyre to its arch, and from its middle to the inside of its well. */
export const ARCH_GAP = 0.06;
const WELL_DEPTH = 0.28;
/** The strips of skin between the points of an outline. */
const SKIN: readonly Paint[] = [CARBON, CARBON, CARBON, FLANKS, BODY, BODY, BODY, BODY, STRIPES, BODY];
const WING_STRIP = 6;
/** The points of an outline that a distant body keeps. */
const DISTANT_POINTS = [3, 5, 6, 8, 10];

/** A cut across the body, in metres: its place, half-width, and the heights of its sill, wings and middle. */
export type BodySection = readonly [z: number, half: number, sill: number, wing: number, deck: number];

/** A body below its windows. */
export interface Shell {
  /** From tail to nose. */
  readonly sections: readonly BodySection[];
  /** The z of an open cockpit's two ends, each of them a section's. */
  readonly cockpit?: readonly [number, number];
  /** The z of the section behind which headlamps lie flush in the wings. */
  readonly lamps?: number;
}

export function sectionAt({ sections }: Shell, z: number): BodySection {
  const next = clamp(sections.findLastIndex((section) => section[0] <= z) + 1, 1, sections.length - 1);
  const [a, b] = [sections[next - 1], sections[next]];
  const at = (i: number): number => lerp(a[i], b[i], (z - a[0]) / (b[0] - a[0]));
  return [z, at(1), at(2), at(3), at(4)];
}

/** The right half of a cut through the body, from under its middle, round the side, to the top of its middle. */
function outlineAt(shell: Shell, { wheelbase, track, wheelRadius }: CarShape, z: number, arched: boolean): Point[] {
  const [, half, sill, wing, deck] = sectionAt(shell, z);
  const room = (wheelRadius + ARCH_GAP) ** 2 - (Math.abs(z) - wheelbase / 2) ** 2;
  const low = arched && room > 1e-6 ? Math.min(wheelRadius + Math.sqrt(room), wing - 0.06) : sill;
  const well = Math.min(track / 2 - WELL_DEPTH, half - 0.1);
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

/** A `distant` shell has no wheel arches. */
export function buildShell(shape: Shape, shell: Shell, size: CarShape, distant: boolean): void {
  const { cockpit, lamps } = shell;
  const given = shell.sections.map(([z]) => z);
  const arches = [-1, 1]
    .flatMap((axle) =>
      [-1, -0.86, -0.48, 0.48, 0.86, 1].map(
        (part) => (axle * size.wheelbase) / 2 + part * (size.wheelRadius + ARCH_GAP),
      ),
    )
    .filter((z) => z > given[0]);
  const cuts = [...given, ...(distant ? [] : arches)].sort((a, b) => a - b);
  const outlines = cuts.map((z) => outlineAt(shell, size, z, !distant));
  const points = distant ? DISTANT_POINTS : [...outlines[0].keys()];
  for (let cut = 1; cut < cuts.length; cut++) {
    const [rear, front] = [outlines[cut - 1], outlines[cut]];
    const open = cockpit && cuts[cut - 1] >= cockpit[0] && cuts[cut] <= cockpit[1];
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1], points[i]];
      let paint = open && from > WING_STRIP ? CARBON : SKIN[from === 3 && distant ? 4 : from];
      if (from === WING_STRIP && cuts[cut] === lamps) paint = HEADLAMP;
      shape.mirrored(paint, [rear[from], rear[to], front[to], front[from]]);
    }
  }
  const whole = (half: Point[]): Point[] => [...half.slice(3), ...half.slice(3, -1).reverse().map(mirror)];
  shape.sided(-1, BODY, whole(outlines[0])).face(BODY, whole(outlines[outlines.length - 1]));
}
