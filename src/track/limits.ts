/** Metres, where a file says nothing. */
export const DEFAULT_WIDTH = 12;
export const DEFAULT_RUNOFF = 6;
/** Metres: about a road car's turning circle, and so the tightest corner that is built unless the cars are known. */
export const USUAL_TURNING_RADIUS = 5.5;

/** What a track file may hold. Metres and degrees. */
export const LIMITS = {
  points: 200_000,
  waypoints: 10_000,
  obstacles: 2_000,
  nameLength: 200,
  shortestLap: 60,
  longestLap: 100_000,
  /** Room for any map projection of the Earth. */
  coordinate: 100_000_000,
  narrowestRoad: 3,
  widestRoad: 100,
  tightestTurn: 1,
  widestTurn: 200,
  runoff: 50,
  bank: 45,
  waypointRadius: 200,
  obstacleSize: 200,
} as const;
