/**
 * Symmetric, positive definite equations in which each unknown meets only its near neighbours: what smoothing a curve
 * comes to. They are solved by Cholesky's method, in linear time and with nothing allocated.
 */
export class BandedSystem {
  private readonly band: number;
  /** Row r holds the entries (r, r), (r, r - 1) ... (r, r - band). */
  private readonly matrix: Float64Array;
  private readonly rowOf: Int32Array;
  private readonly solution: Float64Array;

  /** Each unknown meets those within `reach` of it. If `closed`, the last are neighbours of the first. */
  constructor(size: number, reach: number, closed: boolean) {
    // Taking unknowns from the two ends by turns keeps neighbours on a loop close, in a band twice as wide.
    const byTurns = (i: number): number => (2 * i < size ? 2 * i : 2 * (size - i) - 1);
    this.rowOf = new Int32Array(size).map((_, i) => (closed ? byTurns(i) : i));
    this.band = closed ? 2 * reach : reach;
    this.matrix = new Float64Array(size * (this.band + 1));
    this.solution = new Float64Array(size);
  }

  clear(): void {
    this.matrix.fill(0);
  }

  /** Adds to the entry (i, j), which is also the entry (j, i). */
  add(i: number, j: number, value: number): void {
    this.matrix[this.entry(i, j)] += value;
  }

  /** Replaces the matrix with its factor. Call it once, after the last `add`. */
  factorise(): void {
    const { matrix, band } = this;
    for (let row = 0; row < this.rowOf.length; row++) {
      const first = Math.max(0, row - band);
      const base = row * (band + 2);
      for (let column = first; column <= row; column++) {
        const columnBase = column * (band + 2);
        let sum = matrix[base - column];
        for (let k = first; k < column; k++) sum -= matrix[base - k] * matrix[columnBase - k];
        matrix[base - column] = column === row ? Math.sqrt(sum) : sum / matrix[columnBase - column];
      }
    }
  }

  /** Replaces a right-hand side with its solution. Factorise first. */
  solve(values: Float64Array): void {
    const { matrix, band, rowOf, solution } = this;
    const size = rowOf.length;
    for (let i = 0; i < size; i++) solution[rowOf[i]] = values[i];
    for (let row = 0; row < size; row++) {
      const base = row * (band + 1);
      for (let k = Math.min(band, row); k > 0; k--) solution[row] -= matrix[base + k] * solution[row - k];
      solution[row] /= matrix[base];
    }
    for (let row = size - 1; row >= 0; row--) {
      const base = row * (band + 1);
      solution[row] /= matrix[base];
      for (let k = Math.min(band, row); k > 0; k--) solution[row - k] -= matrix[base + k] * solution[row];
    }
    for (let i = 0; i < size; i++) values[i] = solution[rowOf[i]];
  }

  private entry(i: number, j: number): number {
    const a = this.rowOf[i];
    const b = this.rowOf[j];
    return Math.max(a, b) * (this.band + 1) + Math.abs(a - b);
  }
}
