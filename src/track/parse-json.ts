import { readJson } from "./import/json.ts";
import { checkOptions, type ParseOptions } from "./import/options.ts";
import { isBytes, readText, toBytes } from "./import/text.ts";
import { trackFromJson } from "./import/track-json.ts";
import type { Track } from "./types.ts";

/** `parseTrack` for track JSON alone, so that a page can leave the other readers to load on demand. */
export function parseTrackJson(source: string | Uint8Array | object, options: ParseOptions = {}): Track {
  checkOptions(options);
  if (typeof source === "string") return trackFromJson(readJson(readText(source)), options);
  return trackFromJson(
    isBytes(source) ? readJson(readText(toBytes(source))) : { value: source, warnings: [] },
    options,
  );
}
