import city from "#tracks/city.json" with { type: "json" };
import figureEight from "#tracks/figure-eight.json" with { type: "json" };
import forest from "#tracks/forest.json" with { type: "json" };
import grandPrix from "#tracks/grand-prix.json" with { type: "json" };
import hill from "#tracks/hill.json" with { type: "json" };
import kart from "#tracks/kart.json" with { type: "json" };
import mountain from "#tracks/mountain.json" with { type: "json" };
import oval from "#tracks/oval.json" with { type: "json" };
import { InputError } from "../math/errors.ts";
import { buildTrack } from "./build.ts";
import { validateTrackFile } from "./schema.ts";
import type { Track, TrackFile } from "./types.ts";

/** The files in tracks/, by their names less `.json`. A test checks that none is missing. */
export const BUNDLED_TRACKS = new Map(
  Object.entries({ city, "figure-eight": figureEight, forest, "grand-prix": grandPrix, hill, kart, mountain, oval }),
) as ReadonlyMap<string, TrackFile>;

/** One of the game's own tracks, such as "oval", ready to race. A wrong name throws, and lists the right ones. */
export function bundledTrack(name: string): Track {
  const file = BUNDLED_TRACKS.get(name);
  if (file) return buildTrack(validateTrackFile(file).file);
  const names = [...BUNDLED_TRACKS.keys()].join(", ");
  throw new InputError(`There is no bundled track called ${JSON.stringify(name)}. The tracks are ${names}.`);
}
