import { messageOf } from "../math/errors.ts";
import { orientation } from "../math/orientation.ts";
import { type Havok, toQuaternion, toVector3 } from "./havok.ts";
import { OwnWorld } from "./own-world.ts";
import { Ray, STEP } from "./world.ts";

const verified = new WeakSet<Havok>();
const MASS = 2;
const SEEN = 2;

function expectSame(what: string, fast: readonly number[], typed: readonly number[]): void {
  if (!typed.every((value, i) => Math.abs(value - fast[i]) < 1e-4)) throw new Error(`${what} differs`);
}

/** Moves a box and casts rays at it through the C exports, and compares each answer with the typed calls'. */
function compareRoutes(world: OwnWorld): void {
  const { havok } = world;
  const box = { type: "box", centre: { x: 0, y: 0, z: 0 }, size: [2, 2, 2] } as const;
  const pose = { position: { x: 1, y: 2, z: 3 }, rotation: orientation(0.3, 0.2, 0.1) };
  const body = world.addMoving(box, { friction: 0, membership: SEEN, collideWith: SEEN }, pose);
  body.setMass(MASS, box.centre, { x: 1, y: 1, z: 1 });
  world.gravity.set(0, 0, 0);
  body.force.set(MASS / STEP, (2 * MASS) / STEP, (3 * MASS) / STEP);
  body.torque.set((3 * MASS) / STEP, MASS / STEP, (2 * MASS) / STEP);
  body.applyLoads();
  expectSame("an impulse", [1, 2, 3], havok.HP_Body_GetLinearVelocity(body.id)[1]);
  expectSame("an angular impulse", [3, 1, 2], havok.HP_Body_GetAngularVelocity(body.id)[1]);
  body.read();
  expectSame(
    "a transform",
    [...toVector3(body.position), ...toQuaternion(body.rotation)],
    havok.HP_Body_GetQTransform(body.id)[1].flat(),
  );
  expectSame("a velocity", [...toVector3(body.velocity), ...toVector3(body.angularVelocity)], [1, 2, 3, 3, 1, 2]);

  const ray = new Ray();
  ray.origin.set(1, 2, -7);
  ray.length = 20;
  if (world.cast(ray, SEEN, body.key)) throw new Error("a ray does not ignore its own body");
  if (world.cast(ray, ~SEEN, 0)) throw new Error("a ray does not obey its mask");
  if (!world.cast(ray, SEEN, 0) || world.hitBody !== body.key) throw new Error("a ray misses its target");
  const collector = havok.HP_QueryCollector_Create(1)[1];
  havok.HP_World_CastRayWithCollector(world.id, collector, [[1, 2, -7], [1, 2, 13], [SEEN, SEEN], false, [0n]]);
  const [fraction, hit] = havok.HP_QueryCollector_GetCastRayResult(collector, 0)[1];
  havok.HP_QueryCollector_Release(collector);
  expectSame("a ray's hit", [ray.distance / ray.length, ...toVector3(ray.normal)], [fraction, ...hit[4]]);
}

/** Throws unless this Havok's undocumented exports behave as those of the version that Whisker was made for. */
export function verifyExports(havok: Havok): void {
  if (verified.has(havok)) return;
  let world: OwnWorld | undefined;
  try {
    world = new OwnWorld(havok);
    compareRoutes(world);
    verified.add(havok);
  } catch (cause) {
    throw new Error(`Whisker can't use this version of Havok (${messageOf(cause)}). Install @babylonjs/havok 1.3.14.`, {
      cause,
    });
  } finally {
    world?.dispose();
  }
}
