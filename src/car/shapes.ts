import type { CarShape, PresetName } from "./types.ts";

/** Apart from the presets, so that drawing a car needs none of its physics. */
export const CAR_SHAPES: Readonly<Record<PresetName, CarShape>> = {
  gt: { length: 4.3, width: 1.86, height: 1.2, wheelbase: 2.6, track: 1.6, wheelRadius: 0.33 },
  roadster: { length: 3.92, width: 1.74, height: 1.15, wheelbase: 2.31, track: 1.5, wheelRadius: 0.31 },
  supercar: { length: 4.56, width: 1.86, height: 1.2, wheelbase: 2.46, track: 1.58, wheelRadius: 0.35 },
};
