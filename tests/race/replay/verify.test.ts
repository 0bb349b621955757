import { readFileSync } from "node:fs";
import { strToU8 } from "fflate";
import { expect, test } from "vitest";
import { InputError } from "../../../src/math/errors.ts";
import { ChunkReader } from "../../../src/race/replay/chunks.ts";
import { pack } from "../../../src/race/replay/packing.ts";
import { Playback } from "../../../src/race/replay/playback.ts";
import { readRecording } from "../../../src/race/replay/read.ts";
import { Recorder } from "../../../src/race/replay/recorder.ts";
import { CHUNK_TICKS, chunkShapes } from "../../../src/race/replay/recording.ts";
import { verifyRecording } from "../../../src/race/replay/verify.ts";
import { CHECKSUM_AT, checksumOf, TEXT_LENGTH_AT, VERSION_AT, writeRecording } from "../../../src/race/replay/write.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";
import { havok } from "../../support/havok.ts";
import { circle, start } from "../../support/races.ts";
import { recordEventfulRace } from "./races.ts";

const unfinished = [];
const { recording, result } = recordEventfulRace((race, recorder) => {
  if ([1, 300, 403].includes(race.frame.tick)) unfinished.push([recorder.recording(), race.result()]);
});
const file = writeRecording(recording);

function verify(bytes) {
  const read = readRecording(bytes);
  return verifyRecording(havok, read, read.track);
}

/** A file with a sound checksum, after `edit` has changed its header or its second chunk's tables. */
function forge(edit) {
  const header = structuredClone(recording.header);
  const chunk = new ChunkReader(recording).chunk(1);
  const shapes = chunkShapes(CHUNK_TICKS, header.cars.length, header.chunks[1].events);
  edit({ header, ...chunk });
  const tables = shapes.map((shape, i) => ({ ...shape, values: Object.values(chunk)[i] }));
  return writeRecording({ header, chunks: recording.chunks.with(1, pack(tables)) });
}

test("a race with resets, a take-over, tuning, an obstacle and a retirement verifies with no driver", () => {
  expect(result.cars.map((car) => car.error)).toEqual([null, null, "out of ideas"]);
  expect(recording.header.commands).toHaveLength(7);
  expect(verify(file)).toEqual(result);
  expect(forge(() => {})).toEqual(file);
});

test("a recording saved in mid-race verifies up to there", () => {
  expect(unfinished).toHaveLength(3);
  for (const [part, resultSoFar] of unfinished) expect(verify(writeRecording(part))).toEqual(resultSoFar);
});

test("a race that its time limit ended verifies", () => {
  const limited = recordEventfulRace(undefined, undefined, 12.25);
  expect(limited.recording.header).toMatchObject({ rules: RULES_VERSION, complete: true, ticks: 915 });
  expect(verify(writeRecording(limited.recording))).toEqual(limited.result);
});

test("a recorder that runs out of room keeps a start that verifies", () => {
  const { recorder, recording: start } = recordEventfulRace(undefined, recording.chunks[0].length);
  expect([recorder.full, start.header.ticks]).toEqual([true, 2 * CHUNK_TICKS]);
  expect(verify(writeRecording(start)).ticks).toBe(4 * CHUNK_TICKS);
});

test.each([
  ["a control", ({ controls }) => controls.fill(100, 0, 120), /Car 1 is not where it was recorded 2\.\d s into/],
  ["a pose", ({ samples }) => samples.fill(0, 1170, 1171), /Car 1 is not where/],
  ["a hash", ({ header }) => Object.assign(header.chunks[0], { hash: "0" }), /hash differs 2\.0 s/],
  ["a lap time", ({ header }) => header.result.cars[0].laps.fill(1), /result differs/],
  ["a car's own lap time", ({ header }) => header.cars[0].laps.fill(1), /lap times of Car 1 differ/],
  ["a sector time", ({ header }) => header.cars[1].sectors.pop(), /lap times of Car 2 differ/],
  ["a name", ({ header }) => Object.assign(header.cars[0], { name: "Ace" }), /Car 1 has another name/],
  ["the time limit", ({ header }) => Object.assign(header, { timeLimit: 5 }), /does not verify/],
  ["the rules", ({ header }) => Object.assign(header, { rules: "2" }), /bad rules/],
  ["a command", ({ header }) => header.commands.shift(), /does not verify/],
  ["a command's car", ({ header }) => Object.assign(header.commands[0].command, { car: 9 }), /no car with index 9/],
  ["the car", ({ header }) => Object.assign(header.cars[0], { preset: "supercar" }), /does not verify/],
  ["the length", ({ header }) => Object.assign(header, { ticks: 1e9 }), /damaged: \d+ parts cannot hold/],
  ["an event count", ({ header }) => header.chunks[0].events++, /damaged: part 1 of/],
  ["the header's form", ({ header }) => Object.assign(header.cars[1], { name: 5 }), /bad cars\[1\]\.name/],
  ["a list, to a million faults", ({ header }) => (header.commands = Array(1e6).fill(0)), /bad commands\[0\]\./],
  ["a list, to no list", ({ header }) => (header.result.cars[0].laps = null), /bad result\.cars\[0\]\.laps\./],
  ["the track", ({ header }) => Object.assign(header.track, { points: [] }), /track cannot be built.*points/],
])("changing %s is found, though the checksum is mended", (_, edit, message) => {
  expect(() => verify(forge(edit))).toThrow(message);
});

test("a header that unpacks to far more than its file is refused, whatever length it claims", () => {
  const swollen = forge(({ header }) => Object.assign(header, { padding: " ".repeat(9e6) }));
  expect(() => readRecording(swollen)).toThrow("its header claims 9 MB");
  const numbers = new DataView(swollen.buffer);
  numbers.setUint32(TEXT_LENGTH_AT, 1e6, true);
  numbers.setUint32(CHECKSUM_AT, checksumOf(swollen), true);
  expect(() => readRecording(swollen)).toThrow("its header cannot be read");
});

test("a change to any byte, or a cut at any length, is refused as bad input", () => {
  for (let at = 0; at < file.length; at += at < 40 ? 1 : 97) {
    expect(() => readRecording(file.with(at, file[at] ^ 4))).toThrow(InputError);
    expect(() => readRecording(file.subarray(0, at))).toThrow(at < 5 ? /not a Whisker recording/ : /cut short/);
  }
});

test("foreign, newer and text-converted files are told apart", () => {
  expect(() => readRecording(strToU8('{ "version": 1, "points": [] }'))).toThrow("not a Whisker recording");
  expect(() => readRecording(file.with(VERSION_AT, 3))).toThrow("version 3, from a newer Whisker");
  expect(() => readRecording(file.filter((byte) => byte !== 0x0d))).toThrow("copied as text");
});

test("a stored recording of today's rules runs again, so the physics and the marshals can't change unannounced", () => {
  const stored = readFileSync(`tests/fixtures/rules-${RULES_VERSION}/race.whisker`);
  expect(verify(stored)).toEqual(readRecording(stored).header.result);
});

test("a recording carries its cars' files, the gears held, and each wheel's surface and spin", async () => {
  const drift = { version: 1, name: "Mine", extends: "drift", length: 4 };
  const race = await start({
    track: circle(60, { surface: "snow" }),
    drivers: ["external"],
    cars: 3,
    car: [drift, "kart"],
  });
  const recorder = new Recorder(race);
  for (let tick = 0; tick < 300; tick++) {
    race.step([{ steer: 0, accel: 1, brake: 0, gear: 2 }]);
    recorder.capture();
  }
  const stored = writeRecording(recorder.recording());
  expect(verify(stored)).toEqual(race.result());
  const read = readRecording(stored);
  expect(read.header.carFiles).toEqual([drift]);
  const playback = new Playback(read, read.track);
  playback.seek(300);
  const [shown, live] = [playback.frame.cars[0], race.frame.cars[0]];
  expect(shown).toMatchObject({ preset: "drift", model: { name: "Mine", length: 4 }, gear: 2, manualGear: 2 });
  expect(shown.wheels[2].surface).toBe("snow");
  expect(shown.wheels[2].angularVelocity / live.wheels[2].angularVelocity).toBeCloseTo(1, 1);
  const forged = writeRecording({ ...read, header: { ...read.header, carFiles: [{ version: 1, mass: 1 }] } });
  expect(() => readRecording(forged)).toThrow("The recording's car cannot be built. mass: must be");
});
