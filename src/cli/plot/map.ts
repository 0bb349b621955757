import { clamp } from "../../math/scalar.ts";
import { Vector } from "../../math/vector.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import { valueAt } from "../../track/road-axis.ts";
import type { CentreLine, Track } from "../../track/types.ts";
import { type Box, element, FAINT, INK, marks, path, ROAD, runsOf, type Spot, text, ticks } from "./svg.ts";
import type { TracePoint } from "./trace.ts";

/** Viridis, from slow to fast, which reads in grey and with any colour vision. */
export const SPEED_COLOURS = "440154 482475 414487 355f8d 2a788e 21918c 22a884 44bf70 7ad151 bddf26"
  .split(" ")
  .map((hex) => `#${hex}`);
const MOST_STEPS = 1200;
/** Pixels kept clear for labels. */
const MARGIN = 30;

interface Place {
  readonly x: number;
  readonly z: number;
}

/** Evenly spaced distances from one end of the road to the other. */
export function stepsAlong({ length, count }: CentreLine): number[] {
  const steps = Math.min(count, MOST_STEPS);
  return Array.from({ length: steps + 1 }, (_, i) => (length * i) / steps);
}

/** The track from above with north up, fitted to a box. */
export class TrackMap {
  private readonly centre: Place;
  /** Pixels to a metre. */
  private readonly scale: number;

  constructor(
    private readonly track: Track,
    private readonly box: Box,
  ) {
    const barriers = [...this.edge(-1, true), ...this.edge(1, true)];
    const [xs, zs] = [barriers.map(({ x }) => x), barriers.map(({ z }) => z)];
    const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
    this.centre = { x: (west + east) / 2, z: (south + north) / 2 };
    this.scale = Math.min((box.width - 2 * MARGIN) / (east - west), (box.height - 2 * MARGIN) / (north - south));
  }

  /** The road, its barriers, obstacles, start and finish, and the distances by which the charts are read. */
  road(): string {
    const { line, obstacles } = this.track;
    const surface = [...this.edge(-1, false), ...this.edge(1, false).reverse()].map(this.spotOf);
    const barriers = [-1, 1].map((side) => this.edge(side, true).map(this.spotOf));
    const boxes = obstacles.map(({ x, z, size: [width, , depth] }) => {
      const [left, top] = this.spotOf({ x: x - width / 2, z: z + depth / 2 });
      return element("rect", { x: left, y: top, width: width * this.scale, height: depth * this.scale, fill: FAINT });
    });
    const lines = [line.start, line.finish].map((at) =>
      [-1, 1].map((side) => this.spotOf(surfacePoint(line, at, this.reach(at, side, true), new Vector()))),
    );
    const posts = ticks(0, 0.97 * line.length, 8).map((distance) => this.post(distance));
    return [
      path([surface], { fill: ROAD }),
      path(barriers, { stroke: "#b6bac4", "stroke-width": 0.6 }),
      path(lines, { stroke: INK, "stroke-width": 2 }),
      ...boxes,
      ...posts,
    ].join("");
  }

  /** One car's line, coloured by speed. */
  line(points: readonly TracePoint[], topSpeed: number): string {
    const shades = SPEED_COLOURS.map((): Spot[][] => []);
    for (const run of runsOf(points)) {
      let last = -1;
      for (let i = 1; i < run.length; i++) {
        const shade = clamp(Math.floor((shades.length * run[i].speed) / topSpeed), 0, shades.length - 1);
        if (shade !== last) shades[shade].push([this.spotOf(run[i - 1])]);
        shades[shade].at(-1)?.push(this.spotOf(run[i]));
        last = shade;
      }
    }
    const lines = shades.map((runs, i) => path(runs, { stroke: SPEED_COLOURS[i], "stroke-width": 2 }));
    return lines.join("") + marks(points, this.spotOf);
  }

  private readonly spotOf = ({ x, z }: Place): Spot => {
    const { box, centre, scale } = this;
    return [box.x + box.width / 2 + (x - centre.x) * scale, box.y + box.height / 2 - (z - centre.z) * scale];
  };

  /** Metres right of the centre line. `side` is -1 for the left and 1 for the right. */
  private reach(distance: number, side: number, toBarrier: boolean): number {
    const { line } = this.track;
    const [edge, runoff] = side < 0 ? [line.left, line.runoffLeft] : [line.right, line.runoffRight];
    return side * (valueAt(line, edge, distance) + (toBarrier ? valueAt(line, runoff, distance) : 0));
  }

  private edge(side: number, toBarrier: boolean): Place[] {
    const { line } = this.track;
    return stepsAlong(line).map((at) => surfacePoint(line, at, this.reach(at, side, toBarrier), new Vector()));
  }

  private post(distance: number): string {
    const [from, to, [x, y]] = [0, 5, 19].map((pixels) => {
      const offset = this.reach(distance, -1, true) - pixels / this.scale;
      return this.spotOf(surfacePoint(this.track.line, distance, offset, new Vector()));
    });
    const label = text([x, y + 3.5], String(distance), { "text-anchor": "middle", "font-size": 10 });
    return path([[from, to]], { stroke: INK }) + label;
  }
}
