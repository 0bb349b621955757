import { buildTrack } from "../../src/track/build.ts";

const POINTS =
  "0 0 0,150 0 0,300 0 4,325 15 8,300 30 12,150 28 20,0 30 28,-25 45 31,0 60 34,150 58 36,320 70 26,400 0 14,330 -80 6,0 -90 0,-60 -45 0";

/** Three straights side by side, 30 m apart and up to 28 m above one another, joined by hairpins. */
export function terraces(theme) {
  const points = POINTS.split(",").map((point) => {
    const [x, z, y] = point.split(" ").map(Number);
    return { x, z, y };
  });
  return buildTrack({ version: 1, theme, points });
}
