import type { Vec3 } from "../../math/vector.ts";
import { TrackError } from "../track-error.ts";
import type { TrackWarning } from "../types.ts";

type Place = { x: number; z: number };

const MOST_OF_A_KIND = 12;

/** Gathers what was repaired, with each place brought back into the file's coordinates. */
export class Notes {
  private readonly origin: Vec3;
  private readonly kinds = new Map<string, TrackWarning[]>();

  constructor(origin: Vec3) {
    this.origin = origin;
  }

  /** Notes "`what` at x 1, z 2: `outcome`." `kind` names such places in the plural, for when there are too many to list. */
  warn(kind: string, place: Place, what: string, outcome: string): void {
    if (!this.kinds.has(kind)) this.kinds.set(kind, []);
    this.kinds.get(kind)?.push(this.describe(place, what, `${outcome}.`));
  }

  /** Notes something that holds for the whole track, and so has no place. */
  add(kind: string, warning: TrackWarning): void {
    this.kinds.set(kind, [warning]);
  }

  refuse(place: Place, what: string, advice: string): never {
    throw new TrackError([{ path: ["points"], ...this.describe(place, what, advice) }]);
  }

  warnings(): TrackWarning[] {
    return [...this.kinds].flatMap(([kind, list]) =>
      list.length <= MOST_OF_A_KIND + 1
        ? list
        : [...list.slice(0, MOST_OF_A_KIND), { message: `There are ${list.length - MOST_OF_A_KIND} more ${kind}.` }],
    );
  }

  private describe(place: Place, what: string, rest: string): TrackWarning {
    const at = { x: place.x + this.origin.x, z: place.z + this.origin.z };
    return { message: `${what} at x ${Math.round(at.x)}, z ${Math.round(at.z)}: ${rest}`, at };
  }
}

export function placeOf(line: { x: Float64Array; z: Float64Array }, index: number): Place {
  return { x: line.x[index], z: line.z[index] };
}
