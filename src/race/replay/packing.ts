import { deflateSync } from "fflate";
import { inflateAtMost } from "./inflate.ts";

/** The shape of a table of whole numbers, stored row by row. Each row holds `groups` runs of the same channels. */
export interface TableShape {
  readonly rows: number;
  readonly groups: number;
  /** For each channel, whether it moves smoothly, so that its next value is best guessed from its last two. */
  readonly smooth: readonly boolean[];
}

export interface Table extends TableShape {
  readonly values: Int32Array;
}

/** The longest that a 32-bit number gets at 7 bits to a byte. */
const MOST_BYTES = 5;

function sizeOf({ rows, groups, smooth }: TableShape): number {
  return rows * groups * smooth.length;
}

/** Follows each channel through time. `visit` is given a cell and the guess at it, and returns its value. */
function walk({ rows, groups, smooth }: TableShape, visit: (cell: number, guess: number) => number): void {
  const channels = smooth.length;
  for (let channel = 0; channel < channels; channel++) {
    for (let group = 0; group < groups; group++) {
      let last = 0;
      let slope = 0;
      for (let row = 0; row < rows; row++) {
        const value = visit((row * groups + group) * channels + channel, (last + slope) | 0);
        if (smooth[channel] && row > 0) slope = (value - last) | 0;
        last = value;
      }
    }
  }
}

/** Stores how far each guess was out, which is mostly a few bits, and deflates that. Nothing is lost. */
export function pack(tables: readonly Table[]): Uint8Array {
  const bytes = new Uint8Array(MOST_BYTES * tables.reduce((sum, table) => sum + sizeOf(table), 0));
  let length = 0;
  for (const table of tables) {
    walk(table, (cell, guess) => {
      const error = (table.values[cell] - guess) | 0;
      let bits = ((error << 1) ^ (error >> 31)) >>> 0;
      for (; bits > 0x7f; bits >>>= 7) bytes[length++] = bits | 0x80;
      bytes[length++] = bits;
      return table.values[cell];
    });
  }
  // It runs between two frames of a race. The default level takes over twice as long, to save 2%.
  return deflateSync(bytes.subarray(0, length), { level: 3 });
}

/** The values of the tables that were packed. It throws unless the data fits the shapes exactly. */
export function unpack(packed: Uint8Array, shapes: readonly TableShape[]): Int32Array[] {
  const cells = shapes.reduce((sum, shape) => sum + sizeOf(shape), 0);
  const bytes = inflateAtMost(packed, MOST_BYTES * cells);
  if (bytes.length < cells) throw new RangeError("the data is too short");
  let at = 0;
  const tables = shapes.map((shape) => {
    const values = new Int32Array(sizeOf(shape));
    walk(shape, (cell, guess) => {
      let bits = 0;
      let shift = 0;
      do {
        bits |= (bytes[at] & 0x7f) << shift;
        shift += 7;
      } while (bytes[at++] > 0x7f);
      values[cell] = guess + ((bits >>> 1) ^ -(bits & 1));
      return values[cell];
    });
    return values;
  });
  if (at !== bytes.length) throw new RangeError("the data is of the wrong length");
  return tables;
}
