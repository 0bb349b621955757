// Rays are most of the simulation's cost, so triangles are as large as the shape allows.
import { clamp, lerp } from "../math/scalar.ts";
import { Neighbours } from "./geometry/neighbours.ts";
import { Notes } from "./geometry/notes.ts";
import { around, entryAt, series } from "./geometry/series.ts";
import { nextSample, type RoadAxis, sampleAt, spanCount, stepsOf } from "./road-axis.ts";
import type { CentreLine, Track, TrackColliders, TriangleMesh } from "./types.ts";

/** Metres by which the road's triangles may lie above or below the true surface. The verge is allowed more. */
const ROAD_TOLERANCE = 0.003;
const VERGE_TOLERANCE = 0.012;
/** Metres by which the seam between road and verge may stray in plan. */
const SEAM_TOLERANCE = 0.08;
/** Metres by which a wall may stray. It is set back further, so it never cuts onto the road. */
const WALL_TOLERANCE = 0.04;
const WALL_SETBACK = 0.07;
const WALL_HEIGHT_TOLERANCE = 0.2;
/** Metres of ground beyond each wall. */
const APRON = 0.4;
/** Metres: higher than a crash can throw a car, though the barrier that is drawn is low. Under a bridge it has to fit. */
const WALL_ABOVE = { open: 25, underBridge: 4 } as const;
const WALL_BELOW = 1;
/** Samples. Longer triangles have such large bounds that more rays must be tested against them. */
const LONGEST_SPAN = 32;
const MOST_COLUMNS = 24;

/** A line that runs along the surface, `offset` metres right of the centre. */
type Rail = Record<"x" | "y" | "z" | "offset", Float64Array>;

function railAt(line: CentreLine, offsetAt: (index: number) => number): Rail {
  const offset = series(line.count, offsetAt);
  return {
    offset,
    x: offset.map((right, i) => line.x[i] + right * line.dirZ[i]),
    y: offset.map((right, i) => line.y[i] - right * line.camber[i]),
    z: offset.map((right, i) => line.z[i] - right * line.dirX[i]),
  };
}

/** Whether one straight edge can stand for a rail between two samples. */
function isStraight(line: CentreLine, rail: Rail, from: number, to: number, sideways: number, up: number): boolean {
  const end = sampleAt(line, to);
  for (let i = from + 1; i < to; i++) {
    const t = (i - from) / (to - from);
    const dx = lerp(rail.x[from], rail.x[end], t) - rail.x[i];
    const dy = lerp(rail.y[from], rail.y[end], t) - rail.y[i];
    const dz = lerp(rail.z[from], rail.z[end], t) - rail.z[i];
    const right = dx * line.dirZ[i] - dz * line.dirX[i];
    if (Math.abs(right) > sideways || Math.abs(dy + right * line.camber[i]) > up) return false;
  }
  return true;
}

/** The samples between which spans run, when every span is made as long as still fits. */
function chooseStations(road: RoadAxis, fits: (from: number, to: number) => boolean): number[] {
  const end = spanCount(road);
  const stations: number[] = [];
  for (let from = 0, to = 1; from < end; from = to++) {
    stations.push(from);
    while (to < end && to - from < LONGEST_SPAN && fits(from, to + 1)) to++;
  }
  return road.closed ? stations : [...stations, end];
}

/** How much the sideways slope changes between two samples. A climbing turn twists too: its inside is steeper. */
function twistBetween(line: CentreLine, from: number, to: number): number {
  let twist = 0;
  for (let i = from; i < to; i++) {
    twist += Math.abs(
      entryAt(line.camber, i + 1, line.closed) - line.camber[i] - line.grade[i] * line.curvature[i] * line.spacing,
    );
  }
  return twist;
}

class MeshBuilder {
  private readonly positions: number[] = [];
  private readonly indices: number[] = [];

  constructor(private readonly road: RoadAxis) {}

  vertex(x: number, y: number, z: number): number {
    return this.positions.push(x, y, z) / 3 - 1;
  }

  /** Joins each row of vertices to the next along the road. Rows may differ in length and still leave no gap. */
  stitch(rows: number[][], closed = this.road.closed): void {
    const along = stepsOf(rows, closed);
    rows.forEach((near, row) => {
      const far = rows[nextSample(along, row)];
      if (far === near) return;
      for (let a = 0, b = 0; a < near.length - 1 || b < far.length - 1; ) {
        const nearIsBehind = (a + 0.5) * (far.length - 1) <= (b + 0.5) * (near.length - 1);
        this.indices.push(near[a], far[b], nearIsBehind ? near[++a] : far[++b]);
      }
    });
  }

  finish(): TriangleMesh {
    return { positions: Float32Array.from(this.positions), indices: Uint32Array.from(this.indices) };
  }
}

/** The ground between two rails. A twisted quad creases along its diagonal, so it is cut into narrower columns. */
function addStrip(mesh: MeshBuilder, a: Rail, b: Rail, stations: number[], twists: number[], tolerance: number): void {
  const rows = stations.map((i, station) => {
    const crease = (Math.max(twists[station], around(twists, station - 1)) * (b.offset[i] - a.offset[i])) / 4;
    const columns = clamp(Math.ceil(crease / tolerance), 1, MOST_COLUMNS);
    return Array.from({ length: columns + 1 }, (_, column) => {
      // Exact at both ends, so that road and verge share their vertices to the last bit.
      const mix = (axis: keyof Rail): number => a[axis][i] * (1 - column / columns) + b[axis][i] * (column / columns);
      return mesh.vertex(mix("x"), mix("y"), mix("z"));
    });
  });
  mesh.stitch(rows);
}

function buildGround(line: CentreLine): Omit<TrackColliders, "walls"> {
  const outerLeft = railAt(line, (i) => -line.left[i] - line.runoffLeft[i] - APRON);
  const left = railAt(line, (i) => -line.left[i]);
  const right = railAt(line, (i) => line.right[i]);
  const outerRight = railAt(line, (i) => line.right[i] + line.runoffRight[i] + APRON);
  const stations = chooseStations(line, (from, to) => {
    // Cells stay about square, since long narrow ones would make a washboard of a twist.
    const crease = (twistBetween(line, from, to) * (to - from) * line.spacing) / 4;
    return (
      crease <= 2 * ROAD_TOLERANCE &&
      [left, right].every((rail) => isStraight(line, rail, from, to, SEAM_TOLERANCE, ROAD_TOLERANCE)) &&
      [outerLeft, outerRight].every((rail) => isStraight(line, rail, from, to, APRON / 2, VERGE_TOLERANCE))
    );
  });
  const twists = stations.map((from, station) => twistBetween(line, from, stations[station + 1] ?? line.count));
  const [road, verge] = [new MeshBuilder(line), new MeshBuilder(line)];
  addStrip(road, left, right, stations, twists, ROAD_TOLERANCE);
  addStrip(verge, outerLeft, left, stations, twists, VERGE_TOLERANCE);
  addStrip(verge, right, outerRight, stations, twists, VERGE_TOLERANCE);
  return { road: road.finish(), verge: verge.finish() };
}

function wallHeights({ line, origin }: Track): Float64Array {
  const heights = series(line.count, () => WALL_ABOVE.open);
  new Neighbours(line, new Notes(origin)).forEachPair((i, j) => {
    if (line.y[j] < line.y[i]) return;
    for (let near = i - 1; near <= i + 1; near++) heights[sampleAt(line, near)] = WALL_ABOVE.underBridge;
  });
  return heights;
}

function buildWalls(track: Track): TriangleMesh {
  const { line } = track;
  const tops = wallHeights(track);
  const mesh = new MeshBuilder(line);
  const addWall = (side: number, edge: Float64Array, runoff: Float64Array): number[][] => {
    const rail = railAt(line, (i) => {
      // Round the outside of a bend, even the edge between two neighbouring samples cuts in a little.
      const outward = Math.max(0, -side * line.curvature[i]);
      const reach = edge[i] + runoff[i];
      return side * (reach + WALL_SETBACK + (outward * (1 + outward * reach) * line.spacing * line.spacing) / 8);
    });
    const fits = (from: number, to: number): boolean =>
      tops.subarray(from, to + 1).every((top) => top === tops[from]) &&
      isStraight(line, rail, from, to, WALL_TOLERANCE, WALL_HEIGHT_TOLERANCE);
    const post = (i: number): number[] =>
      (side < 0 ? [tops[i], -WALL_BELOW] : [-WALL_BELOW, tops[i]]).map((up) =>
        mesh.vertex(rail.x[i], rail.y[i] + up, rail.z[i]),
      );
    const posts = chooseStations(line, fits).map(post);
    mesh.stitch(posts);
    return posts;
  };
  const left = addWall(-1, line.left, line.runoffLeft);
  const right = addWall(1, line.right, line.runoffRight);
  if (!line.closed) {
    mesh.stitch([right[0].toReversed(), left[0]], false);
    mesh.stitch([left[left.length - 1], right[right.length - 1].toReversed()], false);
  }
  return mesh.finish();
}

export function buildColliders(track: Track): TrackColliders {
  return { ...buildGround(track.line), walls: buildWalls(track) };
}
