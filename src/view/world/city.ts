import { between, type Random } from "../../math/random.ts";
import { indexAt } from "../../track/road-axis.ts";
import { STOREY } from "../shapes/props.ts";
import type { Point } from "../shapes/shape.ts";
import { besideWall } from "./cross-section.ts";
import { woodland } from "./land.ts";
import type { Landscaper, Plot } from "./landscaper.ts";
import { choose, noise } from "./noise.ts";
import type { Site } from "./placer.ts";

const MASONRY = [0xf0dcc0, 0xd98a68, 0xb85c4a, 0xeee9e0, 0xe8bf7c, 0x9db7c4, 0xc9a9a0, 0x8fb5a4];
const CURTAIN_WALLS = [0x8fb0cc, 0xdfe4ea, 0x6c86a6, 0xa9bcc4];
/** Metres: no building is taller than this plus a part of its distance from the track, so cameras can fly above. */
const STREET_HEIGHT = 24;

function building(random: Random, width: number, storeys: number, depth: number): Partial<Site> & { room: Point } {
  const size = [width, storeys * STOREY, depth];
  const glazed = storeys > 8 && random() < 0.7;
  const tint = choose(glazed ? CURTAIN_WALLS : MASONRY, random());
  const room = [width * 1.04, size[1] * 1.1, depth * 1.04];
  return { room, scale: size, tint, style: glazed ? between(random, 0.7, 1) : random() * 0.5 };
}

export function lineStreet(land: Landscaper, side: number): void {
  const { random } = land;
  const { line, palette } = land.roadway;
  for (let distance = 0; distance < line.length; distance += 32) {
    land.beside("streetLamp", distance + side * 8, side, 0.9, [2.8, 8, 1]);
  }
  for (let distance = 0; distance < line.length; ) {
    const frontage = between(random, 13, 24);
    const storeys = 3 + Math.floor(random() * (STREET_HEIGHT / STOREY - 2));
    const site = building(random, between(random, 13, 20), storeys, frontage);
    const [x, , z] = besideWall(line, indexAt(line, distance + frontage / 2), side, 14);
    const gap = between(random, 5, 7);
    const built =
      woodland(palette, x, z) < 0.9 &&
      land.beside("block", distance + frontage / 2, side, gap, site.room, site.tint, site);
    distance += built ? frontage + (random() < 0.2 ? 11 : 1) : 4;
  }
}

export function fillCity(land: Landscaper, plot: Plot): void {
  const { random } = land;
  const { x, z, fromTrack, column, row } = plot;
  if (woodland(land.roadway.palette, x, z) > 0.9) {
    if (fromTrack < 130 && (column + row) % 2 === 0 && !land.grove(plot, false)) land.tree(plot, false);
  } else if (column % 3 === 0 && row % 3 === 0 && fromTrack < 280) {
    const tallest = STREET_HEIGHT + 0.55 * Math.min(fromTrack - 30, 170) * noise(x, z, 260);
    const storeys = Math.max(3, Math.round((tallest * between(random, 0.4, 1)) / STOREY));
    const site = building(random, between(random, 20, 34), storeys, between(random, 20, 34));
    land.placer.place({ prop: "block", x, z, ...site });
  } else if (fromTrack < 40 && random() < 0.3) land.tree(plot, false);
}
