/** A symmetric, positive definite system of equations with five bands: what smoothing a curve's bends comes to. */
export class Bands {
  /** Row i's entries in columns i, i + 1 and i + 2. */
  readonly main: Float64Array;
  readonly near: Float64Array;
  readonly far: Float64Array;

  constructor(size: number) {
    this.main = new Float64Array(size);
    this.near = new Float64Array(size);
    this.far = new Float64Array(size);
  }

  /** Replaces the first `size` rows by their LDLᵀ factors, with D inverted. */
  factorise(size: number): void {
    const { main, near, far } = this;
    for (let i = 0; i < size; i++) {
      const inverse = 1 / main[i];
      const first = near[i];
      const second = far[i];
      main[i] = inverse;
      near[i] = first * inverse;
      far[i] = second * inverse;
      if (i + 1 < size) {
        main[i + 1] -= first * near[i];
        near[i + 1] -= second * near[i];
      }
      if (i + 2 < size) main[i + 2] -= second * far[i];
    }
  }

  /** Replaces a right-hand side by its solution. Factorise first. */
  solve(values: Float64Array, size: number): void {
    const { main, near, far } = this;
    values[1] -= near[0] * values[0];
    for (let i = 2; i < size; i++) values[i] -= near[i - 1] * values[i - 1] + far[i - 2] * values[i - 2];
    values[size - 1] *= main[size - 1];
    values[size - 2] = values[size - 2] * main[size - 2] - near[size - 2] * values[size - 1];
    for (let i = size - 3; i >= 0; i--) {
      values[i] = values[i] * main[i] - near[i] * values[i + 1] - far[i] * values[i + 2];
    }
  }

  /** Factorises and solves a system whose bands wrap round. Its last two unknowns, which close the loop, go first. */
  solveLoop(values: Float64Array): void {
    const { main, near, far } = this;
    const open = values.length - 2;
    const [a, b] = [open, open + 1];
    const [farBeforeA, nearBeforeA, farBeforeB] = [far[a - 2], near[a - 1], far[a - 1]];
    const timesA = (column: Float64Array): number =>
      far[a] * column[0] + farBeforeA * column[a - 2] + nearBeforeA * column[a - 1];
    const timesB = (column: Float64Array): number =>
      near[b] * column[0] + far[b] * column[1] + farBeforeB * column[a - 1];
    const [byA, byB] = [new Float64Array(open), new Float64Array(open)];
    [byA[0], byA[a - 2], byA[a - 1]] = [far[a], farBeforeA, nearBeforeA];
    [byB[0], byB[1], byB[a - 1]] = [near[b], far[b], farBeforeB];
    this.factorise(open);
    for (const column of [values, byA, byB]) this.solve(column, open);

    const [aa, ab, bb] = [main[a] - timesA(byA), near[a] - timesA(byB), main[b] - timesB(byB)];
    const [restA, restB] = [values[a] - timesA(values), values[b] - timesB(values)];
    values[a] = (restA * bb - restB * ab) / (aa * bb - ab * ab);
    values[b] = (restB * aa - restA * ab) / (aa * bb - ab * ab);
    for (let i = 0; i < open; i++) values[i] -= byA[i] * values[a] + byB[i] * values[b];
  }
}
