import { largest, smallest } from "../../math/statistics.ts";
import { indexAt, nextSample } from "../../track/road-axis.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import type { CentreLine, Track } from "../../track/types.ts";
import { SURFACE_COLOURS } from "../tracks/surface-colours.ts";

const COLOURS = { verge: "#1b3a2e", road: "#2c3447", edge: "#c9d2e6", kerb: "#e5484d", box: "#ff8178" };
/** 1/m of curvature from which a bend is drawn with kerbs. */
const KERBED = 1 / 70;
/** Metres. */
const CHEQUER = 1;
/** The opacity of a surface's colour over the road, low enough that cars and rays stand out. */
const TINT = 0.45;

/** Points beside every sample, and back to the first on a loop. */
function rail(line: CentreLine, offsetAt: (i: number) => number): [number, number][] {
  const samples = [...line.x.keys(), nextSample(line, line.count - 1)];
  return samples.map((i) => [line.x[i] + offsetAt(i) * line.dirZ[i], line.z[i] - offsetAt(i) * line.dirX[i]]);
}

function pathThrough(...lines: (readonly [number, number])[][]): Path2D {
  const path = new Path2D();
  for (const points of lines) for (const [i, [x, z]] of points.entries()) path[i === 0 ? "moveTo" : "lineTo"](x, z);
  return path;
}

/** The runs of samples that pass a test. */
function runsWhere(line: CentreLine, passes: (i: number) => boolean): number[][] {
  const runs: number[][] = [];
  for (const i of line.x.keys()) {
    if (!passes(i)) continue;
    if (runs.at(-1)?.at(-1) !== i - 1) runs.push([]);
    runs.at(-1)?.push(i);
  }
  return runs;
}

/** A track from above. It is drawn in metres, with x and z for the canvas's x and y. */
export class RoadPicture {
  readonly middle: { readonly x: number; readonly z: number };
  readonly size: { readonly x: number; readonly z: number };
  readonly centreLine: Path2D;
  private readonly verge: Path2D;
  private readonly road: Path2D;
  private readonly surfaces: (readonly [colour: string, area: Path2D])[];
  private readonly edges: Path2D;
  private readonly kerbs: Path2D;

  constructor(private readonly track: Track) {
    const { line } = track;
    const [left, right] = [rail(line, (i) => -line.left[i]), rail(line, (i) => line.right[i])];
    const outerLeft = rail(line, (i) => -line.left[i] - line.runoffLeft[i]);
    const outerRight = rail(line, (i) => line.right[i] + line.runoffRight[i]);
    const bends = runsWhere(line, (i) => Math.abs(line.curvature[i]) >= KERBED);
    const outline = (run: number[]): [number, number][] => {
      const [from, to] = [run[0], run[0] + run.length + 1];
      return [...left.slice(from, to), ...right.slice(from, to).reverse()];
    };
    this.surfaces = ROAD_SURFACES.filter((name) => name !== "asphalt").map((name) => [
      SURFACE_COLOURS[name],
      pathThrough(...runsWhere(line, (i) => ROAD_SURFACES[line.surface[i]] === name).map(outline)),
    ]);
    this.centreLine = pathThrough(rail(line, () => 0));
    this.verge = pathThrough([...outerLeft, ...outerRight.toReversed()]);
    this.road = pathThrough([...left, ...right.toReversed()]);
    this.edges = pathThrough(left, right);
    this.kerbs = pathThrough(...bends.flatMap((bend) => [left, right].map((side) => bend.map((i) => side[i]))));
    const [west, east, south, north] = [smallest(line.x), largest(line.x), smallest(line.z), largest(line.z)];
    this.middle = { x: (west + east) / 2, z: (south + north) / 2 };
    this.size = { x: east - west, z: north - south };
  }

  /** `pixel` is the metres in one. */
  draw(context: CanvasRenderingContext2D, pixel: number): void {
    context.fillStyle = COLOURS.verge;
    context.fill(this.verge);
    context.fillStyle = COLOURS.road;
    context.fill(this.road);
    context.globalAlpha = TINT;
    for (const [colour, area] of this.surfaces) {
      context.fillStyle = colour;
      context.fill(area);
    }
    context.globalAlpha = 1;
    context.strokeStyle = COLOURS.edge;
    context.lineWidth = Math.max(0.25, 0.7 * pixel);
    context.stroke(this.edges);
    context.lineWidth = 0.9;
    context.stroke(this.kerbs);
    context.strokeStyle = COLOURS.kerb;
    context.setLineDash([2, 2]);
    context.stroke(this.kerbs);
    context.setLineDash([]);
    context.fillStyle = COLOURS.box;
    for (const { x, z, size } of this.track.obstacles)
      context.fillRect(x - size[0] / 2, z - size[2] / 2, size[0], size[2]);
    for (const distance of [this.track.line.start, this.track.line.finish])
      this.drawLine(context, indexAt(this.track.line, distance));
  }

  private drawLine(context: CanvasRenderingContext2D, i: number): void {
    const { x, z, dirX, dirZ, left, right } = this.track.line;
    context.save();
    context.transform(dirZ[i], -dirX[i], dirX[i], dirZ[i], x[i], z[i]);
    context.fillStyle = COLOURS.edge;
    for (let square = 0; (square + 1) * CHEQUER <= left[i] + right[i]; square++) {
      context.fillRect(square * CHEQUER - left[i], (square % 2) * CHEQUER, CHEQUER, CHEQUER);
    }
    context.restore();
  }
}
