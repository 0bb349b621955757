import type { TrackWarning } from "../types.ts";
import { lapOrStage } from "./centre-line.ts";

/** The share by which repairs may change a lap without a warning of its own. */
const NOTABLE_CHANGE = 0.02;
/** Metres. A stage's ends fall on the nearest of its points, which can alone change a short one by that share. */
const ROUNDED_ENDS = 5;
const OPENING = "Repairs make ";

/** Says how much repairs changed a lap, from its length in metres as given and as built, if it is enough to matter. */
export function describeLapChange(given: number, built: number, closed: boolean): TrackWarning | undefined {
  const change = Math.abs(built / given - 1);
  if (!(change > NOTABLE_CHANGE) || (!closed && Math.abs(built - given) <= ROUNDED_ENDS)) return undefined;
  const percent = (100 * change).toFixed(change < 0.095 ? 1 : 0);
  const way = built < given ? "shorter" : "longer";
  return {
    message: `${OPENING}${lapOrStage(closed)} ${percent}% ${way}: ${Math.round(built)} m, from ${Math.round(given)} m.`,
  };
}

export const isLapChange = ({ message }: TrackWarning): boolean => message.startsWith(OPENING);
