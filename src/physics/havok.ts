import type { HavokPhysicsWithBindings, Quaternion, Result, Vector3 } from "@babylonjs/havok";
import type { Quat, Vec3 } from "../math/vector.ts";

/**
 * Havok with the C exports that the tick uses. They take ids and heap addresses, cost a quarter of a typed call and
 * allocate nothing. They are undocumented, so `verifyExports` compares them with the typed calls.
 */
export interface Havok extends HavokPhysicsWithBindings {
  _HP_World_Step(world: bigint, seconds: number): number;
  _HP_World_CastRayWithCollector(world: bigint, collector: bigint, query: number): number;
  _HP_QueryCollector_GetNumHits(collector: bigint, out: number): number;
  _HP_QueryCollector_GetCastRayResult(collector: bigint, index: number, out: number): number;
  _HP_Body_GetQTransform(body: bigint, out: number): number;
  _HP_Body_GetLinearVelocity(body: bigint, out: number): number;
  _HP_Body_GetAngularVelocity(body: bigint, out: number): number;
  _HP_Body_ApplyImpulse(body: bigint, location: number, impulse: number): number;
  _HP_Body_ApplyAngularImpulse(body: bigint, impulse: number): number;
}

export const toVector3 = ({ x, y, z }: Readonly<Vec3>): Vector3 => [x, y, z];
export const toQuaternion = ({ x, y, z, w }: Readonly<Quat>): Quaternion => [x, y, z, w];

/** The value of a typed call, which Havok returns beside a result code. */
export function unwrap<Value>(havok: Havok, [result, value]: [Result, Value], doing: string): Value {
  if (result !== havok.Result.RESULT_OK) throw new Error(`Havok failed while ${doing}`);
  return value;
}

/** Heap results name a body by the low half of its id, which fits a number. */
export function bodyKey(id: bigint): number {
  return Number(BigInt.asIntN(32, id));
}
