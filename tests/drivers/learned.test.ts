import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createLearned } from "../../src/drivers/learned/learned.ts";
import { parseTrack } from "../../src/index.ts";
import { practiceTrack } from "../../src/learning/practice-track.ts";
import { DEFAULT_PLAN, scheduleAt } from "../../src/learning/trainer/plan.ts";
import { ShardHost } from "../../src/learning/trainer/shard-host.ts";
import { Trainer } from "../../src/learning/trainer/trainer.ts";
import { havok } from "../support/havok.ts";
import { circle, parked, start } from "../support/races.ts";

const CLEAN = { finished: true, wallContacts: 0, carContacts: 0, resets: 0, error: null };
const kart = parseTrack(readFileSync("tracks/kart.json"));

/** Fails on reading where it is, or anything of the road or the others that its rays don't tell it. */
function blindfolded() {
  const driver = createLearned();
  const hidden = ["position", "track", "roadAhead", "rivals", "obstacles"];
  const get = (senses, key) => (hidden.includes(key) ? expect.unreachable(`It read ${key}.`) : senses[key]);
  return { extraRays: driver.extraRays, drive: (senses) => driver.drive(new Proxy(senses, { get })) };
}

test("with only its rays and its motion, it laps a circuit that it never met, quicker than classic", async () => {
  const lap = async (driver) => (await start({ track: kart, drivers: [driver], laps: 1 })).run().cars[0];
  const [named, blind, classic] = [await lap("learned"), await lap(blindfolded), await lap("classic")];
  expect(blind).toMatchObject({ ...CLEAN, time: named.time });
  expect(named.time).toBeLessThan(classic.time);
});

test("it sees far down the exit of a wide hairpin, and takes it", async () => {
  const race = await start({ track: practiceTrack(101), drivers: ["learned"], laps: 1 });
  expect(race.run().cars[0]).toMatchObject(CLEAN);
});

test.each([
  ["goes round a car that stands", "asphalt", [parked]],
  ["slows down for snow", "snow", []],
])("it %s", async (_, surface, others) => {
  const track = circle(90, { version: 2, surface });
  const race = await start({ track, drivers: [...others, "learned"], laps: 1, timeLimit: 70 });
  expect(race.run().cars.find(({ driver }) => driver === "learned")).toMatchObject(CLEAN);
});

test("training still begins as it did for bot.js. If not, make that again by the command in docs/learning.md", () => {
  const host = new ShardHost(havok);
  onTestFinished(() => host.dispose());
  const { parameters } = new Trainer(DEFAULT_PLAN, []);
  host.obey({ type: "start", plan: DEFAULT_PLAN, shards: [0] });
  const practice = [0, 1, 2].map((at) => host.obey({ type: "practise", parameters, noise: scheduleAt(at).noise }));
  const gradient = host.obey({ type: "gradient", parameters, batch: 0, mean: 0, spread: 1 });
  const beginning = JSON.stringify([practice, gradient, scheduleAt(500)]);
  expect(createHash("sha256").update(beginning).digest("hex").slice(0, 16)).toMatchInlineSnapshot(`"19c0c1709e6966cf"`);
});
