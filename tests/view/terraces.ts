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

/** A hill climb that zigzags north at 4%, with a hairpin every 250 m. */
export function switchbacks(legs, theme = "countryside") {
  const points = Array.from({ length: legs }, (_, leg) =>
    [
      [-100, 0],
      [-50, 0],
      [0, 0],
      [50, 0],
      [100, 0],
      [112, 5],
      [117, 17],
      [112, 29],
    ].map(([x, z], i) => ({
      x: leg % 2 ? -x : x,
      z: 34 * leg + z,
      y: 10 * leg + 2 * Math.min(i, 4) + 0.5 * Math.max(0, i - 4),
    })),
  );
  return buildTrack({ version: 2, closed: false, theme, width: 8, runoff: 1, points: points.flat().slice(0, -3) });
}
