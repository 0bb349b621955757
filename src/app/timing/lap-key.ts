import type { PresetName } from "../../car/types.ts";
import type { Track } from "../../track/types.ts";

const roadHashes = new WeakMap<Track, string>();

/** FNV-1a over what changes a lap. The name, theme and waypoints don't, nor does the order of a file's keys. */
function hashRoad({ file }: Track): string {
  const points = file.points.map(({ x, z, y, width, left, right, bank }) => {
    const half = (width ?? file.width ?? 12) / 2;
    return [x, z, y ?? 0, left ?? half, right ?? half, bank ?? 0];
  });
  const obstacles = (file.obstacles ?? []).map(({ x, z, y, size }) => [x, z, y ?? null, size]);
  const text = JSON.stringify([file.runoff ?? 6, points, obstacles]);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The road itself, whatever it is called. Stored, so it can't change. */
export function roadKey(track: Track): string {
  const key = roadHashes.get(track) ?? hashRoad(track);
  roadHashes.set(track, key);
  return key;
}

/** What a best lap is filed under: the road, given as a track or by its `roadKey`, and the car. */
export function lapKey(road: Track | string, preset: PresetName): string {
  return `${typeof road === "string" ? road : roadKey(road)}.${preset}`;
}

/** What the best first lap is filed under. A lap from the grid can't be raced against one that began at full speed. */
export function startKey(key: string): string {
  return `${key}.start`;
}
