/** A matrix within a flat array: element (i, j) is at `at + i * down + j * across`. */
export interface MatrixView {
  readonly values: Float64Array;
  readonly at: number;
  readonly down: number;
  readonly across: number;
}

export const rowMajor = (values: Float64Array, at: number, columns: number): MatrixView => ({
  values,
  at,
  down: columns,
  across: 1,
});
export const transposed = (values: Float64Array, at: number, columns: number): MatrixView => ({
  values,
  at,
  down: 1,
  across: columns,
});

/**
 * Writes a × b into `out` from `at`, row by row. Nearly all of learning's time is spent here, so it works on blocks of
 * four rows and two columns, which stay in registers. A block that would overhang repeats the last row or column.
 */
export function multiply(
  a: MatrixView,
  b: MatrixView,
  rows: number,
  inner: number,
  columns: number,
  out: Float64Array,
  at: number,
): void {
  const { values: left, across: leftStep } = a;
  const { values: right, down: rightStep } = b;
  for (let i0 = 0; i0 < rows; i0 += 4) {
    const i1 = Math.min(i0 + 1, rows - 1);
    const i2 = Math.min(i0 + 2, rows - 1);
    const i3 = Math.min(i0 + 3, rows - 1);
    const d1 = ((i1 - i0) * a.down) | 0;
    const d2 = ((i2 - i0) * a.down) | 0;
    const d3 = ((i3 - i0) * a.down) | 0;
    for (let j0 = 0; j0 < columns; j0 += 2) {
      const j1 = Math.min(j0 + 1, columns - 1);
      const next = ((j1 - j0) * b.across) | 0;
      let s00 = 0;
      let s01 = 0;
      let s10 = 0;
      let s11 = 0;
      let s20 = 0;
      let s21 = 0;
      let s30 = 0;
      let s31 = 0;
      let p = (a.at + i0 * a.down) | 0;
      let q = (b.at + j0 * b.across) | 0;
      for (let k = 0; k < inner; k++) {
        const x0 = left[p];
        const x1 = left[(p + d1) | 0];
        const x2 = left[(p + d2) | 0];
        const x3 = left[(p + d3) | 0];
        const y0 = right[q];
        const y1 = right[(q + next) | 0];
        s00 += x0 * y0;
        s01 += x0 * y1;
        s10 += x1 * y0;
        s11 += x1 * y1;
        s20 += x2 * y0;
        s21 += x2 * y1;
        s30 += x3 * y0;
        s31 += x3 * y1;
        p = (p + leftStep) | 0;
        q = (q + rightStep) | 0;
      }
      out[at + i0 * columns + j0] = s00;
      out[at + i0 * columns + j1] = s01;
      out[at + i1 * columns + j0] = s10;
      out[at + i1 * columns + j1] = s11;
      out[at + i2 * columns + j0] = s20;
      out[at + i2 * columns + j1] = s21;
      out[at + i3 * columns + j0] = s30;
      out[at + i3 * columns + j1] = s31;
    }
  }
}
