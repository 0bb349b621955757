// Draws docs/images/drivers.svg: the lines and speeds of both drivers on a flying lap. Run it with `npx tsx`.
import { writeFileSync } from "node:fs";
import { loadTrack } from "../src/cli/track-source.ts";
import { createRace } from "../src/index.ts";
import { KPH_PER_MPS } from "../src/math/units.ts";
import { surfacePoint } from "../src/track/coordinates.ts";

type Point = [number, number];

const track = loadTrack("grand-prix");
const { line } = track;
const COLOURS = { classic: "#1f6fd0", racer: "#e0401c" };
const MAP = { x: 16, y: 44, width: 470, height: 360 };
const CLOSE_UP = { x: 504, y: 44, width: 440, height: 360 };
const TRACE = { x: 56, y: 436, width: 888, height: 180 };
/** Metres across the close-up, metres between marks along the lap, and km/h at the top of the trace. */
const CLOSE_UP_SPAN = 150;
const MARKS = 500;
const TOP_SPEED = 250;

async function flyingLap(driver: keyof typeof COLOURS) {
  const race = await createRace({ track, drivers: [driver], laps: 2 });
  const rows = [];
  while (!race.over) {
    race.step();
    const { position, speed, track: place } = race.senses(0);
    const distance = (place?.progress ?? 0) - track.length;
    if (distance < 0 || distance > track.length || race.frame.tick % 6 !== 0) continue;
    rows.push({ at: [position.x, -position.z] as Point, distance, speed: speed * KPH_PER_MPS });
  }
  const time = race.result().cars[0].laps[1];
  race.dispose();
  return { driver, colour: COLOURS[driver], rows, time };
}

function onRoad(distance: number, offset: number): Point {
  const { x, z } = surfacePoint(line, distance, offset, { x: 0, y: 0, z: 0 });
  return [x, -z];
}

const outline = (points: Point[]): string => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
const text = ([x, y]: Point, words: string, more = ""): string =>
  `<text x="${x.toFixed(0)}" y="${y.toFixed(0)}" ${more}>${words}</text>`;
const stroke = (points: Point[], colour: string, width: number): string =>
  `<path d="${outline(points)}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
const panel = ({ x, y, width, height }: typeof MAP, [midX, midY]: Point, span: number, inside: string): string => {
  const view = [midX - span / 2, midY - (span * height) / width / 2, span, (span * height) / width];
  return `<svg x="${x}" y="${y}" width="${width}" height="${height}" viewBox="${view.map(Math.round).join(" ")}">${inside}</svg>`;
};

const laps = [await flyingLap("classic"), await flyingLap("racer")];
const edges = [-1, 1].map((side) =>
  Array.from({ length: line.count >> 1 }, (_, i) =>
    onRoad(2 * i * line.spacing, side * (side < 0 ? line.left : line.right)[2 * i]),
  ),
);
const marks = Array.from({ length: Math.round(track.length / MARKS) }, (_, i) => i * MARKS);
const road = `<path id="road" d="${edges.map((edge) => `${outline(edge)}Z`).join("")}" fill="#d5d8dc" fill-rule="evenodd"/>`;
const lines = laps.map(
  ({ driver, rows }) => `<path id="${driver}" d="${outline(rows.map(({ at }) => at))}Z" fill="none"/>`,
);
const scene = (width: number): string =>
  `<use href="#road"/>${laps.map(({ driver, colour }) => `<use href="#${driver}" stroke="${colour}" stroke-width="${width}"/>`).join("")}`;

const [across, down] = [0, 1].map((axis) => edges.flat().map((point) => point[axis]));
const middle = [across, down].map((values) => (Math.min(...values) + Math.max(...values)) / 2) as Point;
const [wide, high] = [across, down].map((values) => Math.max(...values) - Math.min(...values) + 130);
const slowest = laps[1].rows.reduce((a, b) => (b.speed < a.speed ? b : a));
const near = laps[1].rows.filter(({ distance }) => Math.abs(distance - slowest.distance) < 110);
const corner = [0, 1].map((axis) => near.reduce((sum, { at }) => sum + at[axis], 0) / near.length) as Point;
const frameHeight = (CLOSE_UP_SPAN * CLOSE_UP.height) / CLOSE_UP.width;
const frame = `<rect x="${Math.round(corner[0] - CLOSE_UP_SPAN / 2)}" y="${Math.round(corner[1] - frameHeight / 2)}" width="${CLOSE_UP_SPAN}" height="${Math.round(frameHeight)}" fill="none" stroke="#888"/>`;
const labels = marks.map((mark) => text(onRoad(mark, -38), `${mark}`, 'font-size="24" text-anchor="middle" dy="8"'));

const onTrace = (distance: number, speed: number): Point => [
  TRACE.x + (TRACE.width * distance) / track.length,
  TRACE.y + TRACE.height * (1 - speed / TOP_SPEED),
];
const picture = [
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 650" font-family="sans-serif" font-size="14" fill="#333">',
  `<defs>${road}${lines.join("")}</defs><rect width="960" height="650" fill="#fff"/>`,
  text([16, 26], `${track.name}, a flying lap in the gt`, 'font-weight="bold"'),
  ...laps.map(({ driver, colour, time }, i) =>
    text([CLOSE_UP.x + 150 * i, 26], `${driver} ${time.toFixed(1)} s`, `fill="${colour}" font-weight="bold"`),
  ),
  panel(MAP, middle, Math.max(wide, (high * MAP.width) / MAP.height), scene(2) + frame + labels.join("")),
  panel(CLOSE_UP, corner, CLOSE_UP_SPAN, scene(0.8) + frame),
  ...[0, 50, 100, 150, 200, 250].flatMap((speed) => [
    stroke([onTrace(0, speed), onTrace(track.length, speed)], "#e3e3e3", 1),
    text(onTrace(0, speed), `${speed}`, 'text-anchor="end" dx="-8" dy="5"'),
  ]),
  text([16, TRACE.y - 14], "km/h"),
  ...marks.map((mark) => text(onTrace(mark, 0), `${mark} m`, 'text-anchor="middle" dy="20"')),
  ...laps.map(({ rows, colour }) =>
    stroke(
      rows.map(({ distance, speed }) => onTrace(distance, speed)),
      colour,
      1.6,
    ),
  ),
  "</svg>\n",
];
writeFileSync(new URL("../docs/images/drivers.svg", import.meta.url), picture.join("\n"));
