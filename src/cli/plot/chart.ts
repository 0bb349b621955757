import { type Box, marks, path, ROAD, runsOf, type Spot, text, ticks } from "./svg.ts";
import type { TracePoint } from "./trace.ts";

/** One value against the distance along the road, with each lap laid over the last. */
export class Chart {
  constructor(
    private readonly box: Box,
    /** Metres of road. */
    private readonly length: number,
    /** The values at the bottom and at the top. */
    private readonly range: readonly [number, number],
    private readonly read: (point: TracePoint) => number,
  ) {}

  spot(distance: number, value: number): Spot {
    const { x, y, width, height } = this.box;
    const [bottom, top] = this.range;
    return [x + (width * distance) / this.length, y + (height * (top - value)) / (top - bottom)];
  }

  axes(title: string): string {
    const { box, length, range } = this;
    const values = ticks(Math.min(...range), Math.max(...range), 6);
    const distances = ticks(0, length, 8);
    const grid = [
      ...values.map((value) => [this.spot(0, value), this.spot(length, value)]),
      ...distances.map((distance) => range.map((value) => this.spot(distance, value))),
    ];
    return [
      path(grid, { stroke: ROAD, style: "mix-blend-mode:multiply" }),
      ...values.map((value) => text([box.x - 6, this.spot(0, value)[1] + 4], `${value}`, { "text-anchor": "end" })),
      ...distances.map((at) =>
        text([this.spot(at, 0)[0], box.y + box.height + 14], `${at}`, { "text-anchor": "middle" }),
      ),
      text([box.x, box.y - 7], title),
    ].join("");
  }

  line(points: readonly TracePoint[], stroke: string): string {
    const runs = runsOf(points, (from, to) => Math.abs(to.distance - from.distance) > this.length / 2);
    return path(
      runs.map((run) => run.map(this.spotOf)),
      { stroke, "stroke-width": 1.3 },
    );
  }

  marks(points: readonly TracePoint[]): string {
    return marks(points, this.spotOf);
  }

  private readonly spotOf = (point: TracePoint): Spot => this.spot(point.distance, this.read(point));
}
