import { InputError } from "../../math/errors.ts";
import type { Vec3 } from "../../math/vector.ts";
import { buildRoute, type Route, type RouteWaypoint } from "../../track/route.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import { inWords } from "./settings.ts";

/** A sphere to drive through, in metres. The smaller it is, the slower the corner. */
export interface ClassicWaypoint extends RouteWaypoint {}

/** Drivers given the same array share one route. It is kept with the waypoints as they were, in case they have since changed. */
const routes = new WeakMap<object, { readonly text: string; readonly route: Route }>();

function checkWaypoint(waypoint: ClassicWaypoint, index: number): ClassicWaypoint {
  const fault = (name: keyof ClassicWaypoint, wanted: string): InputError =>
    new InputError(`CarAIDriver's waypoints[${index}].${name} must be ${wanted}, not ${inWords(waypoint?.[name])}.`);
  for (const name of ["x", "y", "z", "radius", "left", "right"] as const) {
    const isLeftOut = (name === "left" || name === "right") && waypoint[name] === undefined;
    if (!isLeftOut && !Number.isFinite(waypoint?.[name])) throw fault(name, "a number of metres");
  }
  const { x, y, z, radius, left, right, bank, surface } = waypoint;
  if (radius <= 0) throw fault("radius", "above 0");
  if (bank !== undefined && !(Math.abs(bank) < Math.PI / 2))
    throw fault("bank", "a number of radians under a right angle");
  if (surface !== undefined && !ROAD_SURFACES.includes(surface))
    throw fault("surface", `one of ${ROAD_SURFACES.join(", ")}`);
  return { x, y, z, radius, left, right, bank, surface };
}

/** A copy of a point that a program has given, which `name` describes. */
export function checkPlace(place: Readonly<Vec3>, name: string): Vec3 {
  const { x, y, z } = place ?? {};
  if ([x, y, z].every(Number.isFinite)) return { x, y, z };
  throw new InputError(
    `CarAIDriver: ${name} must be { x, y, z } in metres, not ${inWords([x, y, z].map(inWords).join(", "))}.`,
  );
}

export function checkWaypoints(waypoints: readonly ClassicWaypoint[]): ClassicWaypoint[] {
  if (Array.isArray(waypoints)) return Array.from(waypoints, checkWaypoint);
  throw new InputError(`CarAIDriver needs waypoints, a list of { x, y, z, radius }, not ${inWords(waypoints)}.`);
}

/** The route through a checked copy of the waypoints. */
export function routeThrough(waypoints: readonly ClassicWaypoint[], closed: boolean): Route {
  if (typeof closed !== "boolean")
    throw new InputError(`CarAIDriver's closed must be true or false, not ${inWords(closed)}.`);
  const checked = checkWaypoints(waypoints);
  const text = JSON.stringify([closed, checked]);
  const known = routes.get(waypoints);
  const route = known?.text === text ? known.route : buildRoute(checked, closed);
  if (!route) throw new InputError("CarAIDriver needs at least two waypoints, in different places.");
  routes.set(waypoints, { text, route });
  return route;
}
