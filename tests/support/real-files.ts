// Writers of the formats that maps, loggers and student teams produce, for the importers' tests.
import { readFileSync } from "node:fs";
import { createRandom } from "../../src/math/random.ts";
import { feature, positions } from "./circuit-files.ts";

export const fixture = (name) => readFileSync(`tests/fixtures/import/${name}`, "utf8");

export const warningsOf = ({ warnings }) => warnings.map(({ message }) => message).join("\n");

/** Laps turned to the right: 1 for a clockwise circuit, and -1 for the other way. */
export const turnsRight = ({ line }) =>
  Math.round(line.curvature.reduce((total, curvature) => total + curvature * line.spacing, 0) / (2 * Math.PI));

export function shuffled(items, seed) {
  const random = createRandom(seed);
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** Cuts a line into ways that share their ends, at the given points. */
export const cutAt = (points, cuts) =>
  [0, ...cuts].map((from, i) => points.slice(from, (cuts[i] ?? points.length) + 1));

export const waysToGeoJson = (ways, origin?) => ({
  type: "FeatureCollection",
  features: ways.map((way) => feature(undefined, "LineString", positions(way, origin))),
});

/** Overpass elements for ways of `{ points, tags }`, numbered from 1, with a node for each place. */
export function osmElements(ways) {
  const nodes = new Map();
  const nodeAt = ([lon, lat]) => {
    if (!nodes.has(`${lon},${lat}`)) nodes.set(`${lon},${lat}`, { type: "node", id: nodes.size + 1, lat, lon });
    return nodes.get(`${lon},${lat}`).id;
  };
  const list = ways.map(({ points, tags }, i) => ({
    type: "way",
    id: i + 1,
    nodes: positions(points).map(nodeAt),
    tags,
  }));
  return [...list, ...nodes.values()];
}

export function osmXml(elements) {
  const attributes = (record) =>
    Object.entries(record)
      .map(([key, value]) => ` ${key}="${value}"`)
      .join("");
  const lines = elements.map(({ type, nodes = [], tags = {}, members = [], ...rest }) => {
    const children = [
      ...nodes.map((ref) => `<nd ref="${ref}"/>`),
      ...members.map((member) => `<member${attributes(member)}/>`),
      ...Object.entries(tags).map(([k, v]) => `<tag${attributes({ k, v })}/>`),
    ];
    return `<${type}${attributes(rest)}>${children.join("")}</${type}>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n${lines.join("\n")}\n</osm>\n`;
}

export function sentence(body) {
  const checksum = [...body].reduce((total, character) => total ^ character.charCodeAt(0), 0);
  return `$${body}*${checksum.toString(16).toUpperCase().padStart(2, "0")}`;
}

export function nmea(points, origin?, types = ["GPRMC", "GPGGA"]) {
  const angle = (degrees, digits, sides) => {
    const size = Math.abs(degrees);
    return `${(100 * Math.floor(size) + 60 * (size % 1)).toFixed(6).padStart(digits + 9, "0")},${sides[Number(degrees < 0)]}`;
  };
  const lines = positions(points, origin).flatMap(([lon, lat, height = 0], i) => {
    const time = (100000 + 100 * Math.floor(i / 60) + (i % 60)).toFixed(2);
    const place = `${angle(lat, 2, "NS")},${angle(lon, 3, "EW")}`;
    const fields = {
      RMC: `${time},A,${place},40.0,90.0,010120,,,A`,
      GGA: `${time},${place},1,09,0.9,${height},M,46.9,M,,`,
      GLL: `${place},${time},A,A`,
      GNS: `${time},${place},AN,09,0.9,${height},46.9,,`,
    };
    return types.map((type) => sentence(`${type},${fields[type.slice(2)]}`));
  });
  return `${lines.join("\n")}\n`;
}

export function vbo(points, origin?) {
  const rows = positions(points, origin).map(
    ([lon, lat, height = 0], i) =>
      `009 ${100000 + i}.00 ${(lat * 60).toFixed(6)} ${(-lon * 60).toFixed(6)} 072.000 ${height}`,
  );
  const header = "[header]\nsatellites\ntime\nlatitude\nlongitude\nvelocity kmh\nheight";
  const names = "[column names]\nsats time lat long velocity height";
  return `File created on 01/01/2020 @ 10:00\n\n${header}\n\n[comments]\nLog rate 1, 2\n\n${names}\n\n[data]\n${rows.join("\n")}\n`;
}

export function npy(rows, { type = "<f8", fortran = false } = {}) {
  const shape = `(${rows.length}, ${rows[0].length})`;
  const header = `{'descr': '${type}', 'fortran_order': ${fortran ? "True" : "False"}, 'shape': ${shape}, }`;
  const values = fortran ? rows[0].flatMap((_, column) => rows.map((row) => row[column])) : rows.flat();
  const data = Buffer.from((type.endsWith("4") ? Float32Array : Float64Array).from(values).buffer);
  if (type[0] === ">") data[type.endsWith("4") ? "swap32" : "swap64"]();
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1"), data]);
}

/** Points every `step` metres along a built line, `right` metres to its right. */
export function beside(line, right, step) {
  return Array.from({ length: Math.round(line.length / step) }, (_, k) => {
    const i = Math.floor((k * line.count) / Math.round(line.length / step));
    return [line.x[i] + right * line.dirZ[i], line.z[i] - right * line.dirX[i]];
  });
}
