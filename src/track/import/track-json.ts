import { pathText } from "../track-error.ts";
import type { Track } from "../types.ts";
import { assemble } from "./assemble.ts";
import { type JsonDocument, linesOf } from "./json.ts";
import { idleOptions, type ParseOptions } from "./options.ts";
import { scaleLengths } from "./scale.ts";

/** Builds a track from Whisker's own format. A fault is given its line, where there is text to count lines in. */
export function trackFromJson({ value, text, warnings }: JsonDocument, options: ParseOptions): Track {
  const all = [...warnings, ...idleOptions(options)];
  return assemble(scaleLengths(value, options.scale ?? 1), options, all, (paths) => {
    if (text === undefined) return [];
    return linesOf(text, paths).map((line, index) =>
      [`Line ${line}`, pathText(paths[index])].filter((part) => part).join(", "),
    );
  });
}
