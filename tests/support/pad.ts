import { onTestFinished } from "vitest";
import { CarController } from "../../src/car/car-controller.ts";
import { chooseCar } from "../../src/car/choice.ts";
import { addVehicle, MATERIALS } from "../../src/car/layers.ts";
import { tunedSpec } from "../../src/car/tuning.ts";
import { orientation } from "../../src/math/orientation.ts";
import { OwnWorld } from "../../src/physics/own-world.ts";
import { DrivenCar } from "../../src/stepper/driven-car.ts";
import { Stepper } from "../../src/stepper/stepper.ts";
import { SURFACES } from "../../src/track/surfaces.ts";
import { havok } from "./havok.ts";

/** A plane of ground for driving cars by hand. It rises toward +Z by `slope` degrees. */
export function createPad({
  slope = 0,
  kind = "road",
  surface = undefined,
  onEnd = onTestFinished,
  onTouch = undefined,
} = {}) {
  const world = new OwnWorld(havok);
  onEnd(() => world.dispose());
  const rise = Math.tan((slope * Math.PI) / 180);
  const half = slope ? 300 : 5000;
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].flatMap(([x, z]) => [x * half, z * half * rise, z * half]);
  const ground = surface && { surfaceAt: (_, point) => SURFACES[surface.call ? surface(point) : surface] };
  const plane = { type: "mesh", positions: Float32Array.from(corners), indices: Uint32Array.of(0, 2, 1, 0, 3, 2) };
  world.addFixed(plane, MATERIALS.ground, { kind, index: 0 });
  // A step's contacts can be read only once, and the stepper reads them.
  const stepper = new Stepper(world, { rules: { controlsFor: (car) => car.askDriver(), onTouch } });
  return {
    world,
    stepper,
    addCar({ preset = "gt", tuning = {}, x = 0, y = 0, z = 0, heading = 0, speed = 0, rotation, speedType } = {}) {
      const pose = { position: { x, y, z }, rotation: rotation ?? orientation(heading) };
      const index = stepper.cars.length;
      const car = new CarController(
        addVehicle(world, tunedSpec(chooseCar(preset).spec, tuning), pose, index, ground),
        speedType,
      );
      car.vehicle.launch({ x: speed * Math.sin(heading), y: 0, z: speed * Math.cos(heading) });
      stepper.add(new DrivenCar(car, index));
      return car;
    },
    addBox(centre, size, boxKind = "wall") {
      world.addFixed({ type: "box", centre, size }, MATERIALS.barrier, { kind: boxKind, index: 0 });
    },
    run(seconds, afterStep) {
      for (let step = 0; step < Math.round(seconds * 120); step++) {
        stepper.beforeStep();
        world.step();
        stepper.afterStep();
        afterStep?.();
      }
    },
  };
}

/** Radians between where a car points and where it is going. */
export function driftAngle({ vehicle: { body } }) {
  const along = (axis) => body.velocity.x * axis.x + body.velocity.z * axis.z;
  return Math.abs(Math.atan2(along(body.right), along(body.forward)));
}
