import initJolt from "jolt-physics";
import { Rotation, Vector } from "../../../src/math/vector.ts";
import { colliders, createPilots, hull, RAYS, rotate, STEP, spec, WHEELS } from "./course.ts";

const STEER_LOCK = (spec.steerLock * Math.PI) / 180;
const Jolt = await initJolt();
/** Object layers. The last two belong to queries, which see what their layer collides with. */
const [GROUND, WALL, CAR, WHEEL, FEELER] = [0, 1, 2, 3, 4];
const LAYERS = 5;

function createInterface() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(LAYERS);
  for (const [a, b] of [
    [CAR, GROUND],
    [CAR, WALL],
    [CAR, CAR],
    [WHEEL, GROUND],
    [FEELER, WALL],
    [FEELER, CAR],
  ])
    pairs.EnableCollision(a, b);
  const broadPhase = new Jolt.BroadPhaseLayerInterfaceTable(LAYERS, 2);
  for (let layer = 0; layer < LAYERS; layer++)
    broadPhase.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer < CAR ? 0 : 1));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = broadPhase;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(broadPhase, 2, pairs, LAYERS);
  return new Jolt.JoltInterface(settings);
}

function addMesh(bodies, { positions, indices }, layer) {
  const vertices = new Jolt.VertexList();
  for (let i = 0; i < positions.length; i += 3) vertices.push_back(new Jolt.Float3(...positions.subarray(i, i + 3)));
  const triangles = new Jolt.IndexedTriangleList();
  for (let i = 0; i < indices.length; i += 3) {
    // Jolt's triangles have one side, so each ground triangle is turned to face up.
    const [a, b, c] = [...indices.subarray(i, i + 3)].map((index) => positions.subarray(index * 3));
    const facesUp = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]) > 0;
    const [second, third] = facesUp || layer === WALL ? [1, 2] : [2, 1];
    triangles.push_back(new Jolt.IndexedTriangle(indices[i], indices[i + second], indices[i + third], 0));
  }
  const shape = new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList()).Create().Get();
  const settings = new Jolt.BodyCreationSettings(
    shape,
    new Jolt.RVec3(0, 0, 0),
    new Jolt.Quat(0, 0, 0, 1),
    Jolt.EMotionType_Static,
    layer,
  );
  settings.mFriction = 1;
  bodies.CreateAndAddBody(settings, Jolt.EActivation_DontActivate);
}

function vehicleSettings() {
  const settings = new Jolt.VehicleConstraintSettings();
  settings.mWheels.clear();
  for (const { x, z } of WHEELS) {
    const wheel = new Jolt.WheelSettingsWV();
    wheel.mPosition = new Jolt.Vec3(x, 0.6, z);
    wheel.mRadius = spec.wheelRadius;
    wheel.mSuspensionMinLength = 0.1;
    wheel.mSuspensionMaxLength = 0.35;
    wheel.mSuspensionSpring.mFrequency = spec.suspension.frequency;
    wheel.mMaxSteerAngle = z > 0 ? STEER_LOCK : 0;
    wheel.mMaxBrakeTorque = z > 0 ? 1100 : 600;
    settings.mWheels.push_back(wheel);
  }
  const controller = new Jolt.WheeledVehicleControllerSettings();
  controller.mEngine.mMaxTorque = 400;
  const differential = new Jolt.VehicleDifferentialSettings();
  differential.mLeftWheel = 0;
  differential.mRightWheel = 1;
  controller.mDifferentials.clear();
  controller.mDifferentials.push_back(differential);
  settings.mController = controller;
  return settings;
}

function addCar(system, pilot) {
  const { position: p, rotation: q } = pilot.pose;
  const corners = new Jolt.ConvexHullShapeSettings();
  for (let i = 0; i < hull.length; i += 3) corners.mPoints.push_back(new Jolt.Vec3(...hull.subarray(i, i + 3)));
  const shape = new Jolt.OffsetCenterOfMassShapeSettings(new Jolt.Vec3(0, -0.3, 0), corners).Create().Get();
  const settings = new Jolt.BodyCreationSettings(
    shape,
    new Jolt.RVec3(p.x, p.y, p.z),
    new Jolt.Quat(q.x, q.y, q.z, q.w),
    Jolt.EMotionType_Dynamic,
    CAR,
  );
  settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
  settings.mMassPropertiesOverride.mMass = spec.mass;
  settings.mAllowSleeping = false;
  const body = system.GetBodyInterface().CreateBody(settings);
  system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
  const constraint = new Jolt.VehicleConstraint(body, vehicleSettings());
  constraint.SetVehicleCollisionTester(new Jolt.VehicleCollisionTesterRay(WHEEL));
  system.AddConstraint(constraint);
  system.AddStepListener(new Jolt.VehicleConstraintStepListener(constraint));
  const controller = Jolt.castObject(constraint.GetController(), Jolt.WheeledVehicleController);
  return { pilot, body, controller, notItself: new Jolt.IgnoreSingleBodyFilter(body.GetID()) };
}

/** Jolt's VehicleConstraint with its WheeledVehicleController. */
export async function jolt(count) {
  const physics = createInterface();
  const system = physics.GetPhysicsSystem();
  for (const [name, mesh] of Object.entries(colliders))
    addMesh(system.GetBodyInterface(), mesh, name === "walls" ? WALL : GROUND);
  const cars = createPilots(count).map((pilot) => addCar(system, pilot));
  system.OptimizeBroadPhase();

  const query = system.GetNarrowPhaseQuery();
  const ray = new Jolt.RRayCast();
  const [rayOrigin, rayDirection] = [ray.mOrigin, ray.mDirection];
  const raySettings = new Jolt.RayCastSettings();
  raySettings.SetBackFaceMode(Jolt.EBackFaceMode_CollideWithBackFaces);
  const collector = new Jolt.CastRayClosestHitCollisionCollector();
  const broadFilter = new Jolt.DefaultBroadPhaseLayerFilter(physics.GetObjectVsBroadPhaseLayerFilter(), FEELER);
  const layerFilter = new Jolt.DefaultObjectLayerFilter(physics.GetObjectLayerPairFilter(), FEELER);
  const shapeFilter = new Jolt.ShapeFilter();
  const [position, rotation, scratch] = [new Vector(), new Rotation(), new Vector()];

  function drive({ pilot, body, controller, notItself }) {
    const p = body.GetPosition();
    position.set(p.GetX(), p.GetY(), p.GetZ());
    const q = body.GetRotation();
    rotation.x = q.GetX();
    rotation.y = q.GetY();
    rotation.z = q.GetZ();
    rotation.w = q.GetW();
    let clearAhead = 0;
    for (let i = 0; i < RAYS.length; i++) {
      const { origin, direction, length } = RAYS[i];
      rotate(rotation, origin, scratch).addScaled(position, 1);
      rayOrigin.Set(scratch.x, scratch.y, scratch.z);
      rotate(rotation, direction, scratch);
      rayDirection.Set(scratch.x * length, scratch.y * length, scratch.z * length);
      collector.Reset();
      query.CastRay(ray, raySettings, collector, broadFilter, layerFilter, notItself, shapeFilter);
      const distance = collector.HadHit() ? collector.mHit.mFraction * length : length;
      if (i === 0) clearAhead = distance;
    }
    pilot.drive(position, rotation, body.GetLinearVelocity().Length(), clearAhead);
    // Jolt is right-handed, so its right is toward -X.
    controller.SetDriverInput(Math.max(0, pilot.pedal), -pilot.steer / STEER_LOCK, Math.max(0, -pilot.pedal), 0);
  }

  return {
    tick() {
      for (const car of cars) drive(car);
      physics.Step(2 * STEP, 2);
    },
    speeds: () => cars.map(({ body }) => body.GetLinearVelocity().Length()),
    dispose: () => Jolt.destroy(physics),
  };
}
