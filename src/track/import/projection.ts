import { median } from "../../math/statistics.ts";
import { cos, sin } from "../../math/trig.ts";
import { DEGREE } from "../../math/units.ts";
import type { TrackPoint } from "../types.ts";

/** WGS 84. */
const EQUATOR_RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;

/** Whether x and z can be a longitude and a latitude. Some maps of the Pacific count longitude up to 360. */
export function isOnEarth({ x, z }: TrackPoint): boolean {
  return Math.abs(x) <= 360 && Math.abs(z) <= 90;
}

/** Distance from the Earth's axis, and north of the equator's plane. */
function onMeridian(latitude: number): { out: number; up: number } {
  const sine = sin(latitude * DEGREE);
  const radius = EQUATOR_RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
  return { out: radius * cos(latitude * DEGREE), up: radius * (1 - ECCENTRICITY_SQUARED) * sine };
}

/**
 * Turns longitudes (x) and latitudes (z) into metres east and north, on the plane that touches the Earth among them.
 * The antimeridian and the poles are nothing special to it, and it is true to 1 cm in 10 km.
 */
export function project(places: readonly TrackPoint[]): TrackPoint[] {
  return projectionAmong(places)(places);
}

/** The projection that `project` would use for some places, so that several lines can share it. */
export function projectionAmong(places: readonly TrackPoint[]): (line: readonly TrackPoint[]) => TrackPoint[] {
  const latitude = median(places.map(({ z }) => z));
  const longitude = places.find(({ z }) => z === latitude)?.x ?? 0;
  const centre = onMeridian(latitude);
  const [sine, cosine] = [sin(latitude * DEGREE), cos(latitude * DEGREE)];
  // A receiver that has no fix yet logs 0, 0.
  const nearZero = Math.abs(latitude) < 1 && Math.abs(longitude) < 1;
  return (line) =>
    line
      .filter(({ x, z }) => nearZero || x !== 0 || z !== 0)
      .map((place) => {
        const { out, up } = onMeridian(place.z);
        const east = (place.x - longitude) * DEGREE;
        return { ...place, x: out * sin(east), z: (up - centre.up) * cosine - (out * cos(east) - centre.out) * sine };
      });
}
