import { buildTrack } from "../../track/build.ts";
import { LIMITS } from "../../track/limits.ts";
import type { RoadSurface } from "../../track/surfaces.ts";
import type { TrackChoice } from "../session/types.ts";

/** As its `trackId`, which keeps it from becoming one of the user's tracks. */
export const SKID_PAD = "skid-pad";
/** Metres to the middle of the ring. */
const RADIUS = 130;
const POINTS = 24;

/** A ring as wide as a road can be, with its barriers well out of the way. */
export function skidPad(surface: RoadSurface): TrackChoice {
  const points = Array.from({ length: POINTS }, (_, i) => {
    const angle = (2 * Math.PI * i) / POINTS;
    return { x: RADIUS * Math.cos(angle), z: RADIUS * Math.sin(angle) };
  });
  const name = `Skid pad, ${surface}`;
  const file = { version: 2, name, width: LIMITS.widestRoad, runoff: 30, surface, points } as const;
  return { track: buildTrack(file), trackId: SKID_PAD };
}
