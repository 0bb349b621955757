import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SOUND_FORMAT } from "../../../src/app/sound/sound.ts";
import { storedRecord } from "../../../src/app/storage/record.ts";
import { presetSpec } from "../../../src/car/presets.ts";
import { PRESET_NAMES } from "../../../src/car/types.ts";
import { cycleFrequency, cycleSpectrum, ENGINE_NOTES } from "../../../src/sound/engine-notes.ts";
import { assignVoices, place } from "../../../src/sound/hearing.ts";
import { tyreSoundsOf } from "../../../src/sound/tyre-sounds.ts";
import { SURFACE_NAMES } from "../../../src/track/surfaces.ts";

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

test.each(["roadster", "supercar", "kart", "hatch", "drift", "truck"])(
  "the %s is loudest at its firing frequency",
  (preset) => {
    const { real, imag } = cycleSpectrum(ENGINE_NOTES[preset]);
    const sizes = [...real].map((value, i) => Math.hypot(value, imag[i]));
    expect(sizes.indexOf(Math.max(...sizes))).toBe(ENGINE_NOTES[preset].cylinders);
  },
);

test("any two engines differ by a tone or more in pitch, or by a quarter in where they ring", () => {
  const voices = PRESET_NAMES.map((preset) => {
    const { cylinders, resonance } = ENGINE_NOTES[preset];
    return { preset, resonance, firing: cylinders * cycleFrequency(presetSpec(preset).engine.revLimit, 1) };
  });
  const ratio = (a, b) => Math.max(a / b, b / a);
  const areAlike = (a, b) => ratio(a.firing, b.firing) < 1.12 && ratio(a.resonance, b.resonance) < 1.25;
  expect(
    voices.flatMap((a, i) =>
      voices
        .slice(0, i)
        .filter((b) => areAlike(a, b))
        .map((b) => [a, b]),
    ),
  ).toEqual([]);
});

/** The sounds of a car at 20 m/s with a wheel on each surface. */
const tyres = (surfaces, wheel = {}, speed = 20) =>
  tyreSoundsOf({
    speed,
    model: { wheelRadius: 0.3 },
    wheels: surfaces.map((surface) => ({ surface, grounded: true, skid: 0, angularVelocity: speed / 0.3, ...wheel })),
  });
const heard = (sounds) => Object.keys(sounds).filter((name) => sounds[name] > 0);

test("tyres squeal only as they slide on hard, dry ground", () => {
  expect(SURFACE_NAMES.filter((surface) => tyres([surface], { skid: 1 }).squeal > 0)).toEqual(["asphalt", "kerb"]);
  expect(heard(tyres(["asphalt"]))).toEqual([]);
});

test("each wheel is heard on its own surface, and none in the air", () => {
  expect(heard(tyres(["asphalt", "kerb", "wet", "dirt"]))).toEqual(["crunch", "hiss", "rumble"]);
  expect(tyres(["asphalt", "gravel"]).crunch).toBeCloseTo(tyres(["gravel", "gravel"]).crunch / 2);
  expect(heard(tyres(SURFACE_NAMES, { grounded: false, skid: 1 }))).toEqual([]);
});

test("a car that stands on gravel is silent until it spins its wheels", () => {
  expect(heard(tyres(["gravel"], {}, 0))).toEqual([]);
  expect(tyres(["gravel"], { skid: 1, angularVelocity: 60 }, 0).crunch).toBeGreaterThan(0.5);
});

test("settings stored by version 1 still open", () => {
  const text = readFileSync("tests/fixtures/storage/sound-v1.json", "utf8");
  expect(storedRecord("sound", SOUND_FORMAT, () => ({ getItem: () => text })).load()).toEqual({
    volume: 0.4,
    muted: true,
  });
});
