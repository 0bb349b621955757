import { InputError } from "../../math/errors.ts";
import { isRecord } from "../keys.ts";
import { pathText } from "../track-error.ts";
import type { TrackPoint } from "../types.ts";
import { metresPerUnit } from "./crs.ts";
import { type JsonDocument, type JsonPath, linesOf } from "./json.ts";
import { describeShape, type MapFile, type Shape } from "./map-file.ts";
import { isOnEarth } from "./projection.ts";
import { scalePoints } from "./scale.ts";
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

/** A property, wherever the converters of OpenStreetMap data put it. */
function tagOf(properties: unknown, key: string): string | undefined {
  const relations = member(properties, "@relations") ?? member(properties, "relations");
  const relation = key === "role" && Array.isArray(relations) ? relations[0] : undefined;
  const value = member(properties, key) ?? member(member(properties, "tags"), key) ?? member(relation, key);
  return textOf(typeof value === "number" && key !== "name" ? String(value) : value);
}

export function isGeoJson(value: unknown): boolean {
  return (
    member(value, "points") === undefined &&
    ["features", "geometry", "geometries", "coordinates"].some((name) => member(value, name) !== undefined)
  );
}

/** Lists the lines and polygons of a GeoJSON document. */
export function readGeoJson({ value: root, text }: JsonDocument, warnings: string[]): MapFile {
  const crs = member(member(root, "crs"), "properties");
  const system = textOf(member(crs, "name")) ?? tagOf(crs, "code");
  const offEarth: InputError[] = [];
  const shapes: Shape[] = [];
  const fault = (path: JsonPath, message: string): InputError => {
    return new InputError(`${text ? `Line ${linesOf(text, [path])[0]}, ` : ""}${pathText([...path])}: ${message}.`);
  };

  const readPosition = (position: unknown, path: JsonPath, index: number): TrackPoint => {
    const [x, z, y] = Array.isArray(position) ? position.slice(0, 3).map(numberOf) : [];
    if (!Number.isFinite(x) || !Number.isFinite(z))
      throw fault([...path, index], "a position needs two numbers, [longitude, latitude]");
    const point = Number.isFinite(y) ? { x, z, y } : { x, z };
    if (isOnEarth(point) || offEarth.length > 0) return point;
    const cause = isOnEarth({ x: z, z: x })
      ? "GeoJSON puts the longitude first"
      : "export the file as WGS 84 (EPSG:4326)";
    offEarth.push(fault([...path, index], `[${x}, ${z}] is not a longitude and a latitude; ${cause}`));
    return point;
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
      shapes.push({
        ...describeShape((key) => tagOf(properties, key)),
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
  const points = shapes.flatMap(({ parts }) => parts.flat());
  const unit = system === undefined ? undefined : metresPerUnit(system, points, warnings);
  if (unit === undefined && offEarth.length > 0) throw offEarth[0];
  const inMetres = (shape: Shape): Shape => ({
    ...shape,
    parts: shape.parts.map((part) => scalePoints(part, unit ?? 1)),
  });
  return { name: textOf(member(root, "name")), shapes: shapes.map(inMetres), inMetres: unit !== undefined };
}
