import { CarAIDriver } from "../../../src/index.ts";
import { createPad } from "../../support/pad.ts";

export const kph = (speed) => speed / 3.6;

/** Spheres from [x, z, radius] rows. */
export const spheres = (...rows) => rows.map(([x, z, radius]) => ({ x, y: 0, z, radius }));

/** A long straight north from the origin, with corners that hold no car back. */
export const STRAIGHT = spheres([0, 3000, 50], [1000, 3000, 50], [1000, -500, 50], [0, -500, 50]);

/** A square that turns right at (0, side). */
export const square = (side, radius) =>
  spheres([0, side, radius], [side, side, radius], [side, -side, radius], [0, -side, radius]);

/** A bare plane with no track, real rays and real cars. */
export function createScene(Driver = CarAIDriver) {
  const pad = createPad({ onTouch: () => scene.touches++ });
  const { stepper } = pad;
  function addDriven(driver, start) {
    const car = pad.addCar(start);
    const driven = stepper.cars.at(-1);
    driven.setDriver(driver);
    car.vehicle.readMotion();
    stepper.sense();
    return { car, driven };
  }
  const scene = {
    stepper,
    touches: 0,
    addWall(x, z, width, depth) {
      pad.addBox({ x, y: 1, z }, [width, 2, depth]);
    },
    /** A car that goes straight on at its first speed. */
    addCar(start) {
      const cruise = start.speed ?? 0;
      const drive = ({ speed }) =>
        cruise > 0
          ? { steer: 0, accel: Math.max(0, 5 * (cruise - speed)), brake: speed - cruise }
          : { steer: 0, accel: 0, brake: 1 };
      return addDriven({ drive }, start).car;
    },
    addDriver(options = {}, start = {}) {
      const driver = new Driver({ waypoints: STRAIGHT, ...options });
      const { car, driven } = addDriven(driver, start);
      return {
        car,
        driver,
        insight: driver.insight,
        senses: driven.sensor.senses,
        get speed() {
          return car.vehicle.forwardSpeed;
        },
        /** What the driver answers to the world as it stands. */
        ask() {
          car.vehicle.readMotion();
          stepper.sense();
          return { ...driven.askDriver() };
        },
      };
    },
    /** Lets the rays find new bodies, with no tick and next to no motion. */
    settle() {
      for (const { vehicle } of stepper.cars) vehicle.applyForces();
      pad.world.step();
      for (const { vehicle } of stepper.cars) vehicle.readMotion();
      stepper.sense();
    },
    run(seconds, afterTick) {
      for (let tick = 0; tick < Math.round(seconds * 60); tick++) {
        pad.run(1 / 60);
        afterTick?.();
      }
    },
  };
  return scene;
}

/** One driver's first answer, after `arrange` has furnished the scene. */
export function firstAnswer(options, start, arrange) {
  const scene = createScene();
  const seat = scene.addDriver(options, start);
  arrange?.(scene);
  scene.settle();
  const controls = seat.ask();
  return { ...seat, ...controls, ask: seat.ask, scene };
}
