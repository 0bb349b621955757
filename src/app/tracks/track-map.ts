import { clamp } from "../../math/scalar.ts";
import { indexAt, sampleAt } from "../../track/road-axis.ts";
import { ROAD_SURFACES, type RoadSurface } from "../../track/surfaces.ts";
import type { CentreLine, Track } from "../../track/types.ts";
import { svg } from "../dom.ts";
import { SURFACE_COLOURS } from "./surface-colours.ts";
import "./track-map.css";

/** Points in the outline: smooth at any size that a map is shown. */
const POINTS = 400;
/** The longer side of the road's bounds is 100 units, and this many are left clear round it. */
const MARGIN = 7;
/** How far out of those bounds a marker may go, as that of a car on the grid of a stage would. */
const OVERHANG = 2;

type Spot = { readonly x: number; readonly z: number };

/** A map as plain data, which can be stored. */
export interface MapShape {
  readonly viewBox: string;
  readonly road: string;
  /** The transform of the arrow at the start line. */
  readonly start?: string;
  /** The transform of the flag at the finish line. Only a stage has one. */
  readonly finish?: string;
  /** The path of each surface, unless the road is all asphalt. */
  readonly surfaces?: Partial<Record<RoadSurface, string>>;
}

export interface TrackMap {
  readonly element: SVGSVGElement;
  /** The SVG transform that puts a marker at a point of the world. */
  at(point: Spot): string;
}

function plan(
  count: number,
  spotAt: (index: number) => Spot,
): MapShape & Pick<TrackMap, "at"> & { place(spot: Spot): string } {
  const stride = Math.ceil(count / POINTS);
  const length = Math.ceil((count - 1) / stride) + 1;
  const spots = Array.from({ length }, (_, i) => spotAt(Math.min(i * stride, count - 1)));
  const [xs, zs] = [spots.map(({ x }) => x), spots.map(({ z }) => z)];
  const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  const scale = 100 / Math.max(east - west, north - south, 1);
  const place = ({ x, z }: Spot) => `${((x - west) * scale).toFixed(1)} ${((north - z) * scale).toFixed(1)}`;
  const within = (metres: number, low: number, high: number) =>
    clamp(metres, low - OVERHANG / scale, high + OVERHANG / scale);
  const size = [east - west, north - south].map((metres) => metres * scale + 2 * MARGIN).join(" ");
  return {
    viewBox: `${-MARGIN} ${-MARGIN} ${size}`,
    road: `M${spots.map(place).join("L")}`,
    place,
    at: ({ x, z }) => `translate(${place({ x: within(x, west, east), z: within(z, south, north) })})`,
  };
}

function surfacePaths(
  line: CentreLine,
  first: number,
  end: number,
  placeOf: (index: number) => string,
): MapShape["surfaces"] {
  if (line.surface.every((surface) => ROAD_SURFACES[surface] === "asphalt")) return undefined;
  const stride = Math.ceil(line.count / POINTS);
  const paths: MapShape["surfaces"] = {};
  for (let from = first, to = first + 1; from < end; from = to++) {
    const surface = ROAD_SURFACES[line.surface[from]];
    let path = `M${placeOf(from)}`;
    for (; to < end && line.surface[to] === line.surface[from]; to++) if (to % stride === 0) path += `L${placeOf(to)}`;
    paths[surface] = `${paths[surface] ?? ""}${path}L${placeOf(sampleAt(line, to))}`;
  }
  return paths;
}

function trackPlan({ line }: Track): MapShape & Pick<TrackMap, "at"> {
  const spotAt = (index: number): Spot => ({ x: line.x[index], z: line.z[index] });
  // A stage's map leaves out its grid and run-out.
  const [first, end] = [indexAt(line, line.start), line.closed ? line.count : indexAt(line, line.finish) + 1];
  const { viewBox, road, at, place } = plan(end - first, (index) => spotAt(first + index));
  const marker = (i: number) => `${at(spotAt(i))} rotate(${(Math.atan2(-line.dirZ[i], line.dirX[i]) * 180) / Math.PI})`;
  const surfaces = surfacePaths(line, first, end, (index) => place(spotAt(index)));
  const shape = line.closed ? { road: `${road}Z` } : { road, finish: marker(end - 1) };
  return { viewBox, ...shape, ...(surfaces && { surfaces }), start: marker(first), at };
}

export function mapShape(track: Track): MapShape {
  const { at: _, ...shape } = trackPlan(track);
  return shape;
}

/** An open line through the points of a track that has no road yet. */
export function sketchShape(points: readonly Spot[]): MapShape | undefined {
  if (points.length < 2) return undefined;
  const { viewBox, road } = plan(points.length, (index) => points[index]);
  return { viewBox, road };
}

function chequeredFlag(transform: string): SVGElement {
  const squares = svg("path", { d: "M-4.5-4.5h3v9h-3zM1.5-4.5h3v9h-3zM-4.5-1.5h9v3h-9z" });
  return svg("g", { class: "finish", transform }, svg("path", { d: "M-5-5h10v10h-10z" }), squares);
}

export function drawMap({ viewBox, road, start, finish, surfaces = {} }: MapShape, name: string): SVGSVGElement {
  return svg(
    "svg",
    { class: "track-map", viewBox, role: "img", "aria-label": `Map of ${name}` },
    svg("path", { class: "edge", d: road }),
    svg("path", { class: "road", d: road }),
    ...ROAD_SURFACES.filter((surface) => surfaces[surface]).map((surface) =>
      svg("path", {
        class: `road ${surface}`,
        d: surfaces[surface] ?? "",
        style: `stroke:${SURFACE_COLOURS[surface]}`,
      }),
    ),
    ...(finish ? [chequeredFlag(finish)] : []),
    ...(start ? [svg("path", { class: "start", d: "M-4-5 6 0-4 5z", transform: start })] : []),
  );
}

/** A plan of the track with north up, an arrow at the start line, and a flag at the finish of a stage. */
export function trackMap(track: Track): TrackMap {
  const shape = trackPlan(track);
  return { element: drawMap(shape, track.name), at: shape.at };
}
