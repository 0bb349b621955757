import { CarAIDriver } from "../../../src/index.ts";
import { Sensor } from "../../../src/race/senses.ts";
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
export function createScene() {
  const pad = createPad();
  const seats = [];
  const cruisers = [];
  let time = 100;
  const scene = {
    touches: 0,
    addWall(x, z, width, depth) {
      pad.addBox({ x, y: 1, z }, [width, 2, depth]);
    },
    /** A car that goes straight on at its first speed. */
    addCar(start) {
      const car = pad.addCar(start);
      cruisers.push({ car, speed: start.speed ?? 0 });
      return car;
    },
    addDriver(options = {}, start = {}) {
      const car = pad.addCar(start);
      const driver = new CarAIDriver({ waypoints: STRAIGHT, ...options });
      const sensor = new Sensor(car.vehicle, 0, null);
      const seat = {
        car,
        driver,
        insight: driver.insight,
        senses: sensor.senses,
        get speed() {
          return car.vehicle.forwardSpeed;
        },
        /** What the driver answers to the world as it stands. */
        ask() {
          car.vehicle.readMotion();
          sensor.sense();
          sensor.senses.time = time;
          return { ...driver.drive(sensor.senses) };
        },
      };
      seats.push(seat);
      return seat;
    },
    /** Lets the rays find new bodies, with next to no motion. */
    settle() {
      pad.run(1 / 120);
    },
    run(seconds, afterTick) {
      for (let tick = 0; tick < Math.round(seconds * 60); tick++) {
        for (const seat of seats) {
          const { steer, accel, brake } = seat.ask();
          seat.car.Move(steer, accel, brake);
        }
        for (const { car, speed } of cruisers) {
          const error = speed - car.vehicle.forwardSpeed;
          car.Move(0, speed > 0 ? Math.max(0, 5 * error) : 0, speed > 0 ? -error : 1);
        }
        pad.run(1 / 60, () =>
          pad.world.forEachContact(({ a, b }) => {
            if (a.kind !== "road" && b.kind !== "road") scene.touches++;
          }),
        );
        time += 1 / 60;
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
