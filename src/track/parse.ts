import { InputError } from "../math/errors.ts";
import { unpack } from "./import/archive.ts";
import { trackFromMap, trackFromTable } from "./import/convert.ts";
import { isGeoJson, readGeoJson } from "./import/geojson.ts";
import { type JsonDocument, looksLikeJson, readJson } from "./import/json.ts";
import { checkOptions, type ParseOptions } from "./import/options.ts";
import { isBytes, quoted, readText, toBytes } from "./import/text.ts";
import { trackFromJson } from "./import/track-json.ts";
import { readXml } from "./import/xml.ts";
import type { Track } from "./types.ts";

export type { ParseOptions };

/**
 * Reads a track and builds it, ready to race. The format is told from the content: track JSON, a table of points
 * (CSV and its kin), GeoJSON, GPX, KML or KMZ. It is synchronous, and gives the same track in Node and in a browser.
 *
 * @param source A file's text, its bytes (in UTF-8, UTF-16 or Windows-1252), or parsed track JSON or GeoJSON.
 * @returns The track, in metres. Its `warnings` list every guess and repair, and its `file` is what to save.
 * @throws An `InputError` whose message names the cause, with the line and the field where there is one.
 * @example
 * const track = parseTrack(await readFile("Monza.csv"), { fileName: "Monza.csv" });
 * for (const { message } of track.warnings) console.warn(message);
 */
export function parseTrack(source: string | Uint8Array | ArrayBuffer | object, options: ParseOptions = {}): Track {
  checkOptions(options);
  if (typeof source === "string") return fromText(readText(requireContent(source)), options);
  if (isBytes(source)) return fromText(readText(unpack(toBytes(source))), options);
  return fromJson({ value: source, warnings: [] }, options);
}

function requireContent(source: string): string {
  if (!/^[\w./\\:-]{1,200}$/.test(source)) return source;
  throw new InputError(
    `parseTrack takes a file's content, and ${quoted(source)} looks like a name. Read the file first.`,
  );
}

function fromText(text: string, options: ParseOptions): Track {
  if (/^<[?!a-z]/i.test(text.trimStart())) return trackFromMap(readXml(text), options, []);
  return looksLikeJson(text) ? fromJson(readJson(text), options) : trackFromTable(text, options);
}

function fromJson(json: JsonDocument, options: ParseOptions): Track {
  if (!isGeoJson(json.value)) return trackFromJson(json, options);
  const warnings = [...json.warnings];
  return trackFromMap(readGeoJson(json, warnings), options, warnings);
}
