import { expect, test } from "vitest";
import { writeBot } from "../../src/index.ts";
import { tanh } from "../../src/learning/activation.ts";
import { SENSE_NAMES } from "../../src/learning/observation.ts";
import { between, createRandom } from "../../src/math/random.ts";
import { RaceEngine } from "../../src/race/engine.ts";
import { readRecording } from "../../src/race/replay/read.ts";
import { codeBlocks, runExample } from "../support/doc-examples.ts";
import { havok } from "../support/havok.ts";
import { start, steady } from "../support/races.ts";
import { environment, loadBot, ring } from "./support.ts";

function randomLayers(sizes) {
  const random = createRandom(5);
  const draw = (length) => Float32Array.from({ length }, () => between(random, -0.4, 0.4));
  const layers = sizes.slice(1).map((size, i) => ({ weights: draw(size * sizes[i]), biases: draw(size) }));
  layers.at(-1).biases.set([0, 1.5, -1, -1].slice(0, sizes.at(-1)));
  return layers;
}

function think(layers, observation, activate) {
  return layers.reduce(
    (inputs, { weights, biases }, layer) =>
      biases.map((bias, unit) => {
        const sum = inputs.reduce((total, input, i) => total + weights[unit * inputs.length + i] * input, bias);
        return layer === layers.length - 1 ? sum : activate(sum);
      }),
    observation,
  );
}

test.each([
  ["simple", "tanh", tanh],
  ["raw", "relu", (x) => Math.max(0, x)],
])(
  "with %s controls, %s and every sense, a bot races to the bit as its network trained",
  async (controls, activation, activate) => {
    const env = await environment({
      observation: { trafficRays: [-0.3, -0.2, -0.1, 0, 0.1], senses: SENSE_NAMES, roadAhead: [10, 40] },
      action: { controls, repeat: 4, creep: 9 },
      ending: { offRoad: null, contact: false, stall: null },
      traffic: [steady],
    });
    const layers = randomLayers([env.observationNames.length, 8, env.actionNames.length]);
    const used = new Set();
    for (let step = 0; step < 120; step++) {
      for (const [i, value] of env.observations.entries())
        if (value !== 0) used.add(env.observationNames[i].split(" ")[0]);
      env.step(think(layers, env.observations, activate));
    }
    expect(used.size).toBe(SENSE_NAMES.length + 5);

    const source = writeBot({ settings: env.settings, layers, activation, note: "One\nthrow 1" });
    expect(source).not.toMatch(/\bimport\b/);
    const { starts, seed, result } = readRecording(env.replay(0, "present")).header;
    const drivers = [await loadBot(source), steady];
    const race = new RaceEngine(havok, { track: ring, drivers, starts, seed, marshals: false, timeLimit: 8 });
    expect(race.run().hash).toBe(result.hash);
    expect(race.frame.cars[0].position).toEqual(env.senses(0).position);
    race.dispose();
  },
);

test("the portable tanh is close to the true one", () => {
  for (let x = -8; x < 8; x += 0.01) expect(Math.abs(tanh(x) - Math.tanh(x))).toBeLessThan(1e-4);
});

test.each([
  [{ layers: [] }, /list of layers/],
  [{ layers: randomLayers([20, 2]) }, /2 rows of 21/],
  [{ layers: [{ weights: Array(21).fill([0, 0]), biases: [0, 0] }] }, /2 rows of 21/],
  [{ layers: randomLayers([21, 3]) }, /2 actions, not 3/],
  [{ layers: [{ weights: Array(42).fill("1); evil("), biases: [0, 0] }] }, /finite numbers/],
  [{ layers: randomLayers([21, 2]), activation: "gelu" }, /"tanh" or "relu"/],
])("bad policy %# is refused", (policy, message) => {
  expect(() => writeBot(policy)).toThrow(message);
});

test("the examples in the docs drive", async () => {
  const [loop, bot] = codeBlocks("docs/learning.md");
  const { total, recording } = await runExample(loop, {}, ["total", "recording"]);
  expect(total).toBeGreaterThan(6);
  expect(readRecording(recording).header.ticks).toBe(1200);
  const { source } = await runExample(bot, {}, ["source"]);
  const race = await start({ drivers: [await loadBot(source)], laps: 1 });
  expect(race.run().cars[0]).toMatchObject({ finished: true, offRoad: 0 });
});
