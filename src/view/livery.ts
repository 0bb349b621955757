/** A car's paint, as CSS colours. */
export interface Livery {
  readonly body: string;
  readonly stripe: string;
  /** Black or white, whichever reads on `body`. */
  readonly ink: string;
}

// Neighbours on the grid differ in lightness as well as hue, and all stand out from asphalt and grass.
const BODIES = [
  "#e8322e",
  "#ffc81e",
  "#1f6fe8",
  "#f4f4ee",
  "#ff7a1a",
  "#12b8a6",
  "#8a45e0",
  "#9fe02c",
  "#f0559f",
  "#6fcdf7",
  "#0f7a45",
];
// Five stripes and eleven bodies give 55 pairs before one repeats.
const STRIPES = ["#ffffff", "#16181d", "#ffe9a8", "#12285c", "#c9f3ff"];

function isLight(colour: string): boolean {
  const bits = Number.parseInt(colour.slice(1), 16);
  return 0.3 * (bits >> 16) + 0.59 * ((bits >> 8) & 255) + 0.11 * (bits & 255) > 128;
}

/** The paint of the car in a grid slot. Its race number is `index + 1`. `body` is a colour as #rrggbb. */
export function liveryOf(index: number, body = BODIES[index % BODIES.length]): Livery {
  return { body, stripe: STRIPES[index % STRIPES.length], ink: isLight(body) ? "#16181d" : "#ffffff" };
}

const ALLOYS = [0xd5d9de, 0xd8b04a, 0x6a707a];
const PATTERNS = [0b001, 0b011, 0b110, 0b001, 0b100, 0b010, 0b011];

export function alloyOf(index: number): number {
  return ALLOYS[index % ALLOYS.length];
}

/** Bits for the stripes, the flanks and the roof: which of them take the second colour. */
export function patternOf(index: number): number {
  return PATTERNS[index % PATTERNS.length];
}
