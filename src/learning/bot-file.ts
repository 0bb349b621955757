import { InputError } from "../math/errors.ts";
import { describeValue } from "../track/keys.ts";
import { ACTION_SCHEMES } from "./actions.ts";
import { ACTIVATION_SOURCES } from "./activation.ts";
import { featuresOf, HELPER_SOURCES, raysOf } from "./observation.ts";
import { requireKnownKeys, settingsOf } from "./settings.ts";
import type { Policy } from "./types.ts";

interface Layer {
  readonly rows: readonly (readonly number[])[];
  readonly biases: readonly number[];
}

function numbersOf(list: unknown, name: string): number[] {
  const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);
  if (!isList(list)) throw new InputError(`${name} must be a list of numbers, not ${describeValue(list)}.`);
  const values = Array.from(list).flatMap((value) => (isList(value) ? Array.from(value) : [value]));
  const bad = values.findIndex((value) => typeof value !== "number" || !Number.isFinite(Math.fround(value)));
  if (bad >= 0) throw new InputError(`${name} must hold finite numbers, not ${describeValue(values[bad])}.`);
  return values as number[];
}

function checkLayers(layers: Policy["layers"], observations: number, actions: number): Layer[] {
  if (!Array.isArray(layers) || layers.length === 0) throw new InputError("A policy needs a list of layers.");
  let inputs = observations;
  const checked = layers.map((layer: Policy["layers"][number], i): Layer => {
    const biases = numbersOf(layer?.biases, `layers[${i}].biases`);
    const weights = numbersOf(layer.weights, `layers[${i}].weights`);
    const [first] = Array.from<number | ArrayLike<number>>(layer.weights);
    const width = inputs;
    if (weights.length !== biases.length * width || (typeof first === "object" && first.length !== width)) {
      throw new InputError(
        `layers[${i}] has ${width} inputs and ${biases.length} biases, so its weights must be ${biases.length} rows of ${width}.`,
      );
    }
    inputs = biases.length;
    return { biases, rows: biases.map((_, row) => weights.slice(row * width, (row + 1) * width)) };
  });
  if (inputs !== actions) throw new InputError(`The last layer must give ${actions} actions, not ${inputs}.`);
  return checked;
}

/** The fewest digits that give the same 32-bit number. */
function shortest(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return short;
  }
  return Number(value.toPrecision(9));
}

function layerSource({ rows, biases }: Layer): string {
  const list = (values: readonly number[]): string => `[${values.map(shortest).join(",")}]`;
  return `  {\n    biases: ${list(biases)},\n    weights: [\n${rows.map((row) => `      ${list(row)},\n`).join("")}    ],\n  },`;
}

/** Only those that the code calls, or that those call in turn. */
function helpersFor(code: string): string {
  let helpers = "";
  for (const [name, source] of Object.entries(HELPER_SOURCES).reverse()) {
    if (`${code}${helpers}`.includes(`${name}(`)) helpers = `const ${name} = ${source};\n${helpers}`;
  }
  return helpers;
}

/**
 * Turns a trained network into the text of a bot file that imports nothing. In a race it sees and acts exactly as it did
 * in its environment. Throws an `InputError` if the layers don't fit the settings.
 */
export function writeBot(policy: Policy): string {
  requireKnownKeys(policy, ["settings", "layers", "activation", "note"], "the policy");
  const { activation = "tanh", note = "A trained driver for Whisker." } = policy;
  if (!Object.hasOwn(ACTIVATION_SOURCES, activation)) {
    throw new InputError(`activation must be "tanh" or "relu", not ${describeValue(activation)}.`);
  }
  const { observation, action } = settingsOf(policy.settings ?? {});
  const features = featuresOf(observation);
  const scheme = ACTION_SCHEMES[action.controls];
  const layers = checkLayers(policy.layers, features.length, scheme.names.length);
  const inputs = features.map(({ name, source }) => `  ${source}, // ${name}`).join("\n");
  const rays = raysOf(observation).map(
    ({ angle, length, edge }) => `  { angle: ${angle}, length: ${length}${edge ? ", edge: true" : ""} },\n`,
  );
  return `// ${String(note)
    .split(/\r\n|[\r\n\u2028\u2029]/)
    .join("\n// ")}
// Its network has layers of ${[features.length, ...layers.map(({ biases }) => biases.length)].join(", ")}, and gives ${scheme.names.join(", ")}.

export default function createDriver() {
  const layers = LAYERS.map(({ biases, weights }) => ({
    biases: Float32Array.from(biases),
    weights: weights.map((row) => Float32Array.from(row)),
  }));
  const controls = { steer: 0, accel: 0, brake: 0, handbrake: 0 };
  let action = new Float32Array(${scheme.names.length});
  let ticks = 0;
  return {
    extraRays: RAYS,
    drive(senses) {
      if (ticks++ % ${action.repeat} === 0) {
        action = think(layers, Float32Array.from(observe(senses, action), clamp));
        act(action, senses, controls, ${action.creep});
      }
      return controls;
    },
  };
}

const clamp = (x) => Math.min(1, Math.max(-1, x));
${helpersFor(inputs)}
// What the network is shown. \`action\` is the last that it took.
const observe = (senses, action) => [
${inputs}
];

function think(layers, observation) {
  let values = observation;
  for (const layer of layers) {
    const inputs = values;
    values = layer.biases.map((bias, unit) => {
      const row = layer.weights[unit];
      let sum = bias;
      for (let i = 0; i < row.length; i++) sum += row[i] * inputs[i];
      return layer === layers.at(-1) ? clamp(sum) : activate(sum);
    });
  }
  return values;
}

${ACTIVATION_SOURCES[activation]}

function act(action, senses, controls, creep) {
  ${scheme.source}
}

const RAYS = [
${rays.join("")}];

const LAYERS = [
${layers.map(layerSource).join("\n")}
];
`;
}
