export type Colour = readonly [red: number, green: number, blue: number];
/** Pixels from the top left. */
export type Corner = readonly [x: number, y: number];

/** A square RGB picture, row by row from the top. */
export class Canvas {
  readonly pixels: Buffer;

  constructor(
    readonly size: number,
    background: Colour,
  ) {
    this.pixels = Buffer.alloc(3 * size * size, Uint8Array.from(background));
  }

  /** Fills the pixels whose centres lie in a convex polygon, so that two with a side in common leave no gap. */
  fill(corners: readonly Corner[], [red, green, blue]: Colour): void {
    const { size, pixels } = this;
    const ys = corners.map(([, y]) => y);
    const end = Math.min(size, Math.round(Math.max(...ys)));
    for (let row = Math.max(0, Math.round(Math.min(...ys))); row < end; row++) {
      const y = row + 0.5;
      let [left, right] = [Infinity, -Infinity];
      for (const [i, [x0, y0]] of corners.entries()) {
        const [x1, y1] = corners[(i + 1) % corners.length];
        if (y0 < y === y1 < y) continue;
        const x = x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
        [left, right] = [Math.min(left, x), Math.max(right, x)];
      }
      for (let column = Math.max(0, Math.round(left)); column < Math.min(size, Math.round(right)); column++) {
        const at = 3 * (row * size + column);
        pixels[at] = red;
        pixels[at + 1] = green;
        pixels[at + 2] = blue;
      }
    }
  }

  /** One pixel wide. */
  line([x0, y0]: Corner, [x1, y1]: Corner, colour: Colour): void {
    const [dx, dy] = Math.abs(x1 - x0) > Math.abs(y1 - y0) ? [0, 0.5] : [0.5, 0];
    const before = (x: number, y: number): Corner => [x - dx, y - dy];
    const after = (x: number, y: number): Corner => [x + dx, y + dy];
    this.fill([before(x0, y0), before(x1, y1), after(x1, y1), after(x0, y0)], colour);
  }
}
