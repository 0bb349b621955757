import { between, createRandom, type Random } from "../../math/random.ts";
import { indexAt, onRoad } from "../../track/road-axis.ts";
import { mix, type Paint } from "../shapes/paint.ts";
import type { PropName } from "../shapes/props.ts";
import type { Point } from "../shapes/shape.ts";
import { SNOW } from "../surface-looks.ts";
import { besideWall } from "./cross-section.ts";
import { choose, noise } from "./noise.ts";
import { SceneryPlacer, type Site } from "./placer.ts";
import type { Roadway } from "./roadway.ts";
import { CELL, type Terrain } from "./terrain.ts";

const NEEDLES = [0x2f7d4a, 0x2a6f48, 0x3c8a4c];
const LEAVES = [0x5aa83c, 0x6fb83e, 0x4b9a42, 0x86bd3f, 0x5aa83c, 0x62ad45, 0x9cbf3c, 0xe0a232];
export const BRIGHT = [0xe0342c, 0x2465d6, 0xffb81e, 0x14a394];
/** Metres from the track to which there is scenery. */
const SCENERY_REACH = 480;

/** A vertex of the terrain, and how far it is from the track. */
export interface Plot {
  readonly x: number;
  readonly z: number;
  readonly fromTrack: number;
  readonly column: number;
  readonly row: number;
}

/** The ways of placing scenery round one track. The same calls always give the same scenery. */
export class Landscaper {
  readonly random: Random;
  readonly placer: SceneryPlacer;

  constructor(
    readonly roadway: Roadway,
    readonly terrain: Terrain,
  ) {
    this.random = createRandom(roadway.line.count);
    this.placer = new SceneryPlacer(roadway.footprint, terrain);
  }

  /** Tries a prop that faces the track, `gap` metres behind the barrier and level with it. */
  beside(
    prop: PropName,
    distance: number,
    side: number,
    gap: number,
    room: Point,
    tint?: Paint,
    more?: Partial<Site>,
  ): boolean {
    const { line, deck } = this.roadway;
    const i = indexAt(line, distance);
    if (deck[i] || (!line.closed && onRoad(line, distance) !== distance)) return false;
    const [x, y, z] = besideWall(line, i, side, gap + room[0] / 2);
    const heading = Math.atan2(side * line.dirX[i], side * line.dirZ[i]);
    return this.placer.place({ prop, x, y: y - 0.1, z, heading, room, tint, sample: i, ...more });
  }

  /** Tries a prop somewhere in a cell, facing any way. */
  scatter(prop: PropName, { x, z }: Plot, size: number, room: Point, tint: Paint, more?: Partial<Site>): boolean {
    return this.placer.place({
      prop,
      x: x + (this.random() - 0.5) * CELL,
      z: z + (this.random() - 0.5) * CELL,
      heading: this.random() * 2 * Math.PI,
      room: room.map((metres) => metres * size),
      scale: [size, size, size],
      tint,
      ...more,
    });
  }

  everyPlot(fill: (plot: Plot) => void): void {
    const { distances, columns, west, south } = this.terrain;
    for (let at = 0; at < distances.length; at++) {
      if (distances[at] > SCENERY_REACH) continue;
      const [column, row] = [at % columns, Math.floor(at / columns)];
      fill({ x: west + column * CELL, z: south + row * CELL, fromTrack: distances[at], column, row });
    }
  }

  /** Each kind of tree keeps mostly to its own parts of the land. */
  chooseConifer(x: number, z: number): boolean {
    return noise(x, z, 230) + 0.3 * this.random() > 1 - this.roadway.palette.conifers;
  }

  foliage(conifer: boolean, chance = this.random()): Paint {
    const green = choose(conifer ? NEEDLES : LEAVES, chance);
    return this.roadway.palette.isSnowy ? mix(green, SNOW, conifer ? 0.2 + 0.4 * chance : 0.88) : green;
  }

  grove(plot: Plot, conifer: boolean): boolean {
    const { theme } = this.roadway;
    const leafy = theme === "city" ? "parkGrove" : "broadleafGrove";
    const scale = [1, theme === "forest" ? 1.35 : 1, 1];
    const site = { claim: 0.5, isSpread: true, scale };
    return this.scatter(conifer ? "pineGrove" : leafy, plot, 1, [26, 14 * scale[1], 26], this.foliage(conifer), site);
  }

  tree(plot: Plot, conifer: boolean): void {
    const size = between(this.random, 0.8, 1.35);
    this.scatter(conifer ? "pine" : "broadleaf", plot, size, [7.4, 10, 7.4], this.foliage(conifer));
  }
}
