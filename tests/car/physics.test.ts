// The car against closed forms, and the laws that no car may break.
import { describe, expect, test } from "vitest";
import { chooseCar } from "../../src/car/choice.ts";
import { inertiaPerKg } from "../../src/car/hull.ts";
import { checkPhysics } from "../../src/car/physics-checks.ts";
import { presetSpec } from "../../src/car/presets.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { orientation } from "../../src/math/orientation.ts";
import { createRandom } from "../../src/math/random.ts";
import { dot } from "../../src/math/vector.ts";
import { havok } from "../support/havok.ts";
import { createPad } from "../support/pad.ts";
import { randomCar } from "../support/random-car.ts";

const G = 9.81;
const OFF = { abs: false, traction: false };

test.each(PRESET_NAMES)("the %s passes every check of `whisker car`", (preset) => {
  expect(checkPhysics(havok, presetSpec(preset)).filter(({ holds }) => !holds)).toEqual([]);
});

test("a hire kart, whose engine can't spin its tyres on snow, passes too", () => {
  const { spec } = chooseCar({ version: 1, extends: "kart", mass: 210, power: 6600 });
  expect(checkPhysics(havok, spec).filter(({ holds }) => !holds)).toEqual([]);
});

test("a check fails for a car that breaks it", () => {
  const { spec } = chooseCar({ version: 1, brakes: { force: 1000 } });
  const failed = checkPhysics(havok, spec).filter(({ holds }) => !holds);
  expect(failed.map(({ name }) => name)).toEqual(expect.arrayContaining(["50-0 km/h on wet", "Creep on a 10° slope"]));
});

test.each(PRESET_NAMES)(
  "the %s's gentle turn is the single-track model's, at a speed held by the throttle",
  (preset) => {
    const { wheelbase, tyres } = presetSpec(preset);
    // Each axle's cornering stiffness, for each newton on it.
    const [front, rear] = [tyres.frontPeakSlip, tyres.rearPeakSlip / tyres.rearGrip].map(
      (peak) => (2 * tyres.grip) / ((peak * Math.PI) / 180),
    );
    const understeer = (1 / front - 1 / rear) / G;
    for (const speed of [8, 14, 20]) {
      const pad = createPad();
      // The model knows nothing of the air, or of a differential's hold.
      const car = pad.addCar({
        preset: { version: 1, extends: preset, dragArea: 0.1, differentials: { lock: 0.05 } },
        speed,
      });
      const angle = (0.28 * G * (wheelbase + understeer * speed ** 2)) / speed ** 2;
      pad.run(6, () => car.Move(angle / car.facts.steerLock, Math.max(0, speed - car.vehicle.speed), 0));
      const { speed: v, body } = car.vehicle;
      const expected = (v * angle) / (wheelbase + understeer * v * v);
      expect(Math.abs(body.angularVelocity.y / expected - 1), `at ${speed} m/s`).toBeLessThan(0.05);
    }
  },
);

test.each([
  ["rear", 0, (mu, front, lever) => (mu * (1 - front)) / (1 - mu * lever)],
  ["front", 1, (mu, front, lever) => (mu * front) / (1 + mu * lever)],
  ["four-wheel", 0.5, (mu) => mu],
])("%s drive launches on snow as load transfer says", (_, frontDrive, inG) => {
  const file = { version: 1, frontDrive, frontWeight: 0.55, centreHeight: 0.55, wheelbase: 2.5 };
  const pad = createPad({ surface: "snow" });
  const car = pad.addCar({ preset: { ...file, tyres: { grip: 1, rearGrip: 1, lengthways: 1 } } });
  car.Move(0, 1, 0);
  pad.run(1);
  const before = car.velocity.z;
  pad.run(2);
  expect(Math.abs((car.velocity.z - before) / 2 / G / inG(0.32, 0.55, 0.22) - 1)).toBeLessThan(0.1);
});

function stop(surface, tuning, steer = 0, speed = 15) {
  const pad = createPad({ surface });
  const car = pad.addCar({ speed, tuning });
  car.Move(0, 0, 1);
  pad.run(0.3);
  car.Move(steer, 0, 1);
  pad.run(12);
  return car.position;
}

test.each([
  ["wet", 0.7],
  ["gravel", 0.6],
  ["snow", 0.32],
  ["ice", 0.15],
])("the stop on %s is longer by its grip", (surface, grip) => {
  expect(Math.abs((stop(surface).z * grip) / stop("asphalt").z - 1)).toBeLessThan(0.1);
});

test("locked wheels stop later, and don't steer", () => {
  expect(stop("wet", OFF, 0, 25).z).toBeGreaterThan(1.03 * stop("wet", {}, 0, 25).z);
  expect(Math.abs(stop("wet", OFF, 0.5, 25).x)).toBeLessThan(0.3);
  expect(stop("wet", {}, 0.5, 25).x).toBeGreaterThan(5);
});

/** Joules in the body's motion and height, the wheels' spin and the springs. */
function energyOf({ vehicle: { body, spec, wheels } }) {
  const inertia = inertiaPerKg(spec);
  const spin = (axis, perKg) => perKg * dot(body.angularVelocity, axis) ** 2;
  const turning = spin(body.right, inertia.x) + spin(body.up, inertia.y) + spin(body.forward, inertia.z);
  const inWheels = wheels.map(({ angularVelocity, suspension: { compression, springRate, restingLoad, droop } }) => {
    const slack = Math.max(-droop, -restingLoad / springRate);
    const work = (to) => restingLoad * to + (springRate * to * to) / 2;
    return (spec.tyres.inertia * angularVelocity ** 2) / 2 + work(Math.max(slack, compression)) - work(slack);
  });
  const inBody = spec.mass * ((dot(body.velocity, body.velocity) + turning) / 2 + G * body.centreOfMass.y);
  return inWheels.reduce((sum, joules) => sum + joules, inBody);
}

const CARS = [...PRESET_NAMES, ...[1, 2, 3, 4, 5, 6].map((seed) => randomCar(createRandom(seed)))];

describe.each(CARS.map((car, i) => [car.extends ? `car file ${i}` : car, car]))(
  "%s never gains energy",
  (_, preset) => {
    test.each([
      ["coasting", "asphalt", { speed: 25 }, [0.1, 0, 0]],
      ["sliding", "ice", { speed: 25, rotation: orientation(1.2) }, [0.5, 0, 0]],
      ["sliding on the handbrake", "asphalt", { speed: 20 }, [0.4, 0, 0, 1]],
      ["landing", "asphalt", { speed: 15, y: 1.5, rotation: orientation(0.2, -0.1, 0.1) }, [0, 0, 0]],
      ["dropped at rest", "asphalt", { y: 0.5 }, [0, 0, 1]],
    ])("%s", (_, surface, start, controls) => {
      const pad = createPad({ surface });
      const car = pad.addCar({ preset, tuning: OFF, ...start });
      car.Move(...controls);
      const first = energyOf(car);
      let least = first;
      let gain = 0;
      pad.run(6, () => {
        least = Math.min(least, energyOf(car));
        gain = Math.max(gain, energyOf(car) - least);
      });
      // The bump stops, bars and flywheel are not counted, and give back a little of what they take.
      expect(gain).toBeLessThan(0.02 * first);
      expect(energyOf(car)).toBeLessThan(first);
    });
  },
);
