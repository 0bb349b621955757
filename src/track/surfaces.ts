/** What a track file may lay its road with. */
export const ROAD_SURFACES = ["asphalt", "wet", "gravel", "dirt", "grass", "snow", "ice"] as const;
/** What a road is laid with. */
export type RoadSurface = (typeof ROAD_SURFACES)[number];

/** A surface's place in this list is stored in recordings, so new ones go at the end. */
export const SURFACE_NAMES = [...ROAD_SURFACES, "kerb", "trap"] as const;
/** What a wheel rolls on. A `trap` is the deep gravel outside a corner. */
export type SurfaceName = (typeof SURFACE_NAMES)[number];

export interface Surface {
  readonly name: SurfaceName;
  /** A factor on the tyres' grip. */
  readonly grip: number;
  /** Rolling resistance over load, on top of the tyre's own. */
  readonly rolling: number;
  /** Whether a tread can dig into it. */
  readonly isLoose: boolean;
}

export const SURFACES: Readonly<Record<SurfaceName, Surface>> = {
  asphalt: { name: "asphalt", grip: 1, rolling: 0, isLoose: false },
  wet: { name: "wet", grip: 0.7, rolling: 0.002, isLoose: false },
  gravel: { name: "gravel", grip: 0.6, rolling: 0.012, isLoose: true },
  dirt: { name: "dirt", grip: 0.65, rolling: 0.015, isLoose: true },
  grass: { name: "grass", grip: 0.55, rolling: 0.045, isLoose: true },
  snow: { name: "snow", grip: 0.32, rolling: 0.004, isLoose: true },
  ice: { name: "ice", grip: 0.15, rolling: 0, isLoose: false },
  kerb: { name: "kerb", grip: 0.9, rolling: 0.01, isLoose: false },
  trap: { name: "trap", grip: 0.55, rolling: 0.15, isLoose: true },
};

/** By their places in `SURFACE_NAMES`. */
export const SURFACE_LIST: readonly Surface[] = /* @__PURE__ */ SURFACE_NAMES.map((name) => SURFACES[name]);
