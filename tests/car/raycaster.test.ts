import { describe, expect, test } from "vitest";
import { RAY_NAMES } from "../../src/car/types.ts";
import { createPad } from "../support/pad.ts";

test("seven rays pass through their own car, mirror left and right, and see nothing on open ground", () => {
  const pad = createPad();
  const car = pad.addCar();
  pad.run(0.1);
  expect(car.rays.map((ray) => ray.name)).toEqual(RAY_NAMES);
  expect(car.rays.map((ray) => [ray.hit, ray.distance])).toEqual(car.rays.map((ray) => [null, ray.length]));
  for (const left of [1, 3, 5]) {
    expect(car.rays[left].origin.x).toBeLessThan(0);
    expect(car.rays[left].direction.x).toBeCloseTo(-car.rays[left + 1].direction.x, 5);
  }
  expect(car.rays[5].direction.z).toBeLessThan(0);
});

test("each ray says what it met, and how far away", () => {
  const pad = createPad();
  const car = pad.addCar();
  pad.addBox({ x: 0, y: 1, z: 31 }, [0.5, 2, 2], "obstacle");
  pad.addBox({ x: 4, y: 1, z: 0 }, [2, 2, 100]);
  pad.addCar({ x: -1.5, z: 15, speed: 10 });
  pad.run(1 / 60);
  const [front, frontLeft, frontRight, , diagonalRight, , rearRight] = car.rays;
  expect([front.hit, frontLeft.hit, frontRight.hit, diagonalRight.hit, rearRight.hit]).toEqual([
    "obstacle",
    "car",
    null,
    "wall",
    "wall",
  ]);
  expect(front.origin.z + front.distance).toBeCloseTo(30, 2);
  expect(diagonalRight.origin.x + diagonalRight.direction.x * diagonalRight.distance).toBeCloseTo(3, 2);
  expect(frontLeft.car).toBe(1);
  expect(frontLeft.velocity.z).toBeCloseTo(10, 1);
});

test("the centre ray stays on a far car while the nose dives", () => {
  const pad = createPad();
  const car = pad.addCar({ speed: 30 });
  pad.addCar({ z: 120 });
  car.Move(0, 0, 1);
  pad.run(0.5);
  expect(car.vehicle.body.forward.y).toBeLessThan(-0.01);
  expect(car.rays[0].hit).toBe("car");
});

describe("the slipstream", () => {
  const deceleration = (pad, car) => {
    const before = car.velocity.z;
    pad.run(0.1);
    return (before - car.velocity.z) / 0.1;
  };

  test("makes a towed car faster than the same car alone", () => {
    const pad = createPad();
    const cars = [{ z: 30 }, {}, { x: 50 }].map((place) => pad.addCar({ ...place, speed: 64 }));
    for (const car of cars) car.Move(0, 1, 0);
    pad.run(5);
    const [leader, towed, alone] = cars;
    expect(cars.map((car) => car.inTow)).toEqual([false, true, false]);
    expect(towed.CurrentSpeed - alone.CurrentSpeed).toBeGreaterThan(5);
    expect(leader.CurrentSpeed).toBeCloseTo(alone.CurrentSpeed, 1);
  });

  test("ends when the car pulls out", () => {
    const pad = createPad();
    pad.addCar({ z: 25, speed: 60 });
    const car = pad.addCar({ preset: { version: 1, engine: { braking: 0 } }, speed: 60 });
    const dragShare = () => {
      const { dragPerSpeedSquared, downforcePerSpeedSquared } = car.facts;
      const squared = car.velocity.z ** 2;
      return (
        (deceleration(pad, car) - 0.013 * (9.81 + downforcePerSpeedSquared * squared)) / (dragPerSpeedSquared * squared)
      );
    };
    pad.run(0.5);
    expect(dragShare()).toBeCloseTo(0.75, 1);
    for (const steer of [0.05, -0.05, 0]) {
      car.Move(steer, 0, 0);
      pad.run(1);
    }
    expect(car.inTow).toBe(false);
    expect(dragShare()).toBeCloseTo(1, 1);
  });

  test.each([
    ["under the left ray alone", { x: -1.2, z: 20, speed: 50 }, true],
    ["under the right ray alone", { x: 1.2, z: 20, speed: 50 }, true],
    ["just under 150 km/h", { z: 20, speed: 41 }, false],
    ["out of range", { z: 50, speed: 50 }, false],
    ["oncoming", { z: 30, speed: 50, heading: Math.PI }, false],
    ["sliding across", { z: 30, speed: 50, heading: Math.PI / 3 }, false],
  ])("from a car %s", (_, leader, tows) => {
    const pad = createPad();
    const car = pad.addCar({ speed: 50 });
    pad.addCar(leader);
    pad.run(1 / 60);
    expect(car.rays[1].hit ?? car.rays[2].hit).toBe("car");
    expect(car.inTow).toBe(tows);
  });
});
