import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cycleSpectrum, ENGINE_NOTES } from "../../../src/app/sound/engine-notes.ts";
import { assignVoices, place } from "../../../src/app/sound/hearing.ts";
import { SOUND_FORMAT } from "../../../src/app/sound/sound.ts";
import { storedRecord } from "../../../src/app/storage/record.ts";

const at = (x, z) => ({ x, y: 0, z });
const car = (index, z, status = "racing") => ({
  index,
  position: at(0, z),
  velocity: at(0, 0),
  rotation: { x: 0, y: 0, z: 0, w: 1 },
  onTrack: status !== "retired",
});

test("a sound comes from its own side, whichever way the listener faces", () => {
  expect(place(car(0, 0), at(5, 0)).pan).toBeGreaterThan(0.5);
  const facingEast = { ...car(0, 0), rotation: { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 } };
  expect(place(facingEast, at(0, 5)).pan).toBeLessThan(-0.5);
});

test("a sound fades with distance, and is higher coming than going", () => {
  const [near, far, beyond] = [3, 50, 200].map((z) => place(car(0, 0), at(0, z)).gain);
  expect([near > 5 * far, far > 0, beyond]).toEqual([true, true, 0]);
  expect(place(car(0, 0), at(0, -20), at(0, 34.3)).pitch).toBeCloseTo(1 / 0.9);
  expect(place(car(0, 0), at(0, 20), at(0, 34.3)).pitch).toBeCloseTo(1 / 1.1);
});

test("the nearest rivals are heard, each keeping its voice", () => {
  const cars = [car(0, 0), car(1, 30), car(2, 10), car(3, 20), car(4, 1, "retired")];
  const voices = [-1, -1];
  assignVoices(voices, cars, cars[0]);
  expect(voices).toEqual([2, 3]);
  cars[1].position.z = 5;
  assignVoices(voices, cars, cars[0]);
  expect(voices).toEqual([2, 1]);
});

test.each(["roadster", "supercar"])("the %s is loudest at its firing frequency", (preset) => {
  const { real, imag } = cycleSpectrum(ENGINE_NOTES[preset]);
  const sizes = [...real].map((value, i) => Math.hypot(value, imag[i]));
  expect(sizes.indexOf(Math.max(...sizes))).toBe(ENGINE_NOTES[preset].cylinders);
});

test("settings stored by version 1 still open", () => {
  const text = readFileSync("tests/fixtures/storage/sound-v1.json", "utf8");
  expect(storedRecord("sound", SOUND_FORMAT, () => ({ getItem: () => text })).load()).toEqual({
    volume: 0.4,
    muted: true,
  });
});
