import { describe, expect, test } from "vitest";
import { MATERIALS } from "../../src/car/layers.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { orientation } from "../../src/math/orientation.ts";
import { distance } from "../../src/math/vector.ts";
import { createPad, driftAngle } from "../support/pad.ts";

const DEGREE = Math.PI / 180;
const loads = (car) => car.vehicle.wheels.map((wheel) => wheel.tyre.load);

describe("Move", () => {
  test("clamps and stores", () => {
    const car = createPad().addCar();
    car.Move(3, -2, -1, 7);
    expect({ ...car.controls }).toEqual({ steer: 1, accel: -1, brake: 0, handbrake: 1 });
    car.Move(-0.25, 0.5, 4);
    expect({ ...car.controls }).toEqual({ steer: -0.25, accel: 0.5, brake: 1, handbrake: 0 });
  });

  test.each([Number.NaN, Infinity, undefined, "1"])("refuses %s, and keeps what it had", (bad) => {
    const car = createPad().addCar();
    car.Move(0.5, 0.5, 0);
    expect(() => car.Move(0, 1, bad)).toThrow(/brake must be a finite number/);
    expect(() => car.Move(bad, 1, 0)).toThrow(/steer/);
    expect(car.controls.steer).toBe(0.5);
  });
});

test.each([
  ["KPH", 3.6],
  ["MPH", 3600 / 1609.344],
])("CurrentSpeed in %s agrees with distance over time", (speedType, factor) => {
  const pad = createPad();
  const car = pad.addCar({ speedType });
  car.Move(0, 1, 0);
  pad.run(5);
  const from = { ...car.position };
  let total = 0;
  pad.run(2, () => {
    total += car.CurrentSpeed;
  });
  expect(total / 240 / ((distance(from, car.position) / 2) * factor)).toBeCloseTo(1, 3);
});

describe.each(PRESET_NAMES)("the %s", (preset) => {
  test("settles, pulls away, brakes without reversing, and reverses", () => {
    const pad = createPad();
    const car = pad.addCar({ preset, y: 0.5 });
    pad.run(3);
    expect(Math.abs(car.position.y)).toBeLessThan(0.01);
    expect(car.CurrentSpeed).toBeLessThan(0.05);
    car.Move(0, 1, 0);
    pad.run(8);
    expect(car.CurrentSpeed).toBeGreaterThan(preset === "truck" ? 65 : 100);
    expect(car.gear).toBeGreaterThanOrEqual(Math.min(car.facts.gears, 2));
    expect(Math.abs(car.position.x)).toBeLessThan(0.05);
    car.Move(0, 0, 1);
    pad.run(6);
    const stoppedAt = car.position.z;
    pad.run(3);
    expect(car.position.z).toBeCloseTo(stoppedAt, 2);
    car.Move(0, -1, 0);
    pad.run(4);
    expect(car.gear).toBe(-1);
    expect(car.velocity.z).toBeLessThan(-5);
    expect(car.CurrentSpeed).toBeLessThan(50);
  });

  test("creeps away on a feather of throttle", () => {
    const pad = createPad();
    const car = pad.addCar({ preset });
    pad.run(1);
    car.Move(0, preset === "kart" ? 0.08 : 0.035, 0);
    pad.run(10);
    expect(car.position.z).toBeGreaterThan(3);
  });

  test.each([
    ["up", 0, 10, 0],
    ["down", 180, -10, 0],
    ["across", 90, 0, 10],
  ])("holds still facing %s a 10° slope", (_, ...angles) => {
    const pad = createPad({ slope: 10 });
    const car = pad.addCar({ preset, rotation: orientation(...angles.map((angle) => angle * DEGREE)) });
    car.Move(0, 0, 1);
    pad.run(2);
    const from = { ...car.position };
    pad.run(20);
    expect(distance(from, car.position)).toBeLessThan(0.005);
  });

  test("rolls down a gentle slope with the brake off", () => {
    const pad = createPad({ slope: 2 });
    const car = pad.addCar({ preset, rotation: orientation(0, 2 * DEGREE) });
    pad.run(10);
    expect(car.position.z).toBeLessThan(-5);
  });
});

describe.each(PRESET_NAMES.filter((preset) => preset !== "drift"))("with its assists on, the %s", (preset) => {
  test.each([
    ["throttle", 1, 0],
    ["nothing", 0, 0],
    ["some brake", 0, 0.3],
    ["full brake", 0, 1],
  ])("stays catchable when swerving at the limit with %s", (_, accel, brake) => {
    for (const speed of [15, 30, 50]) {
      const pad = createPad();
      const car = pad.addCar({ preset, speed });
      const { wheelbase, steerLock } = car.facts;
      const steer = ((11 * wheelbase) / (speed * speed) + 3 * DEGREE) / steerLock;
      let worst = 0;
      for (const [wheel, seconds] of [
        [steer, 1.2],
        [-steer, 1.2],
        [0, 2],
      ]) {
        car.Move(wheel, accel, brake);
        pad.run(seconds, () => {
          if (car.CurrentSpeed > 40) worst = Math.max(worst, driftAngle(car));
        });
      }
      expect(worst / DEGREE, `from ${speed} m/s`).toBeLessThan(20);
      expect(Math.abs(car.vehicle.body.angularVelocity.y)).toBeLessThan(0.05);
    }
  });
});

test("steering right mirrors steering left", () => {
  const [left, right] = [-0.3, 0.3].map((steer) => {
    const pad = createPad();
    const car = pad.addCar();
    car.Move(steer, 0.6, 0);
    pad.run(4);
    return car.position;
  });
  expect(right.x).toBeGreaterThan(5);
  expect(left.x).toBeCloseTo(-right.x, 2);
  expect(left.z).toBeCloseTo(right.z, 2);
});

test("load moves forward under braking, outward in a turn, and grows with speed", () => {
  const after = (speed, steer, brake) => {
    const pad = createPad();
    const car = pad.addCar({ speed });
    car.Move(steer, 0, brake);
    pad.run(1);
    return loads(car);
  };
  const total = (values) => values.reduce((sum, value) => sum + value);
  const resting = after(0, 0, 0);
  expect(total(resting)).toBeCloseTo(1200 * 9.81, -2);
  expect(after(30, 0, 1)[0]).toBeGreaterThan(resting[0] * 1.3);
  const turningRight = after(25, 0.2, 0);
  expect(turningRight[0]).toBeGreaterThan(turningRight[1] * 2);
  expect(total(after(60, 0, 0))).toBeGreaterThan(total(resting) * 1.15);
});

test("the ABS leaves it able to steer, and the handbrake swings its tail", () => {
  const pad = createPad();
  const [braking, sliding] = [0, 200].map((x) => pad.addCar({ x, speed: 25 }));
  braking.Move(0.3, 0, 1);
  sliding.Move(0.3, 0, 0, 1);
  pad.run(1.2);
  expect(braking.position.x).toBeGreaterThan(2);
  expect(driftAngle(braking)).toBeLessThan(10 * DEGREE);
  expect(driftAngle(sliding)).toBeGreaterThan(40 * DEGREE);
});

test("it takes much farther to stop off the road", () => {
  const [road, verge] = ["road", "verge"].map((kind) => {
    const pad = createPad({ kind });
    const car = pad.addCar({ speed: 28 });
    car.Move(0, 0, 1);
    pad.run(5);
    expect(car.wheels[0].offRoad).toBe(kind === "verge");
    return car.position.z;
  });
  expect(verge / road).toBeGreaterThan(1.5);
});

test("velocity is never clamped: above its top speed, only drag slows it", () => {
  const pad = createPad();
  const car = pad.addCar({ speed: 100 });
  pad.run(0.5);
  expect(car.velocity.z).toBeGreaterThan(96);
  expect(car.velocity.z).toBeLessThan(99);
});

test("a kerb lifts the car without launching it", () => {
  const pad = createPad();
  const kerb = { type: "box", centre: { x: 0, y: 0.1, z: 110 }, size: [20, 0.2, 200] };
  pad.world.addFixed(kerb, MATERIALS.ground, { kind: "road", index: 1 });
  const car = pad.addCar({ speed: 5 });
  let highest = 0;
  pad.run(5, () => {
    highest = Math.max(highest, car.position.y);
  });
  expect(car.position.y).toBeCloseTo(0.2, 1);
  expect(highest).toBeLessThan(0.5);
});
