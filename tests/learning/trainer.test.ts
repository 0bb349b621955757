import { expect, onTestFinished, test } from "vitest";
import { parseTrack } from "../../src/index.ts";
import { LearningEnvironment } from "../../src/learning/environment.ts";
import { Actor } from "../../src/learning/trainer/actor.ts";
import { Drills } from "../../src/learning/trainer/drills.ts";
import { Network } from "../../src/learning/trainer/network.ts";
import { Optimiser } from "../../src/learning/trainer/optimiser.ts";
import { DEFAULT_PLAN, trainingSettings } from "../../src/learning/trainer/plan.ts";
import { ShardHost } from "../../src/learning/trainer/shard-host.ts";
import { Trainer } from "../../src/learning/trainer/trainer.ts";
import { between, createRandom } from "../../src/math/random.ts";
import { havok } from "../support/havok.ts";
import { circle, start } from "../support/races.ts";
import { loadBot } from "./support.ts";

const random = createRandom(1);
const draw = (length, Type = Float64Array) => Type.from({ length }, () => between(random, -1, 1));

test("the gradient is the slope of the loss, for sizes that fill no block", () => {
  const rows = 5;
  const network = new Network([3, 7, 6, 3], rows);
  const parameters = draw(4 * 7 + 8 * 6 + 7 * 3);
  network.inputs.set(draw(3 * rows));
  network.outputSlopes.set(draw(3 * rows));
  const lossAt = (values) => {
    network.forward(values, rows);
    return network.outputs.reduce((sum, output, i) => sum + output * network.outputSlopes[i], 0);
  };
  const gradient = new Float64Array(parameters.length);
  const loss = lossAt(parameters);
  network.backward(parameters, rows, gradient);
  for (const [i, value] of parameters.entries()) {
    expect((lossAt(parameters.with(i, value + 1e-6)) - loss) / 1e-6).toBeCloseTo(gradient[i], 3);
  }
});

test.each([3, 4, 19])("with %i rays, a mirrored view gives mirrored steering, however it is trained", (rays) => {
  const actor = new Actor(trainingSettings({ ...DEFAULT_PLAN, rays }), 1);
  const optimiser = new Optimiser(actor.shape, random);
  for (let i = 0; i < 3; i++) optimiser.step([draw(optimiser.parameters.length, Float32Array)], 0.05);
  const [edges, [speed, ...turning]] = [[...draw(rays)], draw(4)];
  const [steer, pedal] = actor.act(optimiser.parameters, Float32Array.of(...edges, speed, ...turning));
  const mirrored = Float32Array.of(...edges.toReversed(), speed, ...turning.map((value) => -value));
  expect(Math.abs(steer)).toBeGreaterThan(1e-3);
  expect([...actor.act(optimiser.parameters, mirrored)]).toEqual([expect.closeTo(-steer, 6), expect.closeTo(pedal, 6)]);
});

test("drills start some cars a run-up before a crash, across a circuit's line and never behind a stage's", () => {
  const stage = parseTrack({ version: 2, closed: false, points: [0, 600].map((z) => ({ x: 0, z })) });
  const tracks = [circle(200), stage];
  const env = new LearningEnvironment(havok, { cars: 3, tracks });
  onTestFinished(() => env.dispose());
  const placeOf = (car) => [env.episode(car).track, env.senses(car).track.distance];
  const others = placeOf(2);
  const drills = new Drills(env, random);
  drills.remember({ track: 0, distance: 20 });
  drills.remember({ track: 1, distance: stage.line.start + 30 });
  const starts = Array.from({ length: 20 }, (_, turn) => {
    drills.startOne();
    return placeOf(turn % 2);
  });
  expect(new Set(starts.map(([track]) => track)).size).toBe(2);
  for (const [track, distance] of starts) {
    if (track === 1) expect(distance).toBeCloseTo(stage.line.start, 0);
    else expect(Math.abs(tracks[0].length + 20 - distance - 160)).toBeLessThan(61);
  }
  expect(placeOf(2)).toEqual(others);
});

test("a worse trial becomes the last, and leaves the best as it was", async () => {
  const speeds = [20, 10];
  const answers = {
    start: () => null,
    practise: () => ({ reward: 0, speed: 0, failures: 0, advantage: 0, advantageSquared: 1 }),
    gradient: ({ parameters: { actor, critic } }) => ({ actor, critic }),
    trial: () => ({ isClean: true, share: 1, seconds: 60, speed: speeds.shift() }),
  };
  const trainer = new Trainer({ ...DEFAULT_PLAN, rays: 3 }, [async (order) => [answers[order.type](order)]]);
  while (trainer.generation < 5) await trainer.advance();
  await trainer.finish();
  expect(trainer.bot()).toContain("This is generation 4.");
  expect(trainer.bot(trainer.last)).toContain("This is generation 5.");
});

test("a driver that knows nothing learns to lap a small circuit, and its bot file does so in a race", async () => {
  const track = circle(45);
  const host = new ShardHost(havok);
  onTestFinished(() => host.dispose());
  const trainer = new Trainer({ ...DEFAULT_PLAN, rays: 5, tracks: [track.file] }, [async (order) => host.obey(order)]);
  const first = await trainer.advance();
  let last = first;
  while (!(trainer.best?.trial.cleanLaps > 12) && trainer.generation < 12) last = await trainer.advance();
  expect(last.failures).toBeLessThan(first.failures / 2);
  const race = await start({ track, drivers: [await loadBot(trainer.bot())], laps: 1 });
  expect(race.run().cars[0]).toMatchObject({ finished: true, offRoad: 0, wallContacts: 0, resets: 0 });
}, 240_000);
