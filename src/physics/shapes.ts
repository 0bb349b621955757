import type { HP_ShapeId } from "@babylonjs/havok";
import type { Vec3 } from "../math/vector.ts";
import { type Havok, toVector3, unwrap } from "./havok.ts";

export type ShapeSpec =
  | { readonly type: "mesh"; readonly positions: Float32Array; readonly indices: Uint32Array }
  | { readonly type: "hull"; readonly positions: Float32Array }
  | { readonly type: "box"; readonly centre: Readonly<Vec3>; readonly size: readonly [number, number, number] };

export interface Material {
  /** Of two that touch, the lower counts, unless one is rough: then the higher does. */
  readonly friction: number;
  readonly isRough?: boolean;
  /** Bits for what it is, and for what it touches. */
  readonly membership: number;
  readonly collideWith: number;
}

/** Enough that a crash rebounds a little, and too little to pinball between barriers. */
const RESTITUTION = 0.1;

function withHeapCopy<Value>(havok: Havok, array: Float32Array | Uint32Array, use: (address: number) => Value): Value {
  const address = havok._malloc(array.byteLength);
  havok.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  try {
    return use(address);
  } finally {
    havok._free(address);
  }
}

function createGeometry(havok: Havok, spec: ShapeSpec): ReturnType<Havok["HP_Shape_CreateBox"]> {
  if (spec.type === "box") return havok.HP_Shape_CreateBox(toVector3(spec.centre), [0, 0, 0, 1], [...spec.size]);
  const corners = spec.positions.length / 3;
  return withHeapCopy(havok, spec.positions, (positions) =>
    spec.type === "hull"
      ? havok.HP_Shape_CreateConvexHull(positions, corners)
      : withHeapCopy(havok, spec.indices, (indices) =>
          havok.HP_Shape_CreateMesh(positions, corners, indices, spec.indices.length / 3),
        ),
  );
}

export function createShape(havok: Havok, spec: ShapeSpec, material: Material): HP_ShapeId {
  const shape = unwrap(havok, createGeometry(havok, spec), `making a ${spec.type}`);
  const { MINIMUM, MAXIMUM } = havok.MaterialCombine;
  const { friction, isRough } = material;
  havok.HP_Shape_SetMaterial(shape, [friction, friction, RESTITUTION, isRough ? MAXIMUM : MINIMUM, MINIMUM]);
  havok.HP_Shape_SetFilterInfo(shape, [material.membership >>> 0, material.collideWith >>> 0]);
  return shape;
}
