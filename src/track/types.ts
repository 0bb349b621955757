import type { Vec3 } from "../math/vector.ts";
import type { RoadAxis } from "./road-axis.ts";
import type { RoadSurface } from "./surfaces.ts";

export const THEMES = ["countryside", "city", "speedway", "forest", "snow"] as const;
/** The scenery round a track. It changes no race. */
export type Theme = (typeof THEMES)[number];

/** One point of a track file's centre line. Metres; +X is east, +Z north, +Y up. */
export interface TrackPoint {
  x: number;
  z: number;
  y?: number;
  /** Full width of the road here. */
  width?: number;
  /** Distance to the left edge, facing forward. Overrides half of `width`. */
  left?: number;
  /** Distance to the right edge, facing forward. Overrides half of `width`. */
  right?: number;
  /** Degrees, positive with the left edge higher. */
  bank?: number;
  /** As far as the next point; the track's by default. */
  surface?: RoadSurface;
}

/** A track as it is saved. Metres. */
export interface TrackFile {
  /** 2 if it is a stage, or has a surface or a theme that version 1 lacks. */
  version: 1 | 2;
  name?: string;
  /** Width of the road where a point gives none; 12 by default. */
  width?: number;
  /** Room between the road's edge and the barrier; 6 by default, and 0 makes a street. */
  runoff?: number;
  theme?: Theme;
  /** Where a point gives none; asphalt by default. */
  surface?: RoadSurface;
  /** False makes a stage, from the first point to the last; true by default. */
  closed?: boolean;
  /** In driving order. The first is the start line. */
  points: TrackPoint[];
  /** Spheres for the classic driver, replacing the derived ones. */
  waypoints?: { x: number; z: number; y?: number; radius: number }[];
  /** Fixed boxes along the world's axes; `y` is the base, on the road by default. */
  obstacles?: { x: number; z: number; y?: number; size: [number, number, number] }[];
}

/** A sphere that the classic driver aims for. Metres; the smaller it is, the slower the corner. */
export interface Waypoint extends Vec3 {
  radius: number;
  /** The slipperiest that lies between it and the next; asphalt by default. */
  surface?: RoadSurface;
}

/** A fixed box along the world's axes, with the middle of its base at x, y, z. */
export interface Obstacle extends Vec3 {
  size: readonly [number, number, number];
}

/**
 * The road, sampled evenly: sample i lies `i * spacing` metres along it. A circuit's begins at the start line, and a
 * stage's behind the grid.
 * Distances and offsets are measured in plan. Right of the line is (dirZ, -dirX), and is positive.
 */
export interface CentreLine extends RoadAxis {
  /** Metres along the road to the start and finish lines: on a circuit, 0 and its length. */
  readonly start: number;
  readonly finish: number;
  /** @internal Metres by which a stage's finish was moved back from its own start. That is no change of shape. */
  readonly cut?: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  /** Unit direction of travel, in plan. */
  readonly dirX: Float64Array;
  readonly dirZ: Float64Array;
  /** 1/m, positive turning right. */
  readonly curvature: Float64Array;
  /** Metres climbed per metre travelled. */
  readonly grade: Float64Array;
  /** Tangent of the banking: road and run-off are one plane at `y - offset * camber`. */
  readonly camber: Float64Array;
  /** Metres from the line to each edge of the road. */
  readonly left: Float64Array;
  readonly right: Float64Array;
  /** Metres from each edge to its barrier. */
  readonly runoffLeft: Float64Array;
  readonly runoffRight: Float64Array;
  /** 1 where the road is a deck above another part of the track. */
  readonly bridge: Uint8Array;
  /** From each sample to the next: 0 asphalt, 1 wet, 2 gravel, 3 dirt, 4 grass, 5 snow or 6 ice. */
  readonly surface: Uint8Array;
}

/** A repair or a doubt, with where it applies in the file's coordinates if it has a place. */
export interface TrackWarning {
  readonly message: string;
  readonly at?: { readonly x: number; readonly z: number };
}

/** A track ready to race. All but `file` and `warnings` is in world coordinates: the file's, less `origin`. */
export interface Track {
  readonly name: string;
  readonly theme: Theme;
  /** False for a stage. */
  readonly closed: boolean;
  /** Metres of centre line from the start line to the finish line. */
  readonly length: number;
  /** Metres: no corner is built tighter. A race builds the track again if its cars need another. */
  readonly turningRadius: number;
  /** What to save. Building it again gives this same track. */
  readonly file: TrackFile;
  /** Zero unless the file lies far from its own origin, where Havok's 32-bit numbers would be too coarse. */
  readonly origin: Readonly<Vec3>;
  /** The road as built, repairs included. */
  readonly line: CentreLine;
  /** The file's own, or else derived from the line. */
  readonly waypoints: readonly Waypoint[];
  readonly obstacles: readonly Obstacle[];
  readonly warnings: readonly TrackWarning[];
}

export interface TriangleMesh {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** What cars and rays can hit. */
export interface TrackColliders {
  readonly road: TriangleMesh;
  /** The run-off; it may have no triangles. */
  readonly verge: TriangleMesh;
  readonly walls: TriangleMesh;
}
