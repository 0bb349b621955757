import { el, svg } from "../dom.ts";

export interface Curve {
  readonly label: string;
  /** One of the page's colours, such as "accent". */
  readonly colour: string;
  readonly points: readonly (readonly [x: number, y: number])[];
}

/** The picture's own units, and the plot's edges within it. */
const SIZE = { width: 360, height: 170 } as const;
const PLOT = { left: 34, right: 344, top: 8, bottom: 150 } as const;

/** Round values from 0 to `most` or just past it. */
function ticksTo(most: number): number[] {
  const least = Math.max(most, 0.01) / 6;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
  return Array.from({ length: Math.ceil((6 * least) / step) + 1 }, (_, i) => Number((i * step).toPrecision(3)));
}

/** Curves on axes that start at 0, over a legend. */
export function drawChart(title: string, curves: readonly Curve[]): HTMLElement {
  const all = curves.flatMap(({ points }) => points);
  const [across, up] = [0, 1].map((axis) => ticksTo(Math.max(0, ...all.map((point) => point[axis]))));
  const x = (value: number) => PLOT.left + ((PLOT.right - PLOT.left) * value) / across[across.length - 1];
  const y = (value: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * value) / up[up.length - 1];
  const number = (value: number, place: Record<string, string | number>) =>
    svg("text", place, document.createTextNode(String(value)));
  const grid = [
    ...across.map((value) => `M${x(value)} ${PLOT.top}V${PLOT.bottom}`),
    ...up.map((value) => `M${PLOT.left} ${y(value)}H${PLOT.right}`),
  ];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${SIZE.width} ${SIZE.height}`, role: "img", "aria-label": title },
    svg("path", { class: "grid", d: grid.join("") }),
    ...across.map((value) => number(value, { x: x(value), y: PLOT.bottom + 14, "text-anchor": "middle" })),
    ...up.map((value) => number(value, { x: PLOT.left - 5, y: y(value) + 3, "text-anchor": "end" })),
    ...curves.map(({ colour, points }) =>
      svg("polyline", {
        style: `stroke:var(--${colour})`,
        points: points.map((point) => `${x(point[0]).toFixed(1)},${y(point[1]).toFixed(1)}`).join(" "),
      }),
    ),
  );
  const legend = curves.map(({ label, colour }) => el("span", { style: `color:var(--${colour})` }, label));
  return el("figure", { class: "garage-chart" }, el("h3", {}, title), picture, el("figcaption", {}, ...legend));
}
