// How long a track takes to load, by format and length: npx tsx tests/bench/load-track.ts
import { parseTrack } from "../../src/track/parse.ts";
import { buildWorldGeometry } from "../../src/view/world/world.ts";
import { closed, csv, drive, gpx, kml, positions } from "../support/circuit-files.ts";
import { bundledTrack } from "../support/havok.ts";
import { switchbacks } from "../view/terraces.ts";

/** A ring with a bend every 250 m and a point every 5 m, so that a longer one is more of the same. */
function ring(length) {
  const count = length / 5;
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = length / 6.9 + 45 * Math.sin((angle * length) / 500);
    return { x: Number((radius * Math.sin(angle)).toFixed(3)), z: Number((radius * Math.cos(angle)).toFixed(3)) };
  });
}

const FORMATS = {
  "track JSON": (points) => JSON.stringify({ version: 1, points }),
  CSV: (points) =>
    csv(
      "x_m,y_m,w_tr_right_m,w_tr_left_m",
      points.map(({ x, z }) => [x, z, 6, 6]),
    ),
  GeoJSON: (points) => JSON.stringify({ type: "LineString", coordinates: positions(closed(points)) }),
  KML: (points) => kml(`<LineString><coordinates>${positions(closed(points)).join(" ")}</coordinates></LineString>`),
  "GPX, 3 laps at 10 Hz": (points) => gpx([drive(parseTrack({ version: 1, points }).line, { rate: 10 })]),
};

/** Milliseconds of processor time, on all threads. */
function cost(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

const table = {};
for (const [format, write] of Object.entries(FORMATS)) {
  const [short, long] = [5000, 50_000].map((length) => Buffer.from(write(ring(length))));
  const first = cost(() => parseTrack(short));
  const [slow, quick] = [long, short].map(
    (bytes) => [0, 1, 2, 3, 4].map(() => cost(() => parseTrack(bytes))).sort((a, b) => a - b)[2],
  );
  table[format] = {
    "first 5 km (ms)": first,
    "5 km (ms)": quick,
    "50 km (ms)": slow,
    ratio: Number((slow / quick).toFixed(1)),
  };
}
console.table(table);

const WORLDS = {
  "grand-prix": bundledTrack("grand-prix"),
  forest: bundledTrack("forest"),
  "25 km of hairpins, climbing 1,000 m": switchbacks(100),
  "25 km of forest, climbing 1,000 m": parseTrack({
    version: 2,
    closed: false,
    theme: "forest",
    points: Array.from({ length: 501 }, (_, i) => ({
      x: 33 * i + 40 * Math.sin(i / 2),
      z: 33 * i - 40 * Math.sin(i / 2),
      y: 2 * i,
    })),
  }),
};
const worlds = {};
for (const [name, track] of Object.entries(WORLDS)) {
  let world;
  const milliseconds = cost(() => {
    world = buildWorldGeometry(track);
  });
  const arrays = Object.values(world.layers).flat().flatMap(Object.values);
  const megabytes = Math.round(arrays.reduce((sum, array) => sum + array.byteLength, 0) / 1e6);
  worlds[name] = {
    km: Math.round(track.length / 1000),
    "world (ms)": milliseconds,
    "meshes (MB)": megabytes,
    props: world.scenery.length,
  };
}
console.table(worlds);
