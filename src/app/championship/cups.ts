/** The championship of the user's own tracks. */
const OWN_CUP = "own";
/** Of those, the last changed. */
export const OWN_ROUNDS = { least: 2, most: 5 };

export interface Cup {
  readonly name: string;
  /** A preset; without one, the start menu's car. */
  readonly car?: string;
  /** Bundled tracks; without them, the user's. */
  readonly tracks?: readonly string[];
  /** Metres. A circuit is raced for the number of laps that comes nearest. */
  readonly distance: number;
}

/** By ids that are stored, and so can't change. */
export const CUPS: Readonly<Record<string, Cup>> = {
  karts: { name: "Kart Cup", car: "kart", tracks: ["kart", "city", "hill"], distance: 2900 },
  gt: { name: "GT Series", car: "gt", tracks: ["oval", "city", "figure-eight", "grand-prix"], distance: 6000 },
  rally: { name: "Rally Trophy", car: "rally", tracks: ["forest", "hill", "mountain"], distance: 3000 },
  [OWN_CUP]: { name: "My tracks", distance: 4000 },
};

const MOST_LAPS = 4;

export function lapsOf({ distance }: Cup, trackLength: number): number {
  return Math.min(MOST_LAPS, Math.max(1, Math.round(distance / trackLength)));
}
