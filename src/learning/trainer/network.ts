import { tanh } from "../activation.ts";
import { multiply, rowMajor, transposed } from "./matrix.ts";

/** Where one layer lies in a flat list of parameters: a row of weights for each output, then the biases. */
export interface LayerPlace {
  readonly inputs: number;
  readonly outputs: number;
  readonly weightsAt: number;
  readonly biasesAt: number;
  readonly end: number;
}

export function placeLayers(sizes: readonly number[]): LayerPlace[] {
  let end = 0;
  return sizes.slice(1).map((outputs, i) => {
    const weightsAt = end;
    const biasesAt = weightsAt + sizes[i] * outputs;
    end = biasesAt + outputs;
    return { inputs: sizes[i], outputs, weightsAt, biasesAt, end };
  });
}

/** Runs a multilayer perceptron on a batch, forwards and back. It has tanh between its layers, and holds no parameters. */
export class Network {
  /** Each layer's values, with a row for each member of the batch. Write the first, and read the last. */
  readonly values: readonly Float64Array[];
  readonly inputs: Float64Array;
  readonly outputs: Float64Array;
  /** The loss's slope at each output. Write it before `backward`. */
  readonly outputSlopes: Float64Array;
  private readonly slopes: readonly Float64Array[];
  private readonly layers: readonly LayerPlace[];

  constructor(sizes: readonly number[], mostRows: number) {
    this.layers = placeLayers(sizes);
    this.values = sizes.map((size) => new Float64Array(size * mostRows));
    this.slopes = sizes.map((size) => new Float64Array(size * mostRows));
    this.inputs = this.values[0];
    this.outputs = this.values[sizes.length - 1];
    this.outputSlopes = this.slopes[sizes.length - 1];
  }

  forward(parameters: Float64Array, rows: number): void {
    const { layers, values } = this;
    for (let layer = 0; layer < layers.length; layer++) {
      const { inputs, outputs, weightsAt, biasesAt } = layers[layer];
      const out = values[layer + 1];
      const isLast = layer === layers.length - 1;
      multiply(
        rowMajor(values[layer], 0, inputs),
        transposed(parameters, weightsAt, inputs),
        rows,
        inputs,
        outputs,
        out,
        0,
      );
      for (let row = 0, at = 0; row < rows; row++) {
        for (let unit = 0; unit < outputs; unit++, at++) {
          const sum = out[at] + parameters[biasesAt + unit];
          out[at] = isLast ? sum : tanh(sum);
        }
      }
    }
  }

  /** Writes the loss's slope at each parameter, summed over the rows of the last `forward`. */
  backward(parameters: Float64Array, rows: number, gradient: Float64Array): void {
    const { layers, values, slopes } = this;
    for (let layer = layers.length - 1; layer >= 0; layer--) {
      const { inputs, outputs, weightsAt, biasesAt } = layers[layer];
      const above = slopes[layer + 1];
      const below = slopes[layer];
      const seen = values[layer];
      multiply(transposed(above, 0, outputs), rowMajor(seen, 0, inputs), outputs, rows, inputs, gradient, weightsAt);
      for (let unit = 0; unit < outputs; unit++) {
        let sum = 0;
        for (let row = 0; row < rows; row++) sum += above[row * outputs + unit];
        gradient[biasesAt + unit] = sum;
      }
      if (layer === 0) return;
      multiply(rowMajor(above, 0, outputs), rowMajor(parameters, weightsAt, inputs), rows, outputs, inputs, below, 0);
      for (let at = 0; at < rows * inputs; at++) below[at] *= 1 - seen[at] * seen[at];
    }
  }
}
