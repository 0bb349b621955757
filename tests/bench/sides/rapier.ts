import RAPIER from "@dimforge/rapier3d-compat";
import { inertiaPerKg } from "../../../src/car/hull.ts";
import { Vector } from "../../../src/math/vector.ts";
import { colliders, createPilots, hull, RAYS, rotate, STEP, spec, WHEELS } from "./course.ts";

await RAPIER.init();
const [GROUND, WALL, CAR] = [1, 2, 4];
const groups = (membership, filter) => ((membership << 16) | filter) >>> 0;
const WHEEL_GROUPS = groups(CAR, GROUND);
const RAY_GROUPS = groups(CAR, WALL | CAR);

function addCar(world, pilot) {
  const { position, rotation } = pilot.pose;
  const { x, y, z } = inertiaPerKg(spec);
  const inertia = { x: x * spec.mass, y: y * spec.mass, z: z * spec.mass };
  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(position.x, position.y, position.z)
      .setRotation(rotation)
      .setCanSleep(false)
      .setAdditionalMassProperties(spec.mass, { x: 0, y: spec.centreHeight, z: 0 }, inertia, {
        x: 0,
        y: 0,
        z: 0,
        w: 1,
      }),
  );
  world.createCollider(
    RAPIER.ColliderDesc.convexHull(hull)
      .setDensity(0)
      .setFriction(0.2)
      .setCollisionGroups(groups(CAR, GROUND | WALL | CAR)),
    body,
  );
  const vehicle = world.createVehicleController(body);
  vehicle.setIndexForwardAxis = 2;
  WHEELS.forEach((wheel, i) => {
    vehicle.addWheel({ ...wheel, y: 0.6 }, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, 0.33, spec.wheelRadius);
    vehicle.setWheelSuspensionStiffness(i, 44);
    vehicle.setWheelSuspensionCompression(i, 3.5);
    vehicle.setWheelSuspensionRelaxation(i, 3.5);
    vehicle.setWheelMaxSuspensionForce(i, 30_000);
    vehicle.setWheelFrictionSlip(i, 1.5);
  });
  return { pilot, body, vehicle, position: new Vector(), rotation: { x: 0, y: 0, z: 0, w: 1 } };
}

/** Rapier's DynamicRayCastVehicleController. */
export async function rapier(count) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = STEP;
  for (const [name, { positions, indices }] of Object.entries(colliders)) {
    world.createCollider(
      RAPIER.ColliderDesc.trimesh(positions, indices).setCollisionGroups(groups(name === "walls" ? WALL : GROUND, CAR)),
    );
  }
  const cars = createPilots(count).map((pilot) => addCar(world, pilot));
  world.step();
  const ray = new RAPIER.Ray(new Vector(), new Vector());

  function drive(car) {
    const { pilot, body, vehicle } = car;
    const position = body.translation(car.position);
    const rotation = body.rotation(car.rotation);
    let clearAhead = 0;
    for (let i = 0; i < RAYS.length; i++) {
      rotate(rotation, RAYS[i].origin, ray.origin).addScaled(position, 1);
      rotate(rotation, RAYS[i].direction, ray.dir);
      const hit = world.castRayAndGetNormal(ray, RAYS[i].length, true, undefined, RAY_GROUPS, undefined, body);
      if (i === 0) clearAhead = hit ? hit.timeOfImpact : RAYS[0].length;
    }
    pilot.drive(position, rotation, Math.abs(vehicle.currentVehicleSpeed()), clearAhead);
    for (let i = 0; i < 2; i++) {
      vehicle.setWheelSteering(i, pilot.steer);
      vehicle.setWheelEngineForce(i + 2, pilot.pedal * (pilot.pedal > 0 ? 3000 : 2000));
      vehicle.setWheelBrake(i, Math.max(0, -pilot.pedal) * 4000 * STEP);
    }
  }

  return {
    tick() {
      for (const car of cars) drive(car);
      for (let step = 0; step < 2; step++) {
        for (const { vehicle } of cars) vehicle.updateVehicle(STEP, undefined, WHEEL_GROUPS);
        world.step();
      }
    },
    speeds: () => cars.map(({ vehicle }) => Math.abs(vehicle.currentVehicleSpeed())),
    dispose: () => world.free(),
  };
}
