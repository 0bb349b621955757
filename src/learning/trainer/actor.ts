import type { Random } from "../../math/random.ts";
import { sin } from "../../math/trig.ts";
import type { EnvironmentSettings, Policy, SenseName } from "../types.ts";
import { Network, placeLayers } from "./network.ts";
import { type Mirrored, type NetworkShape, sizesOf } from "./optimiser.ts";

const HIDDEN = [48, 48];
/** Steer and pedal: the share of the noise that each gets. */
export const NOISE_SHARES = [0.85, 2.5] as const;
export const ACTIONS = NOISE_SHARES.length;
/** Metres: half of a usual road, and the most that a ray usually reads. */
const HALF_ROAD = 5;
const USUAL_SIGHT = 80;

/** An observation less `usual`, times `gain`, is of about unit size, which is what a network learns best from. */
interface Input extends Mirrored {
  readonly usual: number;
  readonly gain: number;
}

const MOTION: Partial<Record<SenseName, Omit<Input, "twin">>> = {
  speed: { sign: 1, usual: -0.15, gain: 4 },
  sideSpeed: { sign: -1, usual: 0, gain: 3 },
  yawRate: { sign: -1, usual: 0, gain: 3 },
  lastSteer: { sign: -1, usual: 0, gain: 1 },
};

function inputsOf({ observation: { edgeRays, rayLength, senses } }: EnvironmentSettings): Input[] {
  const rays = edgeRays.map((angle, i): Input => {
    const reach = Math.sqrt(Math.min(1, Math.min(USUAL_SIGHT, HALF_ROAD / Math.abs(sin(angle))) / rayLength));
    return { twin: edgeRays.length - 1 - i, sign: 1, usual: 2 * reach - 1, gain: 1 / reach };
  });
  return [...rays, ...senses.map((name, i) => ({ ...(MOTION[name] as Input), twin: rays.length + i }))];
}

/** Near enough to a normal distribution, with arithmetic that is the same in every engine. */
export function gaussian(random: Random): number {
  let sum = -6;
  for (let i = 0; i < 12; i++) sum += random();
  return sum;
}

/** The network that drives: from what a car sees to the action that it would take. */
export class Actor {
  readonly shape: NetworkShape;
  readonly network: Network;
  private readonly inputs: readonly Input[];
  private readonly settings: EnvironmentSettings;

  constructor(settings: EnvironmentSettings, mostRows: number) {
    this.settings = settings;
    this.inputs = inputsOf(settings);
    const outputs = [
      { twin: 0, sign: -1 },
      { twin: 1, sign: 1 },
    ];
    this.shape = { inputs: this.inputs, hidden: HIDDEN, outputs };
    this.network = new Network(sizesOf(this.shape), mostRows);
  }

  /** Writes one row of an environment's observations, as the network takes it, into `out` from `at`. */
  scale(observations: Float32Array, row: number, out: Float64Array, at: number): void {
    const { inputs } = this;
    for (let i = 0; i < inputs.length; i++)
      out[at + i] = (observations[row * inputs.length + i] - inputs[i].usual) * inputs[i].gain;
  }

  /** A row of actions for each row of observations. */
  act(parameters: Float64Array, observations: Float32Array): Float64Array {
    const { network, inputs } = this;
    const rows = observations.length / inputs.length;
    for (let row = 0; row < rows; row++) this.scale(observations, row, network.inputs, row * inputs.length);
    network.forward(parameters, rows);
    return network.outputs.subarray(0, rows * ACTIONS);
  }

  /** The same network, with the scaling worked into its first layer, and rounded to keep its file small. */
  policyOf(parameters: Float64Array): Policy {
    const round = (value: number): number => Math.round(value * 1e4) / 1e4;
    const layers = placeLayers(sizesOf(this.shape)).map(({ inputs, weightsAt, biasesAt, end }, layer) => {
      const weights = parameters.slice(weightsAt, biasesAt);
      const biases = parameters.slice(biasesAt, end);
      for (let at = 0; layer === 0 && at < weights.length; at++) {
        const { usual, gain } = this.inputs[at % inputs];
        weights[at] *= gain;
        biases[Math.floor(at / inputs)] -= weights[at] * usual;
      }
      return { weights: weights.map(round), biases: biases.map(round) };
    });
    return { settings: this.settings, layers };
  }
}
