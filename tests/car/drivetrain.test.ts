// Wheels that turn, and what a car does with its assists off.
import { describe, expect, test } from "vitest";
import { createPad, driftAngle } from "../support/pad.ts";

const DEGREE = Math.PI / 180;
const OFF = { abs: false, traction: false };
const treads = (car) => car.wheels.map((wheel) => wheel.angularVelocity * car.facts.wheelRadius);

/** A car after some seconds on fixed controls, and the widest that its tail has swung. */
function after(seconds, controls, options = {}, surface = undefined) {
  const pad = createPad({ surface });
  const car = pad.addCar(options);
  let widest = 0;
  car.Move(...controls);
  pad.run(seconds, () => {
    if (car.CurrentSpeed > 10) widest = Math.max(widest, driftAngle(car));
  });
  return Object.assign(car, { widest, pad });
}

test("rolling wheels turn at the road's speed, the outer ones faster, and at rest not at all", () => {
  for (const tread of treads(after(1, [0, 0, 0], { speed: 20 }))) expect(tread).toBeCloseTo(19, 0);
  const [left, right] = treads(after(2, [0.8, 0, 0], { speed: 6 }));
  expect(left).toBeGreaterThan(1.15 * right);
  for (const tread of treads(after(3, [0, 0, 0], { y: 0.2 }))) expect(Math.abs(tread)).toBeLessThan(1e-3);
});

test.each(["gt", "drift"])("on full lock, both front wheels of %j are reported as circling one point", (preset) => {
  const { wheels, facts } = after(0.1, [1, 0, 0], { preset });
  for (const { hub, steerAngle } of wheels.slice(0, 2)) {
    expect(steerAngle).toBeCloseTo(Math.atan2(facts.wheelbase, facts.wheelbase / Math.tan(facts.steerLock) - hub.x));
  }
});

test.each([1, -1])("with the greatest lock, a kart's inner wheel stops at 80° (steer %i)", (steer) => {
  const preset = { version: 1, extends: "kart", steerLock: 65 };
  const { wheels } = after(0.1, [steer, 0, 0], { preset });
  const inner = wheels[steer > 0 ? 1 : 0];
  expect((steer * inner.steerAngle * 180) / Math.PI).toBeCloseTo(80, 1);
  expect(inner.steerSine).toBeCloseTo(Math.sin(inner.steerAngle));
});

test.each([
  [0, [false, false, true, true]],
  [1, [true, true, false, false]],
  [0.5, [true, true, true, true]],
])("with a front drive of %d, the driven wheels spin unless traction control holds them", (frontDrive, spinning) => {
  const launch = (traction) => after(1.5, [0, 1, 0], { tuning: { frontDrive, traction } }, "snow");
  expect(launch(false).wheels.map((wheel) => wheel.slipRatio > 1)).toEqual(spinning);
  expect(launch(true).wheels.every((wheel) => wheel.skid < 0.05)).toBe(true);
  expect(launch(true).velocity.z).toBeGreaterThan(launch(false).velocity.z);
});

test("a megawatt on 300 kg spins its tyres on asphalt", () => {
  expect(after(0.5, [0, 1, 0], { tuning: { mass: 300, power: 1e6, ...OFF } }).wheels[2].slipRatio).toBeGreaterThan(2);
});

test("the brakes lock the wheels unless the ABS holds them, and the handbrake locks the rear ones regardless", () => {
  expect(treads(after(0.5, [0, 0, 1], { speed: 30, tuning: OFF }, "wet"))).toEqual([0, 0, 0, 0]);
  for (const { slipRatio } of after(0.5, [0, 0, 1], { speed: 30 }).wheels) expect(slipRatio).toBeGreaterThan(-0.2);
  expect(treads(after(0.5, [0, 0, 0, 1], { preset: "rally", speed: 20 })).map((tread) => tread > 1)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("with one wheel on ice, an open differential spins it, and a locked one pulls away", () => {
  const [open, limited, locked] = ["open", "limited-slip", "locked"].map((rear) => {
    const preset = { version: 1, assists: OFF, differentials: { rear } };
    return after(1.5, [0, 0.3, 0], { preset }, ({ x }) => (x < 0 ? "ice" : "asphalt"));
  });
  expect(open.wheels.map(({ surface }) => surface)).toEqual(["ice", "asphalt", "ice", "asphalt"]);
  expect(treads(open)[2]).toBeGreaterThan(3 * treads(open)[3]);
  expect(treads(locked)[2]).toBeCloseTo(treads(locked)[3], 2);
  expect(limited.CurrentSpeed).toBeGreaterThan(1.15 * open.CurrentSpeed);
  expect(locked.CurrentSpeed).toBeGreaterThan(1.15 * limited.CurrentSpeed);
});

describe("the engine", () => {
  test("brakes the car when the throttle is shut, and harder in a lower gear", () => {
    const [second, sixth] = [2, 6].map((gear) => {
      const car = after(0, [0, 0, 0], { speed: 28 });
      car.manualGear = gear;
      car.pad.run(3);
      return car;
    });
    expect([second.gear, sixth.gear]).toEqual([2, 6]);
    expect(sixth.velocity.z - second.velocity.z).toBeGreaterThan(1);
  });

  test("revs to its limit in the air, and spins the driven wheels", () => {
    const car = after(1, [0, 1, 0], { y: 20 });
    expect(car.rpm).toBeCloseTo(6600, -2);
    expect(treads(car).map(Math.round)).toEqual([0, 0, 22, 22]);
  });

  test("idles at rest in any gear, and doesn't creep", () => {
    const car = after(5, [0, 0, 0]);
    expect([Math.round(car.rpm), Math.abs(car.position.z) < 0.001]).toEqual([1100, true]);
  });
});

test("a manual gear is held at the limiter, and a downshift waits until the engine can take it", () => {
  const car = after(0, [0, 1, 0]);
  car.manualGear = 1;
  car.pad.run(6);
  expect([car.gear, Math.round(car.revs * 50)]).toEqual([1, 50]);
  car.manualGear = 0;
  car.pad.run(6);
  expect(car.gear).toBeGreaterThan(3);
  car.manualGear = 1;
  car.Move(0, 0, 0.3);
  let highest = 0;
  car.pad.run(5, () => {
    highest = Math.max(highest, car.revs);
  });
  expect([car.gear, highest < 1.02]).toEqual([1, true]);
  expect(() => Object.assign(car, { manualGear: Number.NaN })).toThrow("manualGear");
});

test("tuning a moving car leaves its wheels and gear as they were", () => {
  const car = after(6, [0, 1, 0]);
  const before = [car.gear, car.revs, ...treads(car)];
  car.vehicle.fit(car.vehicle.spec);
  expect([car.gear, car.revs, ...treads(car)]).toEqual(before.map((value) => expect.closeTo(value, 6)));
});

describe("with its assists off", () => {
  test("the throttle swings the tail of a rear-drive car, and sends a front-drive one wide", () => {
    const turn = (frontDrive, assists) => after(2, [0.35, 1, 0], { speed: 12, tuning: { frontDrive, ...assists } });
    expect(turn(0, OFF).widest).toBeGreaterThan(45 * DEGREE);
    expect(turn(0, {}).widest).toBeLessThan(10 * DEGREE);
    expect(turn(1, OFF).widest).toBeLessThan(8 * DEGREE);
  });

  test("lifting in a hard corner tightens the line and brings the tail round", () => {
    const [held, lifted] = [true, false].map((holds) => {
      const car = after(0, [0, 0, 0], { preset: "drift", speed: 28, tuning: OFF });
      const hold = () => car.Move(0.065, Math.min(0.4, Math.max(0, 28.3 - car.vehicle.speed)), 0);
      car.pad.run(4, hold);
      car.pad.run(1, holds ? hold : () => car.Move(0.065, 0, 0));
      return { yaw: car.vehicle.body.angularVelocity.y, angle: driftAngle(car) };
    });
    expect(lifted.yaw).toBeGreaterThan(1.05 * held.yaw);
    expect(lifted.angle).toBeGreaterThan(1.05 * held.angle);
  });

  test("full lock and full throttle make donuts", () => {
    const car = after(3, [0.6, 1, 0], { preset: "drift" });
    const from = { ...car.position };
    let [turned, farthest] = [0, 0];
    car.pad.run(10, () => {
      turned += car.vehicle.body.angularVelocity.y / 120;
      farthest = Math.max(farthest, Math.hypot(car.position.x - from.x, car.position.z - from.z));
    });
    expect(turned).toBeGreaterThan(2 * 2 * Math.PI);
    expect(farthest).toBeLessThan(12);
  });

  test("a simple controller holds the drift car at 20° or more round a circle for 20 s", () => {
    const car = after(0.6, [0.3, 1, 0], { preset: "drift", speed: 11 });
    const { body } = car.vehicle;
    const path = [];
    let least = Infinity;
    const control = () => {
      // The wheels point about where the car is going, and the throttle holds the speed.
      const angle = driftAngle(car);
      const wheels = -angle + 0.3 - 1.2 * (angle - 30 * DEGREE) - 0.3 * (body.angularVelocity.y - 0.7);
      car.Move(wheels / car.facts.steerLock, 0.55 - 0.5 * (angle - 30 * DEGREE) + 0.05 * (12 - car.vehicle.speed), 0);
    };
    car.pad.run(8, control);
    car.pad.run(20, () => {
      control();
      least = Math.min(least, driftAngle(car));
      path.push({ ...car.position });
    });
    const [x, z] = ["x", "z"]
      .map((axis) => path.map((point) => point[axis]))
      .map((all) => (Math.min(...all) + Math.max(...all)) / 2);
    const radii = path.map((point) => Math.hypot(point.x - x, point.z - z));
    expect(least).toBeGreaterThan(20 * DEGREE);
    expect(Math.min(...radii)).toBeGreaterThan(8);
    expect(Math.max(...radii)).toBeLessThan(1.1 * Math.min(...radii));
  });
});
