/** How the white player moves. */
export type Pattern = "steered" | "step" | "circle" | "stopAndGo";

/** Everything that can be changed in the lab. Lengths are in the lab's own units, and times in seconds. */
export interface FollowerSettings {
  controlGainP: number;
  controlGainI: number;
  controlGainD: number;
  mass: number;
  /** How far each link of a chain stays from the one before. */
  gap: number;
  /** A steady force on each green follower, toward -x. */
  wind: number;
  /** Whether D works on the velocity relative to the leader's, or on the follower's own. */
  damped: "relative" | "own";
  timeStep: number;
  pattern: Pattern;
  /** Green followers in use, from 1 to `CHAIN_LENGTH`. */
  links: number;
}

export const CHAIN_LENGTH = 4;
/** Units a second. */
export const PLAYER_SPEED = 10;

export const DEFAULT_SETTINGS: Readonly<FollowerSettings> = {
  controlGainP: 1000,
  controlGainI: 0,
  controlGainD: 50,
  mass: 1,
  gap: 1.5,
  wind: 0,
  damped: "relative",
  timeStep: 0.02,
  pattern: "circle",
  links: CHAIN_LENGTH,
};

/** Gains may be negative: a wrong sign is one of the lessons. */
export const SETTING_RANGES = {
  controlGainP: { min: -10_000, max: 10_000 },
  controlGainI: { min: -100_000, max: 100_000 },
  controlGainD: { min: -1000, max: 1000 },
  mass: { min: 0.1, max: 10 },
  gap: { min: 0.5, max: 3 },
  wind: { min: 0, max: 50 },
  timeStep: { min: 0.001, max: 0.05 },
} as const;

/** The D at which a follower just stops overshooting. */
export function criticalGainD({ controlGainP, mass }: FollowerSettings): number {
  return 2 * Math.sqrt(controlGainP * mass);
}

/** Semi-implicit Euler is stable only while `coarseness` is under this. */
export const STABILITY_BOUND = 4;

/** (P dt² + 2 D dt) / m, and the integral gain's small share. */
export function coarseness(settings: FollowerSettings): number {
  const { controlGainP, controlGainI, controlGainD, timeStep: dt, mass } = settings;
  return (controlGainP * dt * dt + 2 * controlGainD * dt + (controlGainI * dt * dt * dt) / 2) / mass;
}
