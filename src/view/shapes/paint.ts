/** A colour as 0xRRGGBB, with one of the finishes added to it. */
export type Paint = number;

const FINISH_UNIT = 0x100_0000;

/** How the shaders treat a face. With none, it keeps its colour and is matt. */
export const FINISH = {
  /** Multiplied by the instance's first colour. */
  tint: 1 * FINISH_UNIT,
  /** Multiplied by the instance's second colour. */
  trim: 2 * FINISH_UNIT,
  /** Three parts of a car that each livery paints in either colour. */
  stripes: 3 * FINISH_UNIT,
  flanks: 4 * FINISH_UNIT,
  roof: 5 * FINISH_UNIT,
  glass: 6 * FINISH_UNIT,
  /** Tinted, with rows of windows. */
  facade: 7 * FINISH_UNIT,
  /** Lit from within, as brightly as the instance asks. */
  lamp: 8 * FINISH_UNIT,
  /** Always lit from within. */
  glow: 9 * FINISH_UNIT,
} as const;

export const WHITE = 0xffffff;

/** The finish whose number is `index`, for a shader with a list of its own. */
export function finishNumbered(index: number): Paint {
  return index * FINISH_UNIT;
}

export function finishOf(paint: Paint): number {
  return Math.floor(paint / FINISH_UNIT);
}

export function paintFromCss(colour: string): Paint {
  return Number.parseInt(colour.slice(1), 16);
}

export function mix(from: Paint, to: Paint, fraction: number): Paint {
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >> shift) & 255;
    mixed |= Math.round(start + (((to >> shift) & 255) - start) * fraction) << shift;
  }
  return mixed;
}

/** As bright, with no hue. */
export function grey(paint: Paint): Paint {
  return 0x010101 * Math.round(0.3 * ((paint >> 16) & 255) + 0.59 * ((paint >> 8) & 255) + 0.11 * (paint & 255));
}

/** One colour seen through another. */
export function multiply(a: Paint, b: Paint): Paint {
  let product = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    product |= Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift;
  }
  return product;
}

/** Darker below 1 and lighter above, in the same finish. */
export function shade(paint: Paint, factor: number): Paint {
  let shaded = paint - (paint & WHITE);
  for (let shift = 0; shift < 24; shift += 8) {
    shaded |= Math.min(255, Math.round(((paint >> shift) & 255) * factor)) << shift;
  }
  return shaded;
}

/** Writes red, green and blue, each 0 to 1. */
export function writeColour(paint: Paint, into: Float32Array, at: number): void {
  into[at] = ((paint >> 16) & 255) / 255;
  into[at + 1] = ((paint >> 8) & 255) / 255;
  into[at + 2] = (paint & 255) / 255;
}
