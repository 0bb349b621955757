import { chooseCar } from "../../car/choice.ts";
import { presetSpec } from "../../car/presets.ts";
import type { CarChoice, CarSpec } from "../../car/spec.ts";
import { soaked } from "../../track/conditions.ts";
import { isRecord } from "../../track/keys.ts";
import type { Track, TrackFile } from "../../track/types.ts";

/** Keys are asked for on every frame. */
const known = new WeakMap<object, string>();

function remembered<Subject extends object>(subject: Subject, keyOf: (subject: Subject) => string): string {
  const key = known.get(subject) ?? keyOf(subject);
  known.set(subject, key);
  return key;
}

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** What changes a lap. The name, theme and waypoints don't, nor does the order of a file's keys. */
function hashRoad(file: TrackFile): string {
  const points = file.points.map(({ x, z, y, width, left, right, bank }) => {
    const half = (width ?? file.width ?? 12) / 2;
    return [x, z, y ?? 0, left ?? half, right ?? half, bank ?? 0];
  });
  const obstacles = (file.obstacles ?? []).map(({ x, z, y, size }) => [x, z, y ?? null, size]);
  const surfaces = file.points.map(({ surface }) => surface ?? file.surface ?? "asphalt");
  // A loop of asphalt keeps the key that it had before there were surfaces and stages.
  const unusual = surfaces.some((surface) => surface !== "asphalt") ? [surfaces] : [];
  const shape = file.closed === false ? ["stage"] : [];
  return hashOf(JSON.stringify([file.runoff ?? 6, points, obstacles, ...unusual, ...shape]));
}

/** The road itself, whatever it is called. Stored, so it can't change. */
export function roadKey(track: Track): string {
  return remembered(track, ({ file }) => hashRoad(file));
}

/** The key of the same road in the rain, without building it. */
export function wetRoadKey({ file }: Track): string {
  return hashRoad(soaked(file));
}

/** Every number that a player's lap depends on, in one order, and rounded clear of the last bit. */
function lapValues(spec: CarSpec): string {
  const others = ["name", "extends", "rays", "version", "$schema"];
  return JSON.stringify(spec, (key, value: unknown) => {
    if (others.includes(key)) return undefined;
    if (isRecord(value)) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof value === "number" ? Number(value.toPrecision(9)) : value;
  });
}

/** A file that only renames or reclothes its preset shares that preset's records. */
function carKey(car: CarChoice): string {
  if (typeof car === "string") return car;
  return remembered(car, () => {
    const { spec } = chooseCar(car);
    const values = lapValues(spec);
    return values === lapValues(presetSpec(spec.extends)) ? spec.extends : `car-${hashOf(values)}`;
  });
}

/** What a best lap is filed under: the road, given as a track or by its `roadKey`, and the car. */
export function lapKey(road: Track | string, car: CarChoice): string {
  return `${typeof road === "string" ? road : roadKey(road)}.${carKey(car)}`;
}

/** What the best first lap is filed under. A lap from the grid can't be raced against one that began at full speed. */
export function startKey(key: string): string {
  return `${key}.start`;
}
