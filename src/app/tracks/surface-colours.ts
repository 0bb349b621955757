import type { RoadSurface } from "../../track/surfaces.ts";

/** On maps, where they differ in lightness as well as in hue. */
export const SURFACE_COLOURS: Readonly<Record<RoadSurface, string>> = {
  asphalt: "#7d879e",
  wet: "#3f74e0",
  gravel: "#d2b583",
  dirt: "#a5653a",
  grass: "#5cb84a",
  snow: "#ffffff",
  ice: "#8fe8f5",
};
