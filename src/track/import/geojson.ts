import { InputError } from "../../math/errors.ts";
import { isRecord } from "../keys.ts";
import { pathText } from "../track-error.ts";
import type { TrackPoint } from "../types.ts";
import { type JsonDocument, type JsonPath, linesOf } from "./json.ts";
import { isOnEarth } from "./projection.ts";
import type { MapFile, Shape } from "./shapes.ts";
import { MAX_DEPTH, quoted } from "./text.ts";

/** How many lists lie between a geometry's `coordinates` and its lines. */
const NESTING: ReadonlyMap<string, number> = new Map([
  ["linestring", 0],
  ["multilinestring", 1],
  ["polygon", 1],
  ["multipolygon", 2],
]);

/** A member by its name in any case. */
function member(value: unknown, name: string): unknown {
  if (!isRecord(value)) return undefined;
  return value[name] ?? value[Object.keys(value).find((key) => key.toLowerCase() === name) ?? name];
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}

function numberOf(value: unknown): number {
  return typeof value === "number" ? value : Number(textOf(value));
}

export function isGeoJson(value: unknown): boolean {
  return (
    member(value, "points") === undefined &&
    ["features", "geometry", "geometries", "coordinates"].some((name) => member(value, name) !== undefined)
  );
}

/** The 2008 standard let a file name a projection, and GIS programs still write one. */
function isProjected(value: unknown, warnings: string[]): boolean {
  const system = textOf(member(member(member(value, "crs"), "properties"), "name"));
  if (!system || /CRS:?84|\b4\d{3}$/i.test(system)) return false;
  if (/\b(?:3857|3395|900913|102100)$/.test(system)) {
    throw new InputError(
      `The file is in a Mercator projection (${quoted(system)}), which stretches distances. Export it as WGS 84 (EPSG:4326).`,
    );
  }
  warnings.push(`The file is projected (${quoted(system)}), and its coordinates are taken as metres.`);
  return true;
}

/** Lists the lines and polygons of a GeoJSON document. */
export function readGeoJson({ value: root, text }: JsonDocument, warnings: string[]): MapFile {
  const inMetres = isProjected(root, warnings);
  const shapes: Shape[] = [];
  const fault = (path: JsonPath, message: string): InputError => {
    return new InputError(`${text ? `Line ${linesOf(text, [path])[0]}, ` : ""}${pathText([...path])}: ${message}.`);
  };

  const readPosition = (position: unknown, path: JsonPath, index: number): TrackPoint => {
    const [x, z, y] = Array.isArray(position) ? position.slice(0, 3).map(numberOf) : [];
    if (!Number.isFinite(x) || !Number.isFinite(z))
      throw fault([...path, index], "a position needs two numbers, [longitude, latitude]");
    const point = Number.isFinite(y) ? { x, z, y } : { x, z };
    if (inMetres || isOnEarth(point)) return point;
    const cause = isOnEarth({ x: z, z: x })
      ? "GeoJSON puts the longitude first"
      : "export the file as WGS 84 (EPSG:4326)";
    throw fault([...path, index], `[${x}, ${z}] is not a longitude and a latitude; ${cause}`);
  };

  const readLines = (coordinates: unknown, nesting: number, path: JsonPath): TrackPoint[][] => {
    if (!Array.isArray(coordinates)) throw fault(path, "a list belongs here");
    if (nesting === 0) return [coordinates.map((position, index) => readPosition(position, path, index))];
    return coordinates.flatMap((inner, index) => readLines(inner, nesting - 1, [...path, index]));
  };

  const visit = (value: unknown, path: JsonPath, outer: unknown): void => {
    if (!isRecord(value)) return;
    if (path.length > MAX_DEPTH) throw new InputError(`The geometry is nested deeper than the limit of ${MAX_DEPTH}.`);
    const properties = member(value, "properties") ?? outer;
    const type = textOf(member(value, "type"))?.toLowerCase() ?? "";
    const nesting = NESTING.get(type);
    if (nesting !== undefined) {
      const width = numberOf(member(properties, "width"));
      shapes.push({
        name: textOf(member(properties, "name")) ?? textOf(member(properties, "title")),
        // On a map, a small width is more often the pen's than the road's.
        width: width >= 6 && width <= 40 ? width : undefined,
        isOutline: type.endsWith("polygon"),
        parts: readLines(member(value, "coordinates"), nesting, [...path, "coordinates"]),
      });
    } else if (member(value, "coordinates") !== undefined && !type.endsWith("point")) {
      throw fault([...path, "type"], `${quoted(type)} is not LineString, MultiLineString, Polygon or MultiPolygon`);
    }
    visit(member(value, "geometry"), [...path, "geometry"], properties);
    for (const key of ["features", "geometries"]) {
      const list = member(value, key);
      if (Array.isArray(list))
        for (const [index, each] of list.entries()) visit(each, [...path, key, index], properties);
    }
  };

  visit(root, [], undefined);
  return { name: textOf(member(root, "name")), shapes, inMetres };
}
