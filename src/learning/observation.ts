// Each number is given as code and as that code's text, side by side, since a bot file can import nothing.
// A test holds the two to the same answers.
import type { RayReading } from "../car/types.ts";
import type { Driver, Senses, TrackSense } from "../drivers/driver.ts";
import { clamp } from "../math/scalar.ts";
import { DEGREE } from "../math/units.ts";
import { dot } from "../math/vector.ts";
import type { ObservationSettings, SenseName } from "./types.ts";

/** One number of an observation, before it is clamped. `action` is the last one taken. */
export interface Feature {
  readonly name: string;
  read(senses: Senses, action: ArrayLike<number>): number;
  readonly source: string;
}

/** The root gives most of the range to what is near. */
const reach = (ray: RayReading): number => 2 * Math.sqrt(ray.distance / ray.length) - 1;
const isTraffic = (ray: RayReading): boolean => ray.hit === "car" || ray.hit === "obstacle";
const nearness = (ray: RayReading): number => (isTraffic(ray) ? 1 - Math.sqrt(ray.distance / ray.length) : 0);
const closing = (ray: RayReading, { velocity }: Senses): number =>
  isTraffic(ray) ? (dot(velocity, ray.direction) - dot(ray.velocity, ray.direction)) / 40 : 0;
const across = ({ offset, left, right }: TrackSense): number => (offset - (right - left) / 2) / (left + right);

/** What the features' sources call. Each may use those above it. */
export const HELPER_SOURCES: Readonly<Record<string, string>> = {
  dot: "(a, b) => a.x * b.x + a.y * b.y + a.z * b.z",
  reach: "(ray) => 2 * Math.sqrt(ray.distance / ray.length) - 1",
  isTraffic: '(ray) => ray.hit === "car" || ray.hit === "obstacle"',
  nearness: "(ray) => (isTraffic(ray) ? 1 - Math.sqrt(ray.distance / ray.length) : 0)",
  closing:
    "(ray, { velocity }) =>\n  isTraffic(ray) ? (dot(velocity, ray.direction) - dot(ray.velocity, ray.direction)) / 40 : 0",
  across: "({ offset, left, right }) => (offset - (right - left) / 2) / (left + right)",
};

const SENSES: Readonly<Record<SenseName, Omit<Feature, "name">>> = {
  speed: { read: (senses) => senses.speed / 50 - 0.8, source: "senses.speed / 50 - 0.8" },
  sideSpeed: {
    read: (senses) => dot(senses.velocity, senses.right) / 6,
    source: "dot(senses.velocity, senses.right) / 6",
  },
  yawRate: { read: (senses) => senses.yawRate / 1.5, source: "senses.yawRate / 1.5" },
  lastSteer: { read: (_, action) => action[0], source: "action[0]" },
  lastPedal: { read: (_, action) => action[1], source: "action[1]" },
  grip: { read: (senses) => 2 * senses.grip - 1, source: "2 * senses.grip - 1" },
  wheelspin: { read: (senses) => senses.wheelspin / 3, source: "senses.wheelspin / 3" },
  lockUp: { read: (senses) => senses.lockUp / 3, source: "senses.lockUp / 3" },
  revs: { read: (senses) => senses.revs, source: "senses.revs" },
  offset: { read: (senses) => across(senses.track as TrackSense), source: "across(senses.track)" },
  headingError: {
    read: (senses) => (senses.track as TrackSense).headingError / (Math.PI / 2),
    source: "senses.track.headingError / (Math.PI / 2)",
  },
};
export const SENSE_NAMES = Object.keys(SENSES) as SenseName[];

const inDegrees = (angle: number): string => `${Math.round((10 * angle) / DEGREE) / 10}°`;

export function featuresOf({ edgeRays, trafficRays, senses, roadAhead }: ObservationSettings): Feature[] {
  const edge = (angle: number, i: number): Feature => ({
    name: `edge ${inDegrees(angle)}`,
    read: ({ extraRays }) => reach(extraRays[i]),
    source: `reach(senses.extraRays[${i}])`,
  });
  const traffic = (angle: number, i: number): Feature[] => [
    {
      name: `nearness ${inDegrees(angle)}`,
      read: ({ extraRays }) => nearness(extraRays[i]),
      source: `nearness(senses.extraRays[${i}])`,
    },
    {
      name: `closing ${inDegrees(angle)}`,
      read: (own) => closing(own.extraRays[i], own),
      source: `closing(senses.extraRays[${i}], senses)`,
    },
  ];
  const road = (metres: number): Feature[] => [
    {
      name: `angle ${metres} m`,
      read: (own) => own.roadAhead(metres).angle / (Math.PI / 2),
      source: `senses.roadAhead(${metres}).angle / (Math.PI / 2)`,
    },
    {
      name: `curvature ${metres} m`,
      read: (own) => own.roadAhead(metres).curvature * 20,
      source: `senses.roadAhead(${metres}).curvature * 20`,
    },
  ];
  return [
    ...edgeRays.map(edge),
    ...trafficRays.flatMap((angle, i) => traffic(angle, edgeRays.length + i)),
    ...senses.map((name) => ({ name, ...SENSES[name] })),
    ...roadAhead.flatMap(road),
  ];
}

/** The rays that the features read. */
export function raysOf({
  edgeRays,
  trafficRays,
  rayLength: length,
}: ObservationSettings): NonNullable<Driver["extraRays"]> {
  return [
    ...edgeRays.map((angle) => ({ angle, length, edge: true })),
    ...trafficRays.map((angle) => ({ angle, length })),
  ];
}

export function observe(
  features: readonly Feature[],
  senses: Senses,
  action: ArrayLike<number>,
  out: Float32Array,
): void {
  for (let i = 0; i < features.length; i++) out[i] = clamp(features[i].read(senses, action), -1, 1);
}
