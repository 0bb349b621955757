import { DOMParser, type Element } from "@xmldom/xmldom";
import { InputError, messageOf } from "../../math/errors.ts";
import type { TrackPoint } from "../types.ts";
import { readNumber } from "./cell.ts";
import { requirePointCount } from "./line.ts";
import { isOnEarth } from "./projection.ts";
import type { MapFile, Shape } from "./shapes.ts";
import { lineFinder, MAX_DEPTH, printable, quoted } from "./text.ts";

const MAX_ELEMENTS = 1_000_000;

/** Counts tags without building anything, so that a file past the limits is refused at once. */
function requireWithinLimits(text: string): void {
  const tag = /<!--|<!\[CDATA\[|<(\/?)([^\s<>!?/]+)(?:\s[^<>]*|\/)?>/g;
  let depth = 0;
  let points = 0;
  let elements = 0;
  for (let match = tag.exec(text); match; match = tag.exec(text)) {
    if (match[2] === undefined) {
      const end = text.indexOf(match[0] === "<!--" ? "-->" : "]]>", tag.lastIndex);
      if (end < 0) return;
      tag.lastIndex = end;
    } else if (match[1]) depth--;
    else {
      if (++elements > MAX_ELEMENTS) throw new InputError(`The file has more tags than the limit of ${MAX_ELEMENTS}.`);
      if (/(?:trkpt|rtept|coord)$/i.test(match[2])) requirePointCount(++points);
      if (!match[0].endsWith("/>") && ++depth > MAX_DEPTH) {
        throw new InputError(
          `Line ${lineFinder(text)(match.index)}: tags are nested deeper than the limit of ${MAX_DEPTH}.`,
        );
      }
    }
  }
}

/** Loggers often use these prefixes without declaring them. */
const PREFIXES = Object.fromEntries(
  ["gx", "kml", "atom", "xsi", "gpxx", "gpxtpx"].map((prefix) => [prefix, `urn:${prefix}`]),
);

function parse(text: string): Element {
  requireWithinLimits(text);
  let fault: string | undefined;
  const parser = new DOMParser({
    xmlns: PREFIXES,
    // What is less than fatal, such as a bare & in a name, leaves the coordinates whole.
    onError: (level, message, { locator }: { locator?: { lineNumber?: number } }) => {
      if (level === "fatalError") fault ??= `near line ${locator?.lineNumber || 1}: ${message}`;
    },
  });
  try {
    // The declaration has done its work by now, and is an error anywhere but at the very start.
    const root = parser.parseFromString(text.replace(/<\?xml\s[^<>\n]{0,200}\?>/i, ""), "text/xml").documentElement;
    if (root) return root;
  } catch (error) {
    fault ??= `(${messageOf(error)})`;
  }
  throw new InputError(`The XML is broken or cut short ${printable((fault ?? "").slice(0, 200))}`);
}

const tagOf = (element: Element): string => (element.localName ?? "").toLowerCase();

function childrenOf(parent: Element): Element[] {
  const children: Element[] = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === node.ELEMENT_NODE) children.push(node as Element);
  }
  return children;
}

/** The outermost elements below this one with any of these names. */
function find(parent: Element, ...tags: string[]): Element[] {
  return childrenOf(parent).flatMap((child) => (tags.includes(tagOf(child)) ? [child] : find(child, ...tags)));
}

function childText(parent: Element | undefined, tag: string): string | undefined {
  return (
    (parent &&
      childrenOf(parent)
        .find((child) => tagOf(child) === tag)
        ?.textContent?.trim()) ||
    undefined
  );
}

function toNumber(text = ""): number {
  return readNumber(text, text.includes(",") ? "," : ".");
}

function toPlace(element: Element, longitude?: string, latitude?: string, height?: string): TrackPoint {
  const [x, z, y] = [toNumber(longitude), toNumber(latitude), toNumber(height)];
  if (isOnEarth({ x, z })) return Number.isFinite(y) ? { x, z, y } : { x, z };
  throw new InputError(
    `Line ${element.lineNumber}, <${printable(element.tagName.slice(0, 40))}>: longitude ${quoted(longitude ?? "")} and latitude ${quoted(latitude ?? "")} are not a place in degrees.`,
  );
}

function readGpx(root: Element): MapFile {
  const attribute = (element: Element, name: string): string | undefined =>
    element.getAttribute(name) ?? element.getAttribute(name.toUpperCase()) ?? undefined;
  const shapes = find(root, "trk", "rte").map((line): Shape => {
    const segments = find(line, "trkseg");
    const parts = (segments.length > 0 ? segments : [line]).map((segment) =>
      find(segment, "trkpt", "rtept").map((point) =>
        toPlace(point, attribute(point, "lon"), attribute(point, "lat"), childText(point, "ele")),
      ),
    );
    return { name: childText(line, "name"), parts };
  });
  return { name: childText(find(root, "metadata")[0], "name") ?? childText(root, "name"), shapes };
}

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

function readKml(root: Element): MapFile {
  const shapes = find(root, "placemark").flatMap((placemark): Shape[] => {
    const name = childText(placemark, "name");
    const coordinatesIn = (tag: string): TrackPoint[][] =>
      find(placemark, tag).flatMap((line) => find(line, "coordinates").map(readCoordinates));
    const tracks = find(placemark, "track").map((track) =>
      find(track, "coord")
        // An empty one stands for a time with no fix.
        .filter((coord) => coord.textContent?.trim())
        .map((coord) => toPlace(coord, ...(coord.textContent ?? "").trim().split(/[\s,]+/, 3))),
    );
    return [
      { name, parts: [...coordinatesIn("linestring"), ...tracks] },
      { name, parts: coordinatesIn("linearring"), isOutline: true },
    ].filter(({ parts }) => parts.length > 0);
  });
  return { name: childText(find(root, "document")[0], "name"), shapes };
}

/** Lists the lines and polygons of a GPX or KML document. */
export function readXml(text: string): MapFile {
  const root = parse(text);
  if (tagOf(root) === "gpx") return readGpx(root);
  if (["kml", "document", "folder"].includes(tagOf(root))) return readKml(root);
  throw new InputError(`The file is XML, but its root is ${quoted(root.tagName)}, not gpx or kml.`);
}
