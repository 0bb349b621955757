import type { TrackFile } from "../../track/types.ts";

/** What a first visit opens on: few enough points to invite dragging one. */
export const FIRST_TRACK: TrackFile = {
  version: 1,
  name: "My track",
  points: [
    { x: 0, z: 0 },
    { x: 150, z: 0 },
    { x: 240, z: 70 },
    { x: 190, z: 200 },
    { x: 60, z: 190 },
    { x: -50, z: 130 },
    { x: -160, z: 210 },
    { x: -290, z: 180 },
    { x: -320, z: 60 },
    { x: -230, z: 0 },
  ],
};
