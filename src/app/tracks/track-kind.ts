import { strFromU8, strToU8 } from "fflate";
import * as z from "zod/mini";
import { InputError } from "../../math/errors.ts";
import type { Weather } from "../../track/conditions.ts";
import { LIMITS } from "../../track/limits.ts";
import { trackToJson } from "../../track/save.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import { THEMES, type Track, type TrackFile } from "../../track/types.ts";
import type { Kind, Preview } from "../documents/types.ts";
import { kilometres } from "../format.ts";
import { roadKey, wetRoadKey } from "../timing/lap-key.ts";
import { tryToBuild } from "./problems.ts";
import { mapShape, sketchShape } from "./track-map.ts";

/** Bounded only so that the editor can draw it. Whether it is in range is a fault for the editor to mark. */
const number = z.number().check(z.gte(-10 * LIMITS.coordinate), z.lte(10 * LIMITS.coordinate));
const length = number.check(z.gte(0));
const maybe = z.optional(number);
const surface = z.optional(z.enum(ROAD_SURFACES));
const place = { x: number, z: number, y: maybe };
const listOf = <Item extends z.ZodMiniType>(item: Item, most: number) => z.array(item).check(z.maxLength(most));

const unfinishedSchema = z.object({
  version: z.literal([1, 2]),
  name: z.optional(z.string()),
  width: maybe,
  runoff: maybe,
  theme: z.optional(z.enum(THEMES)),
  surface,
  closed: z.optional(z.boolean()),
  points: listOf(z.object({ ...place, width: maybe, left: maybe, right: maybe, bank: maybe, surface }), LIMITS.points),
  waypoints: z.optional(listOf(z.object({ ...place, radius: length }), LIMITS.waypoints)),
  obstacles: z.optional(listOf(z.object({ ...place, size: z.tuple([length, length, length]) }), LIMITS.obstacles)),
});

/** Whatever has the form of a track file, though it may not be ready to race. */
export function readUnfinished(value: unknown): TrackFile | undefined {
  try {
    return unfinishedSchema.parse(value);
  } catch {
    return undefined;
  }
}

const nameOf = ({ name }: TrackFile): string => name?.trim() || "Untitled track";

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(strFromU8(bytes));
  } catch {
    return undefined;
  }
}

export function previewOf(track: Track): Preview {
  return { detail: kilometres(track.length), map: mapShape(track), road: roadKey(track), wetRoad: wetRoadKey(track) };
}

/** The key of the road that is raced in some weather. */
export function roadOf({ road, wetRoad }: Preview, weather: Weather): string {
  return (weather === "rain" ? wetRoad : road) ?? "";
}

export const trackKind: Kind<TrackFile> = {
  id: "track",
  plural: "Tracks",
  extensions: [".json"],
  toFile: (file) => ({ name: nameOf(file), bytes: strToU8(trackToJson(file)) }),
  fromFile({ name, bytes }) {
    const file = readUnfinished(parse(bytes));
    if (!file) throw new InputError("The track is damaged, or from a newer Whisker.");
    return nameOf(file) === name ? file : { ...file, name };
  },
  preview(file) {
    const { track } = tryToBuild(file);
    return track ? previewOf(track) : { detail: "Not ready to race", map: sketchShape(file.points) };
  },
};
