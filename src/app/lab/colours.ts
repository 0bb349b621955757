/** Shared by the view, the plot and the key. Each kind has its own shape too. */
export const COLOURS = {
  floor: "#121a30",
  grid: "#26325a",
  player: "#ffffff",
  red: "#ff5f56",
  blue: "#4da3ff",
  green: "#4ee38c",
  error: "#ffcf33",
  force: "#ff8be8",
  wind: "#8fb4dd",
} as const;

export const KINDS = ["red", "blue", "green"] as const;
/** Which kinds of follower are switched on. */
export type Shown = Record<(typeof KINDS)[number], boolean>;
