import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addCar, addRace, addTrack } from "../../../src/babylon/index.ts";
import { bundledTrack, createRace, generateTrack, openReplay, RacerDriver, recordRace } from "../../../src/index.ts";
import { checkRecording } from "../../../src/race/replay/check.ts";
import { readRecording } from "../../../src/race/replay/read.ts";
import { verifyRecording } from "../../../src/race/replay/verify.ts";
import { havok } from "../../support/havok.ts";
import { createHostScene } from "../../support/host-scene.ts";

const track = bundledTrack("kart");

test("a program's recording verifies, plays back, and outlasts a restart", async () => {
  const race = await createRace({ track, cars: 2, car: "kart", timeLimit: 8 });
  const recorder = recordRace(race);
  expect(() => recorder.save()).toThrow("nothing to save");
  for (let tick = 0; tick < 480; tick++) race.step();
  const { position } = structuredClone(race.frame.cars[1]);
  expect(() => recordRace(race)).toThrow("before the race's first step");
  const result = race.run();
  race.restart();
  race.step();
  race.dispose();
  const file = recorder.save();
  expect(verifyRecording(havok, readRecording(file), track)).toEqual(result);
  const replay = openReplay(file.buffer);
  replay.seek(480);
  expect(replay.frame.cars[1].position.z).toBeCloseTo(position.z, 1);
  expect(replay.result).toEqual(result);
  recorder.dispose();
  expect(() => recorder.save()).toThrow("disposed");
});

test("a recording from a host's scene says so, and agrees with its poses", () => {
  const { scene, stepUntil } = createHostScene({ floor: false });
  const course = addTrack(scene, track, { meshes: false });
  const cars = [addCar(scene, { preset: "kart", driver: new RacerDriver({ track }) }), addCar(scene)];
  const race = addRace(scene, { course, cars, timeLimit: 8 });
  const recorder = recordRace(race);
  stepUntil(() => race.over);
  const recording = readRecording(recorder.save());
  expect(recording.header.hosted).toBe(true);
  expect(checkRecording(recording, recording.track)).toEqual(race.result());
});

test("what is no race or no recording is refused", () => {
  expect(() => recordRace({})).toThrow("createRace or addRace");
  expect(() => openReplay("race.whisker")).toThrow("bytes");
  expect(() => openReplay(new Uint8Array(40))).toThrow("not a Whisker recording");
});

test("every file in tracks/ is a bundled track, and a seed gives one track", () => {
  for (const file of readdirSync("tracks").filter((name) => !name.includes("schema"))) {
    expect(bundledTrack(file.replace(".json", "")).name).toBe(JSON.parse(readFileSync(`tracks/${file}`, "utf8")).name);
  }
  expect(() => bundledTrack("monza")).toThrow("oval");
  expect(generateTrack(7).line).toEqual(generateTrack(7).line);
  expect(generateTrack(7).length).not.toBe(generateTrack(8).length);
});
