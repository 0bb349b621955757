import type { Element } from "@xmldom/xmldom";
import { InputError } from "../../math/errors.ts";
import { spread } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { inWords, requirePointCount } from "./line.ts";
import type { MapFile, Shape } from "./map-file.ts";
import { quoted } from "./text.ts";
import { childText, find, tagOf, toPlace } from "./xml.ts";

function readCoordinates(element: Element): TrackPoint[] {
  const tuples = (element.textContent ?? "")
    .replace(/\s+/g, " ")
    .replace(/ ?, ?/g, ",")
    .split(" ")
    .filter((tuple) => tuple !== "");
  requirePointCount(tuples.length);
  return tuples.map((tuple) => {
    const [longitude, latitude, height, extra] = tuple.split(",");
    if (!extra) return toPlace(element, longitude, latitude, height);
    throw new InputError(
      `Line ${element.lineNumber}, <coordinates>: ${quoted(tuple)} is not longitude,latitude,height. Spaces go between points.`,
    );
  });
}

function readTrack(track: Element): TrackPoint[] {
  return (
    find(track, "coord")
      // An empty one stands for a time with no fix.
      .filter((coord) => coord.textContent?.trim())
      .map((coord) => toPlace(coord, ...(coord.textContent ?? "").trim().split(/[\s,]+/, 3)))
  );
}

export const isKml = (root: Element): boolean => ["kml", "document", "folder"].includes(tagOf(root));

/** Where a document's network links point. */
export function linksIn(root: Element): string[] {
  return find(root, "networklink")
    .flatMap((link) => find(link, "link", "url"))
    .flatMap((link) => childText(link, "href") ?? []);
}

export const hasLines = (root: Element): boolean => find(root, "linestring", "linearring", "track").length > 0;

/** A line lies on the ground unless it, its polygon or its set of tracks gives another mode. */
function isClamped(line: Element): boolean {
  const parent = line.parentNode as Element | null;
  const owner = parent && /^(?:multitrack|(?:out|inn)erboundaryis)$/.test(tagOf(parent)) ? parent : undefined;
  const mode = [line, owner, owner?.parentNode as Element | undefined].map((each) => childText(each, "altitudemode"));
  return /^clamp/i.test(mode.find(Boolean) ?? "clampToGround");
}

/** Lists the lines and polygons of some KML documents. `altitudes` keeps those that KML says to ignore. */
export function readKml(roots: readonly Element[], altitudes: boolean, warnings: string[]): MapFile {
  const [link] = roots.flatMap(linksIn);
  if (link !== undefined && !roots.some(hasLines)) {
    throw new InputError(
      `The file has no line or polygon, only a link to ${quoted(link)}. Links that leave the file are not followed: import what it links to.`,
    );
  }
  let ignored = 0;
  const readLine = (line: Element): TrackPoint[][] => {
    const parts = tagOf(line) === "track" ? [readTrack(line)] : find(line, "coordinates").map(readCoordinates);
    if (altitudes || !isClamped(line)) return parts;
    ignored = Math.max(ignored, spread(parts.flat().flatMap(({ y }) => y ?? [])));
    return parts.map((part) => part.map(({ x, z }) => ({ x, z })));
  };
  const placemarks = roots.flatMap((root) => find(root, "placemark"));
  const shapes = placemarks.flatMap((placemark): Shape[] => {
    const name = childText(placemark, "name");
    const partsIn = (tag: string): TrackPoint[][] => find(placemark, tag).flatMap(readLine);
    return [
      { name, parts: [...partsIn("linestring"), ...partsIn("track")] },
      { name, parts: partsIn("linearring"), isOutline: true },
    ].filter(({ parts }) => parts.length > 0);
  });
  if (ignored > 0) {
    warnings.push(
      `The altitudes, which span ${inWords(ignored)}, are ignored: KML lays a line on the ground unless its altitudeMode says otherwise. Use them with --altitudes.`,
    );
  }
  return { name: childText(find(roots[0], "document")[0], "name"), shapes };
}
