import { describe, expect, onTestFinished, test } from "vitest";
import { withAssists } from "../../../src/app/cars/assists.ts";
import { PRESET_NAMES } from "../../../src/car/types.ts";
import { DEFAULT_BINDINGS } from "../../../src/input/bindings.ts";
import { GearLever } from "../../../src/input/gear-lever.ts";
import { HumanDriver } from "../../../src/input/human-driver.ts";
import { Keys } from "../../../src/input/keyboard.ts";
import { clamp } from "../../../src/math/scalar.ts";
import { DEGREE } from "../../../src/math/units.ts";
import { dot } from "../../../src/math/vector.ts";
import { RaceEngine } from "../../../src/race/engine.ts";
import { parseTrack } from "../../../src/track/parse.ts";
import { BUNDLED, bundledTrack, havok } from "../../support/havok.ts";
import { keyDrifter, keyPlayer, slideOf } from "./key-player.ts";

const airfield = parseTrack({
  version: 1,
  width: 100,
  points: [
    ...[0, 200, 400, 600].map((z) => ({ x: 0, z })),
    ...[700, 300, -300].map((z) => ({ x: 300, z })),
    ...[-200, -100].map((z) => ({ x: 0, z })),
  ],
});

/** A car on a wide road at a speed. `hold` keeps keys down for some seconds, and gives the largest slide in degrees. */
function carAt(speed, preset = "gt") {
  const race = new RaceEngine(havok, { track: airfield, car: preset, drivers: ["external"] });
  onTestFinished(() => race.dispose());
  const keys = new Keys();
  const gears = new GearLever();
  const driver = new HumanDriver((input) => keys.addTo(input, DEFAULT_BINDINGS), gears);
  const senses = race.senses(0);
  const slide = () => Math.abs(Math.atan2(dot(senses.velocity, senses.right), senses.speed)) / DEGREE;
  function hold(seconds, ...codes) {
    keys.release();
    for (const code of codes) keys.press(code);
    let most = 0;
    for (let tick = 0; tick < seconds * 60; tick++) {
      race.step([driver.drive(senses)]);
      most = Math.max(most, slide());
    }
    return most;
  }
  hold(3);
  while (speed > 0 && senses.speed < speed && senses.time < 30) hold(0.05, "KeyW");
  expect(senses.speed).toBeGreaterThan(speed - 0.1);
  return { gears, car: race.frame.cars[0], senses, keys, hold, slide, step: () => race.step([driver.drive(senses)]) };
}

test.each([...BUNDLED.map((name) => [name, "gt"]), ...PRESET_NAMES.slice(1).map((car) => ["city", car])])(
  "key presses that come 150 ms late lap %s in the %s",
  (name, car) => {
    const track = bundledTrack(name);
    const race = new RaceEngine(havok, { track, car, laps: 1, drivers: [keyPlayer], timeLimit: 300 });
    const [result] = race.run().cars;
    race.dispose();
    expect(result).toMatchObject({ finished: true, wallContacts: 0, resets: 0 });
    expect(result.offRoad).toBeLessThan(1);
    expect(track.length / result.time).toBeGreaterThan(15);
  },
);

test.each([
  ["gravel", "rally"],
  ["gravel", "drift"],
  ["snow", "gt"],
  ["wet", withAssists("supercar", { abs: true, traction: false })],
])("they lap the city on %s too, in the %o", (surface, car) => {
  const track = parseTrack({ ...bundledTrack("city").file, version: 2, surface });
  const race = new RaceEngine(havok, { track, car, laps: 1, drivers: [keyPlayer], timeLimit: 300 });
  onTestFinished(() => race.dispose());
  expect(race.run().cars[0]).toMatchObject({ finished: true, wallContacts: 0, resets: 0 });
});

test.each([10, 12, 14])(
  "late keys hold the drift car at 20° or more for 3 s from %i m/s, and then straighten it",
  (speed) => {
    const race = new RaceEngine(havok, { track: airfield, car: "drift", drivers: ["external"] });
    onTestFinished(() => race.dispose());
    const senses = race.senses(0);
    // To the left of the road, for room.
    while (senses.time < 12) {
      const heading = clamp(0.04 * (-42 - senses.track.offset), -0.4, 0.4);
      race.step([
        { steer: 0.3 * (heading - senses.track.headingError), accel: senses.speed < speed ? 0.4 : 0, brake: 0 },
      ]);
    }
    const player = keyDrifter(6);
    let [held, longest] = [0, 0];
    while (senses.time < 12 + 7.5) {
      race.step([player.drive(senses)]);
      held = slideOf(senses) >= 20 && slideOf(senses) < 60 && senses.speed > 6 ? held + senses.dt : 0;
      longest = Math.max(longest, held);
    }
    expect(longest).toBeGreaterThan(3);
    expect([Math.abs(slideOf(senses)) < 5, senses.speed > 6]).toEqual([true, true]);
  },
);

test("without traction control a key still spins the wheels", () => {
  const { senses, hold } = carAt(0, "drift");
  hold(0.6, "KeyW");
  expect(senses.wheelspin).toBeGreaterThan(2);
});

test("a shift leaves automatic and holds its gear, a stop goes back to first, and automatic takes over again", () => {
  const { car, gears, hold } = carAt(8);
  gears.shift(1);
  gears.shift(1);
  hold(1, "KeyW");
  expect(car).toMatchObject({ gear: 3, manualGear: 3 });
  for (let press = 0; press < 5; press++) gears.shift(-1);
  hold(4, "KeyW");
  expect([car.gear, car.revs > 0.95]).toEqual([1, true]);
  gears.shift(1);
  hold(0.5);
  expect(car.gear).toBe(2);
  hold(3, "KeyW", "KeyS");
  expect(car).toMatchObject({ gear: 1, manualGear: 1 });
  gears.release();
  hold(4, "KeyW");
  expect([car.manualGear, car.gear > 1]).toEqual([0, true]);
});

describe.each(PRESET_NAMES)("the %s on keys", (preset) => {
  test.each([15, ["kart", "truck"].includes(preset) ? 24 : 35])(
    "corners at the limit of grip with a key held at %i m/s, and does not spin",
    (speed) => {
      const { car, senses, hold } = carAt(speed, preset);
      expect(hold(1.2, "ArrowRight")).toBeLessThan(10);
      expect(car.acceleration.x / senses.car.envelope[Math.round(car.speed / 5)].lateral).toBeGreaterThan(0.85);
      expect(hold(0.5, "ArrowRight", "ArrowDown")).toBeLessThan(15);
    },
  );

  test("slides on the handbrake, and is caught by countersteering", () => {
    const { senses, hold, slide } = carAt(25, preset);
    hold(0.3, "KeyD");
    hold(0.4, "KeyD", "Space");
    expect(hold(0.15)).toBeGreaterThan(10);
    expect(hold(0.4, "KeyA")).toBeLessThan(45);
    hold(1.5);
    expect([slide() < 3, senses.speed > 8]).toEqual([true, true]);
  });
});

test("steering builds while a key is held, and is gentler at speed", () => {
  const steerAfter = (seconds, speed) => {
    const { car, hold } = carAt(speed);
    hold(seconds, "ArrowLeft");
    return -car.controls.steer;
  };
  expect(steerAfter(0.5, 0)).toBe(1);
  expect(steerAfter(0.5, 35)).toBeLessThan(0.35);
  expect(steerAfter(0.05, 35)).toBeLessThan(steerAfter(0.5, 35) / 4);
});

test("the brake stops the car and then reverses it, and the accelerator stops that", () => {
  const { car, senses, hold } = carAt(10);
  hold(0.3, "KeyS");
  expect(car.controls).toMatchObject({ accel: 0, brake: 1 });
  hold(2.5, "KeyS");
  expect(senses.speed).toBeLessThan(-3);
  hold(0.05, "KeyW");
  expect(car.controls).toMatchObject({ accel: 0, brake: 1 });
  hold(3, "KeyW");
  expect(senses.speed).toBeGreaterThan(3);
});

test("a tap that falls between two ticks counts for one", () => {
  const { car, keys, step } = carAt(0);
  keys.press("ArrowUp");
  keys.lift("ArrowUp");
  step();
  expect(car.controls.accel).toBe(1);
  step();
  expect(car.controls.accel).toBe(0);
});
