import { addVehicle } from "../../../src/car/layers.ts";
import { dot, Vector } from "../../../src/math/vector.ts";
import { OwnWorld } from "../../../src/physics/own-world.ts";
import { Course } from "../../../src/stepper/course.ts";
import { havok } from "../../support/havok.ts";
import { createPilots, spec, track } from "./course.ts";

/** The floor: the Havok calls that Whisker makes, round a puck on four springs with no tyres, engine, AI or race. */
export async function bareHavok(count) {
  const world = new OwnWorld(havok);
  new Course(world, track);
  const cars = createPilots(count).map((pilot, i) => ({ pilot, vehicle: addVehicle(world, spec, pilot.pose, i) }));
  const [force, arm] = [new Vector(), new Vector()];

  function push({ pilot, vehicle: { body, wheels, forwardSpeed } }) {
    const { mass } = spec;
    for (const { probe, suspension, grounded } of wheels) {
      if (!grounded) continue;
      force
        .set(0, 0, 0)
        .addScaled(probe.normal, mass * (2.45 + 44 * suspension.compression - 3 * dot(body.velocity, probe.normal)));
      body.addForce(force, arm.copy(probe.mount).addScaled(body.centreOfMass, -1));
    }
    body.force
      .addScaled(body.forward, mass * pilot.pedal * 7)
      .addScaled(body.right, -10 * mass * dot(body.velocity, body.right));
    body.torque
      .addScaled(body.angularVelocity, -12 * mass)
      .addScaled(body.up, (12 * mass * pilot.steer * forwardSpeed) / spec.wheelbase);
    body.applyLoads();
  }

  return {
    tick() {
      for (const { pilot, vehicle } of cars) {
        vehicle.feel();
        pilot.drive(
          vehicle.body.position,
          vehicle.body.rotation,
          vehicle.speed,
          vehicle.raycaster.readings[0].distance,
        );
      }
      for (let step = 0; step < 2; step++) {
        for (const car of cars) push(car);
        world.step();
        for (const { vehicle } of cars) vehicle.readMotion();
      }
    },
    speeds: () => cars.map(({ vehicle }) => vehicle.speed),
    dispose: () => world.dispose(),
  };
}
