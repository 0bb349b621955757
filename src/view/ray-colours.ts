/** The colours of the debug lines, for drawing them and for their legend. */
export const RAY_COLOURS = {
  clear: "#3dff6e",
  /** The ray met road or run-off, which is no obstacle. */
  ground: "#c8f5d0",
  wall: "#ff3b30",
  obstacle: "#ff3b30",
  car: "#ffc400",
  edge: "#f4f7ff",
  aim: "#2f8cff",
  path: "#ff5df0",
} as const;

/** The racing line's colours, from its slowest planned speed to its fastest. */
export const SPEED_COLOURS = ["#ff4a2e", "#ffe23a", "#2ee6d6"] as const;
