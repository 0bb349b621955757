import { between, type Random } from "../../math/random.ts";
import { placeLayers } from "./network.ts";

/** What becomes of one number in the mirror image of the world: it moves to `twin`, and is multiplied by `sign`. */
export interface Mirrored {
  readonly twin: number;
  readonly sign: number;
}

export interface NetworkShape {
  readonly inputs: readonly Mirrored[];
  readonly hidden: readonly number[];
  readonly outputs: readonly Mirrored[];
}

export const sizesOf = ({ inputs, hidden, outputs }: NetworkShape): number[] => [
  inputs.length,
  ...hidden,
  outputs.length,
];

/** Adam's memory of the slope and of its square. */
const MOMENTUM = 0.9;
const MEMORY = 0.99;
/** So that a new network's outputs are near 0. */
const LAST_LAYER_GAIN = 0.05;

/** Each parameter's twin, where a hidden unit's is the one as far from the layer's other end. */
function mirrorParameters(shape: NetworkShape): Mirrored[] {
  const hidden = shape.hidden.map((size) => Array.from({ length: size }, (_, i) => ({ twin: size - 1 - i, sign: 1 })));
  const units = [shape.inputs, ...hidden, shape.outputs];
  return placeLayers(sizesOf(shape)).flatMap(({ inputs, weightsAt, biasesAt }, layer) => [
    ...units[layer + 1].flatMap((to) =>
      units[layer].map((from) => ({ twin: weightsAt + to.twin * inputs + from.twin, sign: to.sign * from.sign })),
    ),
    ...units[layer + 1].map(({ twin, sign }) => ({ twin: biasesAt + twin, sign })),
  ]);
}

/**
 * A network's parameters, and Adam to improve them. They are kept the same on the left as on the right, so every
 * left-hand bend teaches the right-hand one too.
 */
export class Optimiser {
  readonly parameters: Float64Array;
  private readonly mirror: readonly Mirrored[];
  private readonly mean: Float64Array;
  private readonly meanSquare: Float64Array;
  private momentumLeft = 1;
  private memoryLeft = 1;

  constructor(shape: NetworkShape, random: Random) {
    this.mirror = mirrorParameters(shape);
    const drawn = new Float64Array(this.mirror.length);
    for (const { inputs, weightsAt, biasesAt, end } of placeLayers(sizesOf(shape))) {
      const most = Math.sqrt(1.5 / inputs) * (end === drawn.length ? LAST_LAYER_GAIN : 1);
      for (let at = weightsAt; at < biasesAt; at++) drawn[at] = between(random, -most, most);
    }
    this.parameters = Float64Array.from(this.mirror, ({ twin, sign }, at) => drawn[at] + sign * drawn[twin]);
    this.mean = new Float64Array(drawn.length);
    this.meanSquare = new Float64Array(drawn.length);
  }

  /** One step down the sum of the gradients, which are added in order so that the result never varies. */
  step(gradients: readonly Float32Array[], rate: number): void {
    const { parameters, mirror, mean, meanSquare } = this;
    const sum = new Float64Array(parameters.length);
    for (const gradient of gradients) for (let at = 0; at < sum.length; at++) sum[at] += gradient[at];
    this.momentumLeft *= MOMENTUM;
    this.memoryLeft *= MEMORY;
    const size = (rate * Math.sqrt(1 - this.memoryLeft)) / (1 - this.momentumLeft);
    for (let at = 0; at < sum.length; at++) {
      const slope = sum[at] + mirror[at].sign * sum[mirror[at].twin];
      mean[at] += (1 - MOMENTUM) * (slope - mean[at]);
      meanSquare[at] += (1 - MEMORY) * (slope * slope - meanSquare[at]);
      parameters[at] -= (size * mean[at]) / (Math.sqrt(meanSquare[at]) + 1e-8);
    }
  }
}
