/** Factorises in place a symmetric matrix whose row r holds its entries (r, r), (r, r - 1) ... (r, r - band). */
export function choleskyFactor(matrix: Float64Array, count: number, band: number): void {
  for (let row = 0; row < count; row++) {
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

/** Replaces the right-hand side `values` with the solution, given the factorised matrix. */
export function choleskySolve(matrix: Float64Array, band: number, values: Float64Array): void {
  for (let row = 0; row < values.length; row++) {
    const base = row * (band + 1);
    for (let k = Math.min(band, row); k > 0; k--) values[row] -= matrix[base + k] * values[row - k];
    values[row] /= matrix[base];
  }
  for (let row = values.length - 1; row >= 0; row--) {
    const base = row * (band + 1);
    values[row] /= matrix[base];
    for (let k = Math.min(band, row); k > 0; k--) values[row - k] -= matrix[base + k] * values[row];
  }
}
