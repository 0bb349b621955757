import { printable } from "../../track/import/text.ts";
import type { Mark, TracePoint } from "./trace.ts";

/** Pixels from the top left. */
export type Spot = readonly [x: number, y: number];
type Attributes = Readonly<Record<string, string | number>>;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const INK = "#1f2430";
export const FAINT = "#6b7280";
export const ROAD = "#e3e5ea";

const short = (value: number): number => Math.round(value * 10) / 10;

export function element(name: string, attributes: Attributes, content = ""): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? short(value) : value}"`,
  );
  return `<${name}${pairs.join("")}${content ? `>${content}</${name}>` : "/>"}\n`;
}

/** Names are users' own, and stay text. XML has no way to write U+FFFE or U+FFFF. */
export function text([x, y]: Spot, words: string, attributes: Attributes = {}): string {
  const safe = printable(words)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  return element("text", { x, y, fill: FAINT, ...attributes }, safe);
}

/** One path through each run of spots. */
export function path(runs: readonly (readonly Spot[])[], attributes: Attributes): string {
  const d = runs.map((run) => `M${run.map(([x, y]) => `${short(x)} ${short(y)}`).join(" ")}`).join("");
  return d ? element("path", { d, fill: "none", ...attributes }) : "";
}

/** Each differs in shape as well as in colour. */
const MARKS: Readonly<Record<Mark, Attributes>> = {
  wall: { d: "M-4-4 4 4M-4 4 4-4", stroke: "#d7191c" },
  obstacle: { d: "M-4-4H4V4H-4Z", stroke: "#d7191c" },
  car: { d: "M0-5 5 4H-5Z", stroke: "#c026d3" },
  reset: { d: "M-6 0a6 6 0 0 0 12 0 6 6 0 0 0-12 0", stroke: INK },
};
export const MARK_NAMES = Object.keys(MARKS) as Mark[];

export function mark(kind: Mark, [x, y]: Spot): string {
  const transform = `translate(${short(x)} ${short(y)})`;
  return element("path", { class: kind, ...MARKS[kind], transform, fill: "none", "stroke-width": 2 });
}

export function marks(points: readonly TracePoint[], spotOf: (point: TracePoint) => Spot): string {
  return points.map((point) => (point.mark ? mark(point.mark, spotOf(point)) : "")).join("");
}

/** The points as unbroken runs. A reset always ends one. */
export function runsOf(
  points: readonly TracePoint[],
  isBreak: (from: TracePoint, to: TracePoint) => boolean = () => false,
): TracePoint[][] {
  const runs: TracePoint[][] = [];
  for (const [i, point] of points.entries()) {
    if (i === 0 || points[i - 1].mark === "reset" || isBreak(points[i - 1], point)) runs.push([]);
    runs[runs.length - 1].push(point);
  }
  return runs;
}

/** Round numbers from `least` to `most`, no more than `count` steps apart. */
export function ticks(least: number, most: number, count: number): number[] {
  const rough = (most - least) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, i) => short((first + i) * step));
}
