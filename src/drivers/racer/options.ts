import { InputError } from "../../math/errors.ts";
import type { Random } from "../../math/random.ts";
import { stoppingPlace } from "../../track/grid.ts";
import { trackThrough } from "../../track/host-road.ts";
import type { CentreLine, Track, TrackPoint } from "../../track/types.ts";
import { LEVELS, type RacerLevel } from "./levels.ts";

/** What a `RacerDriver` races on, and how. Give either `centreLine` or `track`. */
export interface RacerOptions {
  /**
   * Points down the middle of your road, in driving order and in your scene's coordinates. They are joined
   * by a smooth curve. Each may give the road's `width` in metres (12 by default), or its `left` and `right`, and its `surface`.
   * Drivers given the same array share one racing line.
   */
  centreLine?: readonly Readonly<TrackPoint>[];
  /** Whether the `centreLine` is a loop, as by default. If not, the car stops at its last point. */
  closed?: boolean;
  /** A track from `parseTrack`. */
  track?: Track;
  /** `full` by default. */
  level?: RacerLevel;
  /** Numbers from 0 up to 1, which make drivers of one level differ a little. Without it they are all alike. */
  random?: Random;
}

const NAMES = ["centreLine", "closed", "track", "level", "random"];

function refuse(message: string): never {
  throw new InputError(`RacerDriver: ${message}`);
}

/** The options, checked and with their defaults. */
export function readOptions(options: RacerOptions): {
  road: CentreLine;
  stopAt: number;
  level: RacerLevel;
  random: Random;
} {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    refuse("it needs options, such as { centreLine: [{ x, z, width }, ...] } or { track }");
  }
  const { centreLine, closed = true, track, level = "full", random = () => 0.5 } = options;
  // A driver's setup may be passed whole, and holds its car.
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name) && name !== "car");
  if (unknown) refuse(`there is no option ${JSON.stringify(unknown)}. The options are ${NAMES.join(", ")}`);
  if (!LEVELS.includes(level)) refuse(`level must be one of ${LEVELS.join(", ")}, not ${JSON.stringify(level)}`);
  if (typeof closed !== "boolean") refuse(`closed must be true or false, not ${JSON.stringify(closed)}`);
  if (typeof random !== "function") refuse("random must be a function that gives numbers from 0 up to 1");
  if ((centreLine === undefined) === (track === undefined)) refuse("give either a centreLine or a track");
  if (track !== undefined && !track?.line) refuse("track must be one made by parseTrack");
  const checked = (): number => {
    const value = random();
    return value >= 0 && value <= 1 ? value : refuse(`random must give numbers from 0 up to 1, not ${String(value)}`);
  };
  // Nothing is known of what lies beside a host's road, so it is driven as a street with walls.
  const road = (track ?? trackThrough(centreLine as TrackPoint[], { runoff: 0, closed }, refuse)).line;
  return { road, stopAt: track ? stoppingPlace(road) : road.finish, level, random: checked };
}
