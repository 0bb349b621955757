import { createRandom } from "../../src/math/random.ts";

/** A clockwise kidney of about 1.6 km times `size`, with no symmetry to hide a mirroring. It starts at 0, 0. */
export function kidney(count = 200, size = 1) {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = size * (220 + 70 * Math.sin(2 * angle) + 30 * Math.sin(3 * angle));
    return { x: round(radius * Math.sin(angle)), z: round(radius * Math.cos(angle) - 220 * size) };
  });
}

const round = (value) => Math.round(value * 1000) / 1000 + 0;

export const closed = (points) => [...points, points[0]];

export function csv(header, rows, separator = ",") {
  return `${[...(header ? [header] : []), ...rows.map((row) => row.join(separator))].join("\n")}\n`;
}

/** Longitude, latitude and any height, by the usual series for the length of a degree. */
export function toDegrees({ x, z, y }, [longitude, latitude] = [7.5, 47]) {
  const radians = (degrees) => (degrees * Math.PI) / 180;
  const lat = latitude + z / (111132.92 - 559.82 * Math.cos(2 * radians(latitude)));
  const lon = longitude + x / (111412.84 * Math.cos(radians(lat)) - 93.5 * Math.cos(3 * radians(lat)));
  const place = [lon > 180 ? lon - 360 : lon, lat].map((degrees) => Number(degrees.toFixed(7)));
  return y === undefined ? place : [...place, round(y)];
}

export const positions = (points, origin) => points.map((point) => toDegrees(point, origin));

export function feature(name, type, coordinates) {
  return { type: "Feature", properties: { name }, geometry: { type, coordinates } };
}

export function gpx(segments, name = "Session") {
  const fix = ([lon, lat, ele]) =>
    `<trkpt lat="${lat}" lon="${lon}">${ele === undefined ? "" : `<ele>${ele}</ele>`}</trkpt>`;
  const body = segments.map((segment) => `<trkseg>\n${positions(segment).map(fix).join("\n")}\n</trkseg>`).join("");
  return `<?xml version="1.0"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1"><trk><name>${name}</name>${body}</trk></gpx>`;
}

export function kml(geometry, name = "Drawing") {
  return `<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Placemark><name>${name}</name>${geometry}</Placemark></Document></kml>`;
}

/**
 * What a GPS logger records of a car on a built track's line. `noise` is a deviation in metres, `memory` how much of
 * an error lasts to the next fix, and `pits` adds standing still and a lane beside the track at both ends.
 */
export function drive(line, { laps = 3, rate = 1, noise = 2, memory = 0, pits = false, seed = 1 } = {}) {
  const random = createRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const speeds = line.curvature.map((curvature) => Math.min(55, Math.sqrt(11 / Math.abs(curvature))));
  for (const way of [1, -1]) {
    for (let step = 0, i = 0; step < 2 * line.count; step++) {
      const next = (i + way + line.count) % line.count;
      speeds[next] = Math.min(speeds[next], Math.sqrt(speeds[i] ** 2 + 14 * line.spacing));
      i = next;
    }
  }
  const error = [0, 0, 0];
  const fixes = [];
  const log = (along, aside) => {
    for (const axis of [0, 1, 2]) error[axis] = memory * error[axis] + Math.sqrt(1 - memory ** 2) * noise * normal();
    const i = Math.floor(along / line.spacing) % line.count;
    const ahead = along % line.spacing;
    fixes.push({
      x: line.x[i] + ahead * line.dirX[i] - aside * line.dirZ[i] + error[0],
      z: line.z[i] + ahead * line.dirZ[i] + aside * line.dirX[i] + error[1],
      y: 300 + line.y[i] + 2 * error[2],
    });
    return speeds[i];
  };
  const end = laps * line.length;
  const stand = (along) => {
    for (let fix = 0; pits && fix < 60 * rate; fix++) log(along, 30);
  };
  stand(0);
  for (let along = 0; along < end; ) {
    const inLane = pits ? Math.max(0, 1 - Math.min(along, end - along) / 250) : 0;
    along += (log(along, 30 * Math.min(1, 2 * inLane)) * (1 - 0.9 * inLane)) / rate;
  }
  stand(end);
  return fixes;
}

/** The furthest that one built line strays from another, after the shift that brings their middles together. */
export function furthestApart(line, truth) {
  const mean = (values) => values.reduce((total, value) => total + value) / values.length;
  let shift = [mean(truth.x) - mean(line.x), mean(truth.z) - mean(line.z)];
  let misses = [];
  for (let pass = 0; pass < 4; pass++) {
    misses = Array.from(line.x, (_, i) => i)
      .filter((i) => i % 3 === 0)
      .map((i) => {
        const [x, z] = [line.x[i] + shift[0], line.z[i] + shift[1]];
        let [nearest, least] = [0, Infinity];
        for (let k = 0; k < truth.count; k++) {
          const squared = (truth.x[k] - x) * (truth.x[k] - x) + (truth.z[k] - z) * (truth.z[k] - z);
          if (squared < least) [nearest, least] = [k, squared];
        }
        return [truth.x[nearest] - x, truth.z[nearest] - z];
      });
    shift = shift.map((metres, axis) => metres + 1.5 * mean(misses.map((miss) => miss[axis])));
  }
  return Math.max(...misses.map((miss) => Math.hypot(...miss)));
}
