import { expect, test } from "vitest";
import { createEnvironment, InputError, parseTrack } from "../../src/index.ts";
import { createRandom } from "../../src/math/random.ts";
import { checkRecording } from "../../src/race/replay/check.ts";
import { Playback } from "../../src/race/replay/playback.ts";
import { readRecording } from "../../src/race/replay/read.ts";
import { verifyRecording } from "../../src/race/replay/verify.ts";
import { havok } from "../support/havok.ts";
import { circle, parked } from "../support/races.ts";
import { environment, finish, follow, ring } from "./support.ts";

const ENDLESS = { offRoad: null, contact: false, stall: null };
const AT_REST = { place: "line", offset: 0, heading: 0, speed: 0 };

/** One car's observations and rewards under wild driving, in which it hits walls and starts again. */
function trace(env, car) {
  const random = createRandom(7);
  const rows = [];
  const size = env.observationNames.length;
  for (let step = 0; step < 150; step++) {
    const action = [2 * random() - 1, 1];
    env.step(Array.from({ length: env.cars }, () => action).flat());
    rows.push([...env.observations.subarray(car * size, (car + 1) * size), env.rewards[car], env.truncated[car]]);
  }
  return rows;
}

test("an episode depends on its seed alone, through crashes, whatever ran before it or beside it", async () => {
  const options = { ending: { ...ENDLESS, seconds: 6 }, tracks: [ring, circle(40)], car: ["gt", "kart"] };
  const crowd = await environment({ ...options, cars: 3, seed: 10 });
  const lone = await environment({ ...options, seed: 12 });
  const first = trace(lone, 0);
  expect(lone.lastEpisode(0).contacts).toBeGreaterThan(0);
  expect(trace(crowd, 2)).toEqual(first);
  lone.reset(12);
  expect(trace(lone, 0)).toEqual(first);
  lone.reset(13);
  expect(trace(lone, 0)).not.toEqual(first);
});

test("cars start all over the road, within the settings, and under way at once", async () => {
  const env = await environment({ cars: 40, start: { offset: 0.5, heading: 0.2, speed: 12 } });
  const spread = (read) => {
    const values = Array.from({ length: env.cars }, (_, car) => read(env.senses(car)));
    return [Math.min(...values), Math.max(...values)];
  };
  const near = (low, high, slack) => [low, high].map((end) => expect.toSatisfy((v) => Math.abs(v - end) <= slack));
  expect(spread(({ track }) => track.distance)).toEqual(near(20, ring.length - 20, 20));
  expect(spread(({ track }) => track.offset)).toEqual(near(-2, 2, 0.35));
  expect(spread(({ track }) => track.headingError)).toEqual(near(-0.17, 0.17, 0.035));
  expect(spread(({ speed }) => speed)).toEqual(near(2, 11, 2));
  env.step(follow(env));
  expect(env.episode(0).seconds).toBeCloseTo(0.1);
  expect(Math.min(...env.rewards)).toBeGreaterThan(0);
});

test("leaving the road terminates, with the last observation kept apart from the next episode's first", async () => {
  const env = await environment({ start: AT_REST });
  const first = [...env.observations];
  const episode = finish(env, () => [0, 1]);
  expect([env.terminated[0], env.truncated[0], episode.ending]).toEqual([1, 0, "offRoad"]);
  expect(episode.reward).toBeCloseTo(0.01 * episode.distance - 0.5 * episode.offRoad - 2);
  expect(env.finalObservations[env.observationNames.indexOf("edge 0°")]).toBe(-1);
  expect([...env.observations]).toEqual(first);
  expect(env.episode(0)).toMatchObject({ steps: 0, ending: null });
});

test.each([
  ["stall", {}, () => [0, -1], { seconds: expect.closeTo(3) }, 1],
  ["contact", { offRoad: null }, () => [0, 1], { contacts: 1 }, 1],
  ["seconds", { seconds: 2 }, follow, { steps: 20 }, 0],
  ["laps", { laps: 1 }, follow, { laps: [expect.closeTo(26, -0.6)], offRoad: 0 }, 0],
])("an episode ends by %s", async (name, ending, drive, expected, terminated) => {
  const env = await environment({ ending, start: AT_REST });
  expect(finish(env, drive)).toMatchObject({ ending: name, ...expected });
  expect([env.terminated[0], env.truncated[0]]).toEqual([terminated, 1 - terminated]);
});

test("each term of the reward can be set", async () => {
  const reward = { progress: 0, offRoad: 0, failure: 0, time: -1, contact: -10, steering: -100 };
  const env = await environment({ reward, ending: { offRoad: null }, start: AT_REST });
  const episode = finish(env, () => [0.1, 1]);
  expect(episode.reward).toBeCloseTo(-episode.seconds - 10 - 1);
});

test("marshals put a stuck car back only if they are asked for", async () => {
  const resets = async (marshals) => {
    const env = await environment({
      marshals,
      action: { controls: "raw" },
      ending: { ...ENDLESS, seconds: 10 },
      start: AT_REST,
    });
    return finish(env, () => [0, 0.1, 1, 1]).resets;
  };
  expect(await resets(true)).toBeGreaterThan(0);
  expect(await resets(false)).toBe(0);
});

test("traffic starts ahead, and is seen and touched", async () => {
  const observation = { edgeRays: [], trafficRays: [0], senses: [] };
  const env = await environment({ tracks: [circle(900)], traffic: [parked], observation, start: AT_REST });
  expect(env.observations[0]).toBeCloseTo(1 - Math.sqrt(23 / 200), 1);
  expect(finish(env, follow)).toMatchObject({ ending: "contact" });
  expect(env.finalObservations[0]).toBeGreaterThan(0.85);
});

test("a surface is laid on every track", async () => {
  const env = await environment({ surface: ["ice", "wet"] });
  expect(env.tracks.map(({ line }) => [...new Set(line.surface)])).toEqual([[6], [1]]);
});

test.each([[[]], [["classic", "racer:easy"]]])(
  "a replay of a crash among %j verifies, and ends where it did",
  async (traffic) => {
    const env = await environment({ traffic, car: "hatch", ending: { ...ENDLESS, seconds: 7 }, seed: 3 });
    expect(() => env.replay(0)).toThrow(/has ended yet/);
    finish(env, follow);
    const { position } = env.senses(0);
    const { contacts } = finish(env, () => [0.05, 1]);
    const recording = readRecording(env.replay(0));
    const result = verifyRecording(havok, recording, recording.track);
    expect(checkRecording(recording, recording.track)).toEqual(result);
    const learner = result.cars.find(({ driver }) => driver === "learner");
    expect(contacts).toBeGreaterThan(0);
    expect(learner.wallContacts + learner.carContacts).toBe(contacts);
    const playback = new Playback(recording, recording.track);
    playback.seek(Infinity);
    expect(playback.frame.time).toBeCloseTo(7);
    expect(playback.frame.cars[0].position.x).toBeCloseTo(position.x, 1);
    expect(playback.frame.cars[0].position.z).toBeCloseTo(position.z, 1);
  },
);

test("disposing gives Havok back all that it made", async () => {
  const counts = () => havok.HP_GetStatistics()[1];
  const before = counts();
  const env = await createEnvironment({
    tracks: [circle(50, { obstacles: [{ x: 50, z: 0, size: [1, 1, 1] }] })],
    cars: 2,
  });
  for (let i = 0; i < 5; i++) env.reset();
  env.dispose();
  expect(counts()).toEqual(before);
  expect(() => env.reset()).toThrow(/disposed/);
});

test.each([
  [{ rewards: {} }, /Unknown key "rewards".*Did you mean "reward"/],
  [{ ending: { second: 1 } }, /Unknown key "second" in ending/],
  [{ version: 2 }, /version must be 1/],
  [{ observation: { edgeRays: [45] } }, /observation.edgeRays\[0\] must be radians/],
  [{ observation: { senses: ["sped"] } }, /one of speed/],
  [{ observation: { edgeRays: [], senses: [] } }, /empty/],
  [{ action: { repeat: 1.5 } }, /action.repeat must be a whole number/],
  [{ reward: { progress: Number.NaN } }, /reward.progress must be a number/],
  [{ tracks: [] }, /at least one/],
  [{ tracks: ["oval"] }, /parseTrack/],
  [{ surface: "lava" }, /one of asphalt/],
  [{ traffic: ["nobody"] }, /no driver called/],
  [{ cars: 0 }, /number of cars/],
])("%j is refused", async (options, message) => {
  const failure = await environment(options).catch((error) => error);
  expect(failure).toBeInstanceOf(InputError);
  expect(failure.message).toMatch(message);
});

test("bad actions move no car", async () => {
  const env = await environment({ cars: 2 });
  expect(() => env.step([0, 1])).toThrow(/4 numbers/);
  expect(() => env.step([0, 1, 0, Number.NaN])).toThrow(/pedal of car 1/);
  expect(env.episode(0).steps).toBe(0);
});

test("on a stage, cars start anywhere short of the finish, where the episode ends", async () => {
  const stage = parseTrack({
    version: 2,
    closed: false,
    points: [0, 150, 300].map((z) => ({ x: z === 150 ? 15 : 0, z })),
  });
  const env = await environment({ tracks: [stage], traffic: ["racer"], ending: { contact: false } });
  const origins = [];
  for (let i = 0; i < 3; i++) {
    const origin = env.senses(0).track.progress;
    const episode = finish(env, follow);
    expect([episode.ending, env.terminated[0]]).toEqual(["finish", 1]);
    expect(origin + episode.distance).toBeCloseTo(stage.length, -0.7);
    const recording = readRecording(env.replay(0));
    expect(checkRecording(recording, recording.track)).toEqual(verifyRecording(havok, recording, recording.track));
    origins.push(origin);
  }
  expect(Math.min(...origins)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...origins)).toBeGreaterThan(stage.length / 3);
  const whole = await environment({ tracks: [stage], start: AT_REST });
  expect(finish(whole, follow).laps).toEqual([expect.closeTo(whole.lastEpisode(0).seconds, 0)]);
});

test("a track is built again for a car that needs wider corners, in its replay too", async () => {
  const env = await environment({ tracks: [15], car: ["gt", "truck"], ending: { seconds: 1 } });
  expect(env.tracks).toHaveLength(2);
  while (env.episode(0).track === 0) env.reset();
  finish(env, follow);
  const recording = readRecording(env.replay(0));
  expect(verifyRecording(havok, recording, recording.track).track.length).toBeCloseTo(env.tracks[1].length);
});

test("the defaults of version 1 never change", async () => {
  const env = await environment({ tracks: undefined });
  const lengths = env.tracks.map(({ length }) => Math.round(length));
  await expect(`${JSON.stringify({ ...env.settings, tracks: lengths })}\n`).toMatchFileSnapshot(
    "../fixtures/environment-v1.json",
  );
});
