import * as z from "zod/mini";
import { isRecord, KeyReader, must, quote } from "./keys.ts";
import { DEFAULT_RUNOFF, DEFAULT_WIDTH, LIMITS } from "./limits.ts";
import { ROAD_SURFACES } from "./surfaces.ts";
import { TrackError, type TrackFault } from "./track-error.ts";
import { THEMES, type TrackFile, type TrackWarning } from "./types.ts";
import { NEWEST_VERSION, versionOf } from "./version.ts";

export { TrackError, type TrackFault };

function numberIn(low: number, high: number, unit: string, description: string) {
  const inRange = must(`from ${low} to ${high} ${unit}`);
  return z.number(must("a number")).check(z.gte(low, inRange), z.lte(high, inRange), z.describe(description));
}

const coordinate = (description: string) => numberIn(-LIMITS.coordinate, LIMITS.coordinate, "m", description);
const roadWidth = (description: string) => numberIn(LIMITS.narrowestRoad, LIMITS.widestRoad, "m", description);
const plan = { x: coordinate("Metres east."), z: coordinate("Metres north.") };
const side = numberIn(0.05, LIMITS.obstacleSize, "m", "Metres.");
const surface = (description: string) =>
  z.optional(z.enum(ROAD_SURFACES, must(`one of ${ROAD_SURFACES.join(", ")}`)).check(z.describe(description)));

const pointSchema = z.object(
  {
    ...plan,
    y: z.optional(coordinate("Metres up; 0 by default.")),
    width: z.optional(roadWidth("Full width of the road here, in metres.")),
    left: z.optional(numberIn(0, LIMITS.widestRoad, "m", "Metres to the left edge, facing forward.")),
    right: z.optional(numberIn(0, LIMITS.widestRoad, "m", "Metres to the right edge, facing forward.")),
    bank: z.optional(numberIn(-LIMITS.bank, LIMITS.bank, "degrees", "Degrees, positive with the left edge higher.")),
    surface: surface("As far as the next point; the track's by default."),
  },
  must('a point such as { "x": 0, "z": 0 }'),
);

const waypoint = z.object(
  {
    ...plan,
    y: z.optional(coordinate("Metres up; on the road by default.")),
    radius: numberIn(0.1, LIMITS.waypointRadius, "m", "Metres. The corner is taken at 8 km/h for each."),
  },
  must('a waypoint such as { "x": 0, "z": 0, "radius": 10 }'),
);

const obstacle = z.object(
  {
    ...plan,
    y: z.optional(coordinate("Height of the base in metres; on the road by default.")),
    size: z.tuple([side, side, side], must("[width, height, depth]")),
  },
  must('an obstacle such as { "x": 0, "z": 0, "size": [2, 1, 2] }'),
);

function listOf<Item extends z.ZodMiniType>(item: Item, least: number, most: number, description: string) {
  return z
    .array(item, must("a list"))
    .check(z.minLength(least, must(`a list of at least ${least}`)), z.maxLength(most), z.describe(description));
}

/** The source of tracks/track.schema.json. */
export const trackSchema = z.object(
  {
    version: z.literal([1, 2], must("1 or 2")),
    name: z.optional(
      z.string(must("text")).check(z.maxLength(LIMITS.nameLength, `must be at most ${LIMITS.nameLength} characters`)),
    ),
    width: z.optional(roadWidth(`Metres across the road where a point gives none; ${DEFAULT_WIDTH} by default.`)),
    runoff: z.optional(
      numberIn(0, LIMITS.runoff, "m", `Metres from edge to barrier; ${DEFAULT_RUNOFF} by default, and 0 is a street.`),
    ),
    theme: z.optional(z.enum(THEMES, must(`one of ${THEMES.join(", ")}`))),
    surface: surface("Where a point gives none; asphalt by default."),
    closed: z.optional(
      z.boolean(must("true or false")).check(z.describe("False makes a stage, from the first point to the last.")),
    ),
    points: listOf(pointSchema, 2, LIMITS.points, "In driving order, from the start line. A loop needs 3."),
    waypoints: z.optional(
      listOf(waypoint, 3, LIMITS.waypoints, "Spheres for the classic driver, replacing the derived ones."),
    ),
    obstacles: z.optional(listOf(obstacle, 0, LIMITS.obstacles, "Fixed boxes along the world's axes.")),
  },
  must('a track: an object with "version" and "points"'),
);

const CAR_KEYS = ["extends", "mass", "power", "wheelbase"];

/** Whether parsed JSON has no road, and a key that only a car has. */
export function isPlainlyCar(value: unknown): boolean {
  return isRecord(value) && !("points" in value) && CAR_KEYS.some((key) => key in value);
}
const MOST_BAD_ENTRIES = 2000;
const LISTS = [
  ["points", pointSchema],
  ["waypoints", waypoint],
  ["obstacles", obstacle],
] as const;

function refuse(key: string, message: string): never {
  throw new TrackError([{ path: [key], message }]);
}

/** Zod overflows the stack when one list has very many faults, and nobody would read them. */
function refuseHopeless(name: string, entries: unknown[], item: z.ZodMiniType): void {
  const bad: number[] = [];
  for (let i = 0; i < entries.length && bad.length <= MOST_BAD_ENTRIES; i++) {
    if (!item.safeParse(entries[i]).success) bad.push(i);
  }
  if (bad.length <= MOST_BAD_ENTRIES) return;
  const faults = (item.safeParse(entries[bad[0]]).error?.issues ?? []).map(({ path, message }) => ({
    path: [name, bad[0], ...(path as TrackFault["path"])],
    message: `${message} (over ${MOST_BAD_ENTRIES} ${name} have faults, and this is the first)`,
  }));
  throw new TrackError(faults);
}

/** Evens out the case of keys, and refuses at once what would be pointless or slow to check further. */
function tidy(value: unknown, keys: KeyReader): unknown {
  if (isPlainlyCar(value)) {
    throw new TrackError([{ path: [], message: "This is a car, not a track." }]);
  }
  const file = keys.read(value, Object.keys(trackSchema.shape), []);
  if (!isRecord(file)) return file;
  if (typeof file.version === "number" && Number.isInteger(file.version) && file.version > NEWEST_VERSION) {
    refuse("version", `this track is version ${file.version}, from a newer Whisker; this one reads versions 1 and 2`);
  }
  if (typeof file.theme === "string") file.theme = file.theme.trim().toLowerCase();
  // Version 1 had no such key, and was always a loop.
  if (file.version === 1 && file.closed !== undefined && typeof file.closed !== "boolean") {
    keys.noteStray("closed", [], []);
    delete file.closed;
  }
  const tidySurface = (entry: unknown, path: TrackFault["path"]): unknown => {
    if (!isRecord(entry) || entry.surface === undefined) return entry;
    const name = ROAD_SURFACES.find((known) => known === String(entry.surface).trim().toLowerCase());
    // Version 1 had no such key, so a file of it may mean anything by one.
    if (name || file.version !== 1) return { ...entry, surface: name ?? entry.surface };
    keys.noteStray("surface", [], path);
    const { surface: _, ...rest } = entry;
    return rest;
  };
  for (const [name, item] of LISTS) {
    const list = file[name];
    if (!Array.isArray(list)) continue;
    if (list.length > LIMITS[name]) refuse(name, `there are ${list.length}, and the limit is ${LIMITS[name]}`);
    const known = Object.keys(item.shape);
    const entries = list.map((entry, index) => tidySurface(keys.read(entry, known, [name, index]), [name, index]));
    if (entries.length > MOST_BAD_ENTRIES) refuseHopeless(name, entries, item);
    file[name] = entries;
  }
  return tidySurface(file, []);
}

/** `left` and `right` may each be small, so long as a car fits between them. */
function narrowPoints(file: unknown): TrackFault[] {
  if (!isRecord(file) || !Array.isArray(file.points)) return [];
  return file.points.flatMap((entry: unknown, index) => {
    if (!isRecord(entry) || (entry.left ?? entry.right) === undefined) return [];
    const width = entry.width ?? file.width ?? DEFAULT_WIDTH;
    if (typeof width !== "number") return [];
    const { left = width / 2, right = width / 2 } = entry;
    if (typeof left !== "number" || typeof right !== "number" || !(left + right < LIMITS.narrowestRoad)) return [];
    const message = `the road is ${(left + right).toFixed(2)} m wide, and a car needs ${LIMITS.narrowestRoad} m`;
    return [{ path: ["points", index], message }];
  });
}

function tooFewForLoop(file: unknown): TrackFault[] {
  if (!isRecord(file) || file.closed === false || !Array.isArray(file.points) || file.points.length !== 2) return [];
  return [{ path: ["points"], message: 'must be a list of at least 3 (for a drag strip, add "closed": false)' }];
}

/** Checks parsed JSON against the track format. Throws a `TrackError` that lists every fault. */
export function validateTrackFile(value: unknown): { file: TrackFile; warnings: TrackWarning[] } {
  const keys = new KeyReader();
  const tidied = tidy(value, keys);
  const result = trackSchema.safeParse(tidied);
  const schemaFaults = (result.error?.issues ?? []).map((issue) => {
    const path = issue.path as TrackFault["path"];
    const typed = keys.misspellingOf(path);
    return { path, message: typed ? `${issue.message} (is ${quote(typed)} a misspelling?)` : issue.message };
  });
  const faults = [...keys.faults, ...schemaFaults, ...tooFewForLoop(tidied), ...narrowPoints(tidied)];
  if (!result.success || faults.length > 0) throw new TrackError(faults);
  return { file: { ...result.data, version: versionOf(result.data) }, warnings: keys.warnings() };
}
