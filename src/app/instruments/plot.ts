import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { el, setText } from "../dom.ts";
import "./instruments.css";

export interface Series {
  readonly label: string;
  readonly colour: string;
  readonly dashed?: boolean;
  /** Left out of the key. */
  readonly unlisted?: boolean;
}

export type Range = readonly [number, number];
export type Column = ArrayLike<number | null>;

const AXIS_TEXT = "#adb9d3";
const GRID = { stroke: "#ffffff14", width: 1 };

/** Lines, by default against seconds, with a title and a key. It fills the height that CSS gives `.plot-area`. */
export class Plot {
  readonly element: HTMLElement;
  /** Draws over the lines, in the canvas's own pixels. */
  decorate: ((chart: uPlot) => void) | undefined;
  private readonly title: HTMLElement;
  private readonly keys: HTMLElement[];
  private readonly chart: uPlot;
  private readonly sizeWatcher: ResizeObserver;
  private ranges: { x: Range; y: Range } = { x: [0, 1], y: [0, 1] };

  constructor(title: string, lines: readonly Series[], labelOf = (x: number): string => `${x} s`) {
    const area = el("div", { class: "plot-area", role: "img", "aria-label": `Plot: ${title}` });
    this.title = el("h3", {}, title);
    this.keys = lines.map(({ label, colour, dashed, unlisted }) =>
      el(
        "span",
        { class: "plot-key", hidden: unlisted, style: `--swatch: ${dashed ? "dashed" : "solid"} ${colour}` },
        label,
      ),
    );
    this.element = el("figure", { class: "plot" }, el("figcaption", {}, this.title, ...this.keys), area);

    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    // uPlot scales a font to the device only if its size is a whole number of pixels.
    const font = `${Math.round(0.72 * rem)}px sans-serif`;
    const axis = { stroke: AXIS_TEXT, font, grid: GRID, ticks: { show: false }, gap: 4 };
    const options: uPlot.Options = {
      width: 300,
      height: 100,
      padding: [0.5 * rem, 0.8 * rem, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: () => [...this.ranges.x] }, y: { range: () => [...this.ranges.y] } },
      axes: [
        { ...axis, size: 1.3 * rem, values: (_, ticks) => ticks.map(labelOf) },
        { ...axis, size: 2.4 * rem, space: 1.3 * rem },
      ],
      series: [
        {},
        ...lines.map(({ colour, dashed }) => ({
          stroke: colour,
          width: dashed ? 1.5 : 2,
          dash: dashed ? [5 * devicePixelRatio, 4 * devicePixelRatio] : [],
          points: { show: false },
        })),
      ],
      hooks: { draw: [(chart) => this.decorate?.(chart)] },
    };
    this.chart = new uPlot(options, [[], ...lines.map(() => [])], area);
    this.sizeWatcher = new ResizeObserver(() => {
      if (area.clientWidth > 0) this.chart.setSize({ width: area.clientWidth, height: area.clientHeight });
    });
    this.sizeWatcher.observe(area);
  }

  /** `columns` holds one for each line; an empty or missing one hides its line. */
  show(times: Column, columns: readonly Column[], x: Range, y: Range): void {
    this.ranges = { x, y };
    this.chart.setData([times, ...this.keys.map((_, line) => columns[line] ?? [])] as uPlot.AlignedData);
  }

  setTitle(title: string): void {
    setText(this.title, title);
  }

  listKey(line: number, listed: boolean): void {
    this.keys[line].hidden = !listed;
  }

  dispose(): void {
    this.sizeWatcher.disconnect();
    this.chart.destroy();
  }
}

/** The least range that holds `atLeast` and every value up to ±`atMost`, with a margin. */
export function rangeOf(columns: readonly Column[], atLeast: Range, atMost = Number.POSITIVE_INFINITY): Range {
  let [low, high] = atLeast;
  for (const column of columns) {
    for (let i = 0; i < column.length; i++) {
      low = Math.min(low, column[i] ?? low);
      high = Math.max(high, column[i] ?? high);
    }
  }
  [low, high] = [Math.max(low, -atMost), Math.min(high, atMost)];
  const margin = 0.08 * (high - low);
  return [low < 0 ? low - margin : Math.max(0, low - margin), high + margin];
}
