// OpenStreetMap's own data, whether it came as XML or as Overpass JSON.

import { InputError } from "../../math/errors.ts";
import { isRecord } from "../keys.ts";
import type { TrackPoint } from "../types.ts";
import { requirePointCount } from "./line.ts";
import { type Circuit, describeShape, type MapFile, type Shape } from "./map-file.ts";
import { isOnEarth } from "./projection.ts";
import { quoted } from "./text.ts";

/** A node, a way or a relation, or a part of one, with the fields that Overpass JSON gives it. */
export type OsmElement = Readonly<Record<string, unknown>>;

interface OsmWay {
  readonly tags: Record<string, unknown>;
  /** A node that the file leaves out has no place. */
  places: readonly (TrackPoint | undefined)[];
}

const recordsIn = (list: unknown): OsmElement[] => (Array.isArray(list) ? list.filter(isRecord) : []);
const tagsOf = ({ tags }: OsmElement): Record<string, unknown> => (isRecord(tags) ? tags : {});
const textOf = (value: unknown): string | undefined => (typeof value === "string" && value.trim()) || undefined;
const idOf = (id: unknown): string => (typeof id === "number" ? String(id) : (textOf(id) ?? ""));

export function isOverpassJson(value: unknown): value is { elements: unknown[] } {
  return isRecord(value) && Array.isArray(value.elements) && value.points === undefined;
}

function placeOf(node: unknown, owner: string): TrackPoint | undefined {
  if (!isRecord(node) || (node.lat === undefined && node.lon === undefined)) return undefined;
  const [x, z] = [node.lon, node.lat].map((degrees) => Number(idOf(degrees) || Number.NaN));
  if (isOnEarth({ x, z })) return { x, z };
  throw new InputError(
    `${owner}: longitude ${quoted(idOf(node.lon))} and latitude ${quoted(idOf(node.lat))} are not a place in degrees.`,
  );
}

/** Every way by its id. Overpass may give one several times: with tags, without, and inside a relation. */
function gatherWays(elements: readonly OsmElement[]): Map<string, OsmWay> {
  const nodes = new Map<string, TrackPoint>();
  for (const node of elements.filter(({ type }) => type === "node")) {
    const place = placeOf(node, `Node ${quoted(idOf(node.id))}`);
    if (place) nodes.set(idOf(node.id), place);
  }
  const ways = new Map<string, OsmWay>();
  const add = (id: string, { geometry, nodes: refs }: OsmElement, tags: Record<string, unknown>): void => {
    const drawn = Array.isArray(geometry) ? geometry.map((node) => placeOf(node, `Way ${quoted(id)}`)) : [];
    const places = drawn.some(Boolean) || !Array.isArray(refs) ? drawn : refs.map((ref) => nodes.get(idOf(ref)));
    const known = ways.get(id);
    ways.set(id, { tags: { ...known?.tags, ...tags }, places: known?.places.some(Boolean) ? known.places : places });
  };
  for (const way of elements.filter(({ type }) => type === "way")) add(idOf(way.id), way, tagsOf(way));
  for (const relation of elements.filter(({ type }) => type === "relation")) {
    // A bus route's roles say nothing of how a race runs.
    const hasRoles = isCircuit(relation) || tagsOf(relation).route === undefined;
    for (const member of waysIn(relation))
      add(idOf(member.ref), member, hasRoles && member.role ? { role: member.role } : {});
  }
  return ways;
}

const waysIn = ({ members }: OsmElement): OsmElement[] => recordsIn(members).filter(({ type }) => type === "way");

function isCircuit(element: OsmElement): boolean {
  const { type, route, highway, sport } = tagsOf(element);
  const isRaced = type === "circuit" || route === "raceway" || highway === "raceway";
  return element.type === "relation" && type !== "multipolygon" && (isRaced || (type === "route" && sport === "motor"));
}

/** A way that leaves the area that was downloaded is in pieces. */
function toShape({ tags, places }: OsmWay): Shape {
  const parts: TrackPoint[][] = [[]];
  for (const place of places) {
    if (place) parts[parts.length - 1].push(place);
    else parts.push([]);
  }
  return {
    ...describeShape((key) => textOf(tags[key])),
    isOutline: tags.area === "yes" || tags.role === "outer" || tags.role === "inner",
    parts: parts.filter((part) => part.length > 1),
  };
}

/** Lists the raceways and the circuits' members, or failing those the roads, or failing those every way. */
export function readOsm(list: readonly unknown[]): MapFile {
  const elements = recordsIn(list);
  const ways = [...gatherWays(elements)];
  const relations = elements.filter(isCircuit);
  const members = new Set(relations.flatMap(waysIn).map(({ ref }) => idOf(ref)));
  const wanted = [
    ways.filter(([id, { tags }]) => members.has(id) || tags.highway === "raceway"),
    ways.filter(([, { tags }]) => tags.highway !== undefined || tags.leisure === "track"),
    ways,
  ].find((some) => some.length > 0);
  if (!wanted) throw new InputError("The OpenStreetMap file has no ways to make a track from.");
  requirePointCount(wanted.reduce((count, [, { places }]) => count + places.length, 0));
  const shapes = new Map(wanted.map(([id, way]) => [id, toShape(way)]));
  if ([...shapes.values()].every(({ parts }) => parts.length === 0)) {
    throw new InputError(
      'The OpenStreetMap file names ways, but not where their nodes are. End the Overpass query with "out geom;", or download the relation with /full.',
    );
  }
  const circuits = relations.map(
    (relation): Circuit => ({
      name: textOf(tagsOf(relation).name),
      shapes: waysIn(relation).flatMap(({ ref }) => shapes.get(idOf(ref)) ?? []),
    }),
  );
  return { name: circuits.length === 1 ? circuits[0].name : undefined, shapes: [...shapes.values()], circuits };
}
