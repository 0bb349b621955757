import { indexAt, sampleAt } from "../../track/road-axis.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import type { CentreLine, Theme, Track } from "../../track/types.ts";
import { SURFACE_COLOURS } from "../tracks/surface-colours.ts";
import type { MapCamera } from "./camera.ts";

const VERGES: Record<Theme, string> = {
  countryside: "#24503a",
  city: "#3a4152",
  speedway: "#54492f",
  forest: "#1c4030",
  snow: "#55647a",
};
/** Samples in a piece of road of one shade. */
const PIECE = 8;
/** 1/m beyond which a corner has a kerb. */
const KERBED = 1 / 130;
/** Metres of height that span the shades, on a track that is flatter than this. */
const LEAST_RELIEF = 12;

/** The shapes of one level of the track, in world coordinates. */
interface RoadLevel {
  verge: Path2D;
  barriers: Path2D;
  edges: Path2D;
  kerbs: Path2D;
  pieces: { shape: Path2D; shade: string }[];
  /** What is not asphalt, by its colour. */
  surfaces: Map<string, Path2D>;
}

type Offset = (index: number) => number;

const levelsOf = new WeakMap<Track, RoadLevel[]>();

function trace(path: Path2D, line: CentreLine, samples: number[], offset: Offset, join = false): void {
  samples.forEach((i, step) => {
    const [x, z] = [line.x[i] + offset(i) * line.dirZ[i], line.z[i] - offset(i) * line.dirX[i]];
    if (step === 0 && !join) path.moveTo(x, z);
    else path.lineTo(x, z);
  });
}

/** The ground level, then the bridges. */
function shapeLevels(line: CentreLine): RoadLevel[] {
  const levels = [0, 1].map(
    (): RoadLevel => ({
      verge: new Path2D(),
      barriers: new Path2D(),
      edges: new Path2D(),
      kerbs: new Path2D(),
      pieces: [],
      surfaces: new Map(),
    }),
  );
  const edges: Offset[] = [(i) => -line.left[i], (i) => line.right[i]];
  const barriers: Offset[] = [(i) => -line.left[i] - line.runoffLeft[i], (i) => line.right[i] + line.runoffRight[i]];
  const low = line.y.reduce((a, b) => Math.min(a, b));
  const relief = line.y.reduce((most, y) => Math.max(most, y - low), LEAST_RELIEF);
  for (let from = 0; from < line.count; from += PIECE) {
    // Pieces overlap, or a hairline of background would show between them.
    const samples = Array.from({ length: PIECE + 3 }, (_, step) => sampleAt(line, from + step - 1));
    const own = samples.slice(1, -1);
    const level = levels[own.some((i) => line.bridge[i]) ? 1 : 0];
    const fill = (path: Path2D, span: number[], [left, right]: Offset[]): Path2D => {
      trace(path, line, span, left);
      trace(path, line, span.toReversed(), right, true);
      return path;
    };
    fill(level.verge, own, barriers);
    const lightness = 30 + (30 * (line.y[from] - low)) / relief;
    level.pieces.push({ shape: fill(new Path2D(), samples, edges), shade: `hsl(222 11% ${lightness}%)` });
    for (let step = 0; step < PIECE; step++) {
      const surface = ROAD_SURFACES[line.surface[own[step]]];
      if (surface === "asphalt") continue;
      const colour = SURFACE_COLOURS[surface];
      level.surfaces.set(colour, fill(level.surfaces.get(colour) ?? new Path2D(), own.slice(step, step + 2), edges));
    }
    for (const offset of barriers) trace(level.barriers, line, own, offset);
    for (const offset of edges) trace(level.edges, line, samples, offset);
    const bend = line.curvature[own[PIECE / 2]];
    if (Math.abs(bend) > KERBED) trace(level.kerbs, line, own, edges[bend > 0 ? 1 : 0]);
  }
  return levels;
}

function paintLevel(pen: CanvasRenderingContext2D, level: RoadLevel, theme: Theme, pixel: number): void {
  const stroke = (path: Path2D, colour: string, width: number, dashes: number[] = []): void => {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.setLineDash(dashes);
    pen.stroke(path);
  };
  pen.fillStyle = VERGES[theme];
  pen.fill(level.verge);
  stroke(level.barriers, "#66759b", Math.max(0.3, pixel));
  for (const { shape, shade } of level.pieces) {
    pen.fillStyle = shade;
    pen.fill(shape);
  }
  stroke(level.edges, "#cfd6e6", Math.max(0.2, pixel));
  for (const [colour, shape] of level.surfaces) {
    pen.fillStyle = colour;
    pen.fill(shape);
  }
  stroke(level.kerbs, "#fff", Math.max(0.9, 2 * pixel));
  stroke(level.kerbs, "#e5484d", Math.max(0.9, 2 * pixel), pixel < 1 ? [4, 4] : []);
  pen.setLineDash([]);
}

/** Runs `paint` with the origin on the road at a sample, x to its right and y ahead, in metres. */
function atSample(pen: CanvasRenderingContext2D, line: CentreLine, i: number, paint: () => void): void {
  pen.save();
  pen.transform(line.dirZ[i], -line.dirX[i], line.dirX[i], line.dirZ[i], line.x[i], line.z[i]);
  paint();
  pen.restore();
}

/** Metres across a marking, which stays visible however far the map is zoomed out. */
const markingSize = (pixel: number): number => Math.max(1.5, 3 * pixel);

function paintArrows(pen: CanvasRenderingContext2D, line: CentreLine, pixel: number, level: number): void {
  const size = markingSize(pixel);
  const stride = Math.ceil(Math.max(60, 90 * pixel) / line.spacing);
  pen.strokeStyle = "#ffffffa0";
  pen.lineWidth = size / 2.2;
  for (let i = indexAt(line, line.start) + Math.ceil(stride / 2); i * line.spacing < line.finish; i += stride) {
    if (line.bridge[i] !== level) continue;
    atSample(pen, line, i, () => {
      pen.beginPath();
      for (const side of [-1, 0, 1]) pen.lineTo(side * size, side === 0 ? size : -size / 3);
      pen.stroke();
    });
  }
}

/** A band across the road, in two colours. */
function paintLine(
  pen: CanvasRenderingContext2D,
  line: CentreLine,
  pixel: number,
  distance: number,
  colours: string[],
): void {
  const i = indexAt(line, distance);
  const size = markingSize(pixel);
  const columns = Math.max(Math.round((line.left[i] + line.right[i]) / size), pixel > 0.2 ? 12 : 2);
  const middle = (line.right[i] - line.left[i]) / 2;
  atSample(pen, line, i, () => {
    for (let square = 0; square < 2 * columns; square++) {
      const [column, row] = [square >> 1, square & 1];
      pen.fillStyle = colours[(column + row) % 2];
      pen.fillRect(middle + (column - columns / 2) * size, (row - 1) * size, size, size);
    }
  });
}

/** The road as it will be raced, repairs included. It is paler where it is higher. */
export function paintRoad(pen: CanvasRenderingContext2D, track: Track, camera: MapCamera): void {
  const levels = levelsOf.get(track) ?? shapeLevels(track.line);
  levelsOf.set(track, levels);
  const { x, y } = camera.toPixel(track.origin);
  const pixel = 1 / camera.scale;
  pen.save();
  pen.transform(camera.scale, 0, 0, -camera.scale, x, y);
  const [ground, bridges] = levels;
  paintLevel(pen, ground, track.theme, pixel);
  paintArrows(pen, track.line, pixel, 0);
  pen.strokeStyle = "#0008";
  pen.lineWidth = Math.max(3, 7 * pixel);
  pen.stroke(bridges.barriers);
  paintLevel(pen, bridges, track.theme, pixel);
  paintArrows(pen, track.line, pixel, 1);
  if (!track.closed) paintLine(pen, track.line, pixel, track.line.start, ["#5fe39a", "#5fe39a"]);
  paintLine(pen, track.line, pixel, track.line.finish, ["#fff", "#111"]);
  pen.restore();
}
