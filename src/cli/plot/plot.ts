import { STEPS_PER_TICK, TICK } from "../../race/frame.ts";
import type { CarResult, RaceResult } from "../../race/types.ts";
import { counted } from "../../track/import/text.ts";
import { valueAt } from "../../track/road-axis.ts";
import type { Track } from "../../track/types.ts";
import { describeSetUp } from "../race-output.ts";
import { formatTime } from "../table.ts";
import { Chart } from "./chart.ts";
import { SPEED_COLOURS, stepsAlong, TrackMap } from "./map.ts";
import { element, INK, MARK_NAMES, mark, path, ROAD, text } from "./svg.ts";
import { MOST_PLOTTED_CARS, MOST_PLOTTED_MINUTES, type TracePoint } from "./trace.ts";

// Pixels: a heading, then a panel for each car.
const WIDTH = 1200;
const HEADING = 76;
const PANEL = 440;
const MAP = { x: 16, y: 44, width: 480, height: 386 };
const SPEED = { x: 540, y: 66, width: 636, height: 170 };
const OFFSET = { ...SPEED, y: 284, height: 130 };
const OWN = "#1d5fd1";
const FASTEST = "#f0a13c";
const LONGEST_LINE = 170;

function describeCar({ name, driver, position, time, laps, wallContacts, carContacts, resets, error }: CarResult) {
  const facts = [
    `position ${position}`,
    time === null ? [] : formatTime(time),
    laps.length === 0 ? [] : `best lap ${formatTime(Math.min(...laps))}`,
    counted(wallContacts + carContacts, "contact"),
    counted(resets, "reset"),
    error === null ? [] : `retired: ${error}`,
  ];
  return { title: `${name}, ${driver}`.slice(0, LONGEST_LINE), facts: facts.flat().join(", ").slice(0, LONGEST_LINE) };
}

/** The quickest lap of those plotted, to compare each car's with. */
function fastestLap(cars: readonly CarResult[], trace: readonly TracePoint[]): TracePoint[] {
  const lapsBegun = new Map(trace.map(({ car, lap }) => [car, lap]));
  const [best] = cars
    .flatMap(({ grid, laps }) => laps.slice(0, lapsBegun.get(grid - 1) ?? 0).map((time, i) => ({ grid, i, time })))
    .sort((a, b) => a.time - b.time);
  return best ? trace.filter(({ car, lap }) => car === best.grid - 1 && lap === best.i + 1) : [];
}

function legend(topSpeed: number): string {
  const y = HEADING - 18;
  const swatch = (x: number, fill: string, width = 16): string =>
    element("rect", { x, y: y - 7, width, height: 6, fill });
  return [
    text([20, y], "0"),
    ...SPEED_COLOURS.map((colour, i) => swatch(32 + 14 * i, colour, 14)),
    text([178, y], `${topSpeed} m/s`),
    ...MARK_NAMES.map((kind, i) => {
      const x = 320 + 140 * i;
      return mark(kind, [x, y - 4]) + text([x + 12, y], kind === "reset" ? kind : `${kind} contact`);
    }),
    swatch(840, FASTEST),
    text([862, y], "the fastest lap"),
  ].join("");
}

function headingOf(result: RaceResult): string {
  const isLong = (result.ticks / STEPS_PER_TICK) * TICK > 60 * MOST_PLOTTED_MINUTES;
  return [
    describeSetUp(result),
    result.cars.length > MOST_PLOTTED_CARS ? `the first ${MOST_PLOTTED_CARS} cars on the grid` : [],
    isLong ? `the first ${MOST_PLOTTED_MINUTES} minutes` : [],
  ]
    .flat()
    .join("; ");
}

/** A race as SVG: each car's line on a map, and its speed and offset along the road, with its contacts and resets. */
export function plotRace(track: Track, result: RaceResult, trace: readonly TracePoint[]): string {
  const { line } = track;
  const cars = result.cars.filter(({ grid }) => grid <= MOST_PLOTTED_CARS).sort((a, b) => a.grid - b.grid);
  const topSpeed = 5 * Math.ceil(trace.reduce((most, { speed }) => Math.max(most, speed), 1) / 5);
  const steps = stepsAlong(line);
  const widest = Math.max(...steps.flatMap((at) => [valueAt(line, line.left, at), valueAt(line, line.right, at)]));
  const reach = 1 + trace.reduce((most, { offset }) => Math.max(most, Math.abs(offset)), widest);
  const map = new TrackMap(track, MAP);
  const speed = new Chart(SPEED, line.length, [0, topSpeed], (point) => point.speed);
  // The car drives to the right, so its own right is down.
  const offset = new Chart(OFFSET, line.length, [reach, -reach], (point) => point.offset);
  const edges = [
    ...steps.map((at) => offset.spot(at, -valueAt(line, line.left, at))),
    ...steps.toReversed().map((at) => offset.spot(at, valueAt(line, line.right, at))),
  ];
  const fastest = fastestLap(cars, trace);
  const backdrop = [
    element("rect", { width: WIDTH, height: 1, fill: ROAD }),
    map.road(),
    path([edges], { fill: ROAD }),
    speed.axes("Speed in m/s, by metres along the road"),
    offset.axes("Metres right of the centre line, with the road in grey"),
    ...[speed, offset].map((chart) => chart.line(fastest, FASTEST)),
  ];
  const panels = cars.map((car, row) => {
    const points = trace.filter((point) => point.car === car.grid - 1);
    const { title, facts } = describeCar(car);
    const parts = [
      element("use", { href: "#backdrop" }),
      text([20, 22], title, { fill: INK, "font-size": 14, "font-weight": "bold" }),
      text([20, 39], facts),
      map.line(points, topSpeed),
      ...[speed, offset].map((chart) => chart.line(points, OWN) + chart.marks(points)),
    ];
    return element("g", { id: `car-${car.grid}`, transform: `translate(0 ${HEADING + row * PANEL})` }, parts.join(""));
  });
  const height = HEADING + cars.length * PANEL;
  const style = { "font-family": "system-ui, sans-serif", "font-size": 12, "stroke-linejoin": "round" };
  const parts = [
    element("defs", {}, element("g", { id: "backdrop" }, backdrop.join(""))),
    element("rect", { width: WIDTH, height, fill: "#fff" }),
    text([20, 30], headingOf(result), { fill: INK, "font-size": 17 }),
    legend(topSpeed),
    ...panels,
  ];
  const size = { width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` };
  return element("svg", { xmlns: "http://www.w3.org/2000/svg", ...size, ...style }, parts.join(""));
}
