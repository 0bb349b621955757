import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Ground } from "../car/ground-probe.ts";
import type { Vec3 } from "../math/vector.ts";
import { describeValue, isRecord, quote } from "../track/keys.ts";
import { SURFACE_NAMES, SURFACES, type Surface, type SurfaceName } from "../track/surfaces.ts";

/** A surface's name, or numbers of your own. */
export type SurfaceChoice =
  | SurfaceName
  | {
      /** What wheels report, and where the other numbers come from; asphalt by default. */
      readonly name?: SurfaceName;
      /** A factor on the tyres' grip, from 0 to 2. */
      readonly grip?: number;
      /** Rolling resistance over load, from 0 to 1, on top of the tyre's own. */
      readonly rolling?: number;
    };

type Finder = (point: Readonly<Vec3>) => Surface;

const OWN_KEYS = ["name", "grip", "rolling"];

const finders = new WeakMap<PhysicsBody, Finder>();

function checked(choice: SurfaceChoice): Surface {
  const isOwn = typeof choice === "object" && isRecord(choice);
  const name = isOwn ? (choice.name ?? "asphalt") : choice;
  if (!SURFACE_NAMES.includes(name)) {
    throw new RangeError(`A surface is one of ${SURFACE_NAMES.join(", ")}, or { grip }, not ${describeValue(name)}`);
  }
  if (!isOwn) return SURFACES[name];
  const stray = Object.keys(choice).find((key) => !OWN_KEYS.includes(key));
  if (stray) throw new RangeError(`A surface has no ${quote(stray)}. It has ${OWN_KEYS.join(", ")}`);
  const read = (key: "grip" | "rolling", most: number): number => {
    const value = choice[key] ?? SURFACES[name][key];
    if (typeof value === "number" && value >= 0 && value <= most) return value;
    throw new RangeError(`A surface's ${key} must be from 0 to ${most}, not ${describeValue(value)}`);
  };
  return { name, grip: read("grip", 2), rolling: read("rolling", 1), isLoose: SURFACES[name].isLoose };
}

/**
 * Says what a body is like to drive on; an unmarked one is asphalt. A function is asked with a wheel's point of contact,
 * in the world, about 30 times a second for each wheel. It may be called at any time.
 */
export function setSurface(
  body: PhysicsBody,
  surface: SurfaceChoice | ((point: Readonly<Vec3>) => SurfaceChoice),
): void {
  if (typeof body?.getMotionType !== "function") {
    throw new TypeError("setSurface needs a PhysicsBody, such as aggregate.body or mesh.physicsBody");
  }
  const fixed = typeof surface === "function" ? undefined : checked(surface);
  finders.set(body, (point) => fixed ?? checked((surface as (at: Vec3) => SurfaceChoice)({ ...point })));
}

/** `setSurface`, for surfaces that need no checking. */
export function setFinder(body: PhysicsBody, finder: Finder): void {
  finders.set(body, finder);
}

/** A host's scene as its cars' wheels find it. */
export function groundOf(plugin: HavokPlugin): Ground {
  // Babylon has no public way from a Havok id to its body.
  const { _bodies: bodies } = plugin as unknown as { _bodies: Map<bigint, { body: PhysicsBody }> };
  const bodyOf = (key: number): PhysicsBody | undefined => bodies.get(BigInt(key >>> 0))?.body;
  return {
    bodyOf,
    hasJoints: true,
    surfaceAt(key, point) {
      const body = bodyOf(key);
      return (body && finders.get(body)?.(point)) ?? SURFACES.asphalt;
    },
  };
}
