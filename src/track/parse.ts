import type { Element } from "@xmldom/xmldom";
import { InputError } from "../math/errors.ts";
import { isZip, readKmz } from "./import/archive.ts";
import { trackFromMap, trackFromTable } from "./import/convert.ts";
import { isGeoJson, readGeoJson } from "./import/geojson.ts";
import { readGpx } from "./import/gpx.ts";
import { type JsonDocument, looksLikeJson, readJson } from "./import/json.ts";
import { isKml, readKml } from "./import/kml.ts";
import type { MapFile } from "./import/map-file.ts";
import { isNmea, readNmea } from "./import/nmea.ts";
import { isNpy, readNpy } from "./import/npy.ts";
import { checkOptions, idleOptions, type ParseOptions } from "./import/options.ts";
import { isOverpassJson, readOsm } from "./import/osm.ts";
import { readOsmXml } from "./import/osm-xml.ts";
import { type Builder, buildWithAdvice } from "./import/scale-advice.ts";
import { readTable, type Table } from "./import/table.ts";
import { isBytes, quoted, readText, requireSize, toBytes } from "./import/text.ts";
import { trackFromJson } from "./import/track-json.ts";
import { isVbo, readVbo } from "./import/vbo.ts";
import { parseXml, tagOf } from "./import/xml.ts";
import type { Track } from "./types.ts";

export type { ParseOptions };

/**
 * Reads a track and builds it, ready to race. The format is told from the content: track JSON, a table of points
 * or cones (CSV and its kin, or .npy), GeoJSON, GPX, KML, KMZ, OpenStreetMap's XML or JSON, or a VBO or NMEA log.
 * It is synchronous, and gives the same track in Node and in a browser.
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
  return buildWithAdvice(read(source, options), options);
}

function read(source: string | object, options: ParseOptions): Builder {
  if (typeof source === "string") return fromText(readText(requireContent(source)), options);
  return isBytes(source) ? fromBytes(toBytes(source), options) : fromJson({ value: source, warnings: [] }, options);
}

function requireContent(source: string): string {
  if (!/^[\w./\\:-]{1,200}$/.test(source)) return source;
  throw new InputError(
    `parseTrack takes a file's content, and ${quoted(source)} looks like a name. Read the file first.`,
  );
}

function fromBytes(bytes: Uint8Array, options: ParseOptions): Builder {
  requireSize(bytes.length);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b)
    throw new InputError("The file is compressed with gzip. Unpack it first.");
  if (isZip(bytes)) return fromKml(readKmz(bytes), options);
  return isNpy(bytes) ? fromTable(readNpy(bytes)) : fromText(readText(bytes), options);
}

function fromText(text: string, options: ParseOptions): Builder {
  if (/^<[?!a-z]/i.test(text.trimStart())) return fromXml(parseXml(text), options);
  // A log's own timestamps may be in brackets, which begin like JSON.
  if (isNmea(text) && !text.trimStart().startsWith("{"))
    return fromMap((warnings) => readNmea(text, warnings), options);
  if (looksLikeJson(text)) return fromJson(readJson(text), options);
  return isVbo(text) ? fromMap((warnings) => readVbo(text, warnings), options) : fromTable(readTable(text));
}

function fromXml(root: Element, options: ParseOptions): Builder {
  if (isKml(root)) return fromKml([root], options);
  if (tagOf(root) === "gpx") return fromMap(() => readGpx(root), options);
  if (tagOf(root) === "osm") return fromMap(() => readOsmXml(root), options);
  throw new InputError(`The file is XML, but its root is ${quoted(root.tagName)}, not gpx, kml or osm.`);
}

function fromKml(roots: readonly Element[], { altitudes = false, ...others }: ParseOptions): Builder {
  return fromMap((warnings) => readKml(roots, altitudes, warnings), others);
}

function fromJson(json: JsonDocument, options: ParseOptions): Builder {
  const { value } = json;
  if (isOverpassJson(value)) return fromMap(() => readOsm(value.elements), options, json.warnings);
  if (isGeoJson(value)) return fromMap((warnings) => readGeoJson(json, warnings), options, json.warnings);
  return (tried) => trackFromJson(json, tried);
}

function fromMap(
  readMap: (warnings: string[]) => MapFile,
  options: ParseOptions,
  earlier: readonly string[] = [],
): Builder {
  const warnings = [...earlier, ...idleOptions(options, "pick")];
  const map = readMap(warnings);
  return (tried) => trackFromMap(map, tried, warnings);
}

function fromTable(table: Table): Builder {
  return (tried) => trackFromTable(table, tried);
}
