import { between, createRandom, type Random } from "../../math/random.ts";
import { indexAt } from "../../track/road-axis.ts";
import { mix, type Paint, shade } from "../shapes/paint.ts";
import { type PropName, STOREY } from "../shapes/props.ts";
import type { Point } from "../shapes/shape.ts";
import { SNOW } from "../surface-looks.ts";
import { besideWall, SIDES } from "./cross-section.ts";
import { cropAt, woodland } from "./land.ts";
import { choose, noise } from "./noise.ts";
import { type Placement, SceneryPlacer, type Site } from "./placer.ts";
import type { Roadway } from "./roadway.ts";
import { CELL, type Terrain } from "./terrain.ts";

const NEEDLES = [0x2f7d4a, 0x2a6f48, 0x3c8a4c];
const LEAVES = [0x5aa83c, 0x6fb83e, 0x4b9a42, 0x86bd3f, 0x5aa83c, 0x62ad45, 0x9cbf3c, 0xe0a232];
const BRIGHT = [0xe0342c, 0x2465d6, 0xffb81e, 0x14a394];
const MASONRY = [0xf0dcc0, 0xd98a68, 0xb85c4a, 0xeee9e0, 0xe8bf7c, 0x9db7c4, 0xc9a9a0, 0x8fb5a4];
const CURTAIN_WALLS = [0x8fb0cc, 0xdfe4ea, 0x6c86a6, 0xa9bcc4];
/** Metres: no building is taller than this plus a part of its distance from the track, so cameras can fly above. */
const STREET_HEIGHT = 24;

/** Places scenery for one track, the same way every time. */
class Landscaper {
  private readonly random: Random;

  constructor(
    private readonly roadway: Roadway,
    private readonly terrain: Terrain,
    private readonly placer: SceneryPlacer,
  ) {
    this.random = createRandom(roadway.line.count);
  }

  plant(): void {
    const { theme, outside, line } = this.roadway;
    for (let bay = -3; bay < 3; bay++) {
      this.beside("stand", bay * 25, outside, 4, [12, 13, 24], BRIGHT[bay < 0 ? 0 : 1]);
      this.beside("pits", bay * 24, -outside, 5, [11, 8, 23], BRIGHT[0]);
    }
    if (theme === "speedway") {
      for (let distance = 75; distance < line.length - 100; distance += 25) {
        const bay = Math.round(distance / 25);
        if (bay % 4 === 0) this.beside("floodlight", distance, outside, 19, [3, 24, 5]);
        if (bay % 16 < 11) this.beside("stand", distance, outside, 4, [12, 13, 24], BRIGHT[(bay >> 4) % 3]);
      }
    } else this.seatCrowdsAtCorners();
    if (theme === "city") for (const side of SIDES) this.lineStreet(side);
    this.everyCell(theme === "city" ? this.fillCity : this.fillCountry);
  }

  /** Tries a prop that faces the track, `gap` metres behind the barrier and level with it. */
  private beside(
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
    if (deck[i]) return false;
    const [x, y, z] = besideWall(line, i, side, gap + room[0] / 2);
    const heading = Math.atan2(side * line.dirX[i], side * line.dirZ[i]);
    return this.placer.place({ prop, x, y: y - 0.1, z, heading, room, tint, ...more });
  }

  private seatCrowdsAtCorners(): void {
    const { line, bend, theme } = this.roadway;
    for (let distance = 250; distance < line.length - 250; distance += 10) {
      const curvature = bend[indexAt(line, distance)];
      if (Math.abs(curvature) < 1 / 70) continue;
      const tint = choose(BRIGHT, this.random());
      const side = -Math.sign(curvature);
      for (const ahead of [-26, 0]) this.beside("stand", distance + ahead, side, 5, [12, 13, 24], tint);
      if (theme !== "city") {
        for (const ahead of [26, 34, 42]) {
          const prop = ahead === 42 ? "camper" : "tent";
          this.beside(prop, distance + ahead, side, 7, [5, 4, 7], choose(BRIGHT, this.random()), { y: undefined });
        }
      }
      distance += 500;
    }
  }

  private building(width: number, storeys: number, depth: number): Partial<Site> & { room: Point } {
    const size = [width, storeys * STOREY, depth];
    const glazed = storeys > 8 && this.random() < 0.7;
    const tint = choose(glazed ? CURTAIN_WALLS : MASONRY, this.random());
    const room = [width * 1.04, size[1] * 1.1, depth * 1.04];
    return { room, scale: size, tint, style: glazed ? between(this.random, 0.7, 1) : this.random() * 0.5 };
  }

  private lineStreet(side: number): void {
    const { line } = this.roadway;
    for (let distance = 0; distance < line.length; distance += 32) {
      this.beside("streetLamp", distance + side * 8, side, 0.9, [2.8, 8, 1]);
    }
    for (let distance = 0; distance < line.length; ) {
      const frontage = between(this.random, 13, 24);
      const storeys = 3 + Math.floor(this.random() * (STREET_HEIGHT / STOREY - 2));
      const site = this.building(between(this.random, 13, 20), storeys, frontage);
      const [x, , z] = besideWall(line, indexAt(line, distance + frontage / 2), side, 14);
      const gap = between(this.random, 5, 7);
      const built =
        woodland(x, z) < 0.9 && this.beside("block", distance + frontage / 2, side, gap, site.room, site.tint, site);
      distance += built ? frontage + (this.random() < 0.2 ? 11 : 1) : 4;
    }
  }

  private everyCell(fill: (x: number, z: number, fromTrack: number, column: number, row: number) => void): void {
    const { distances, columns, west, south } = this.terrain;
    for (let at = 0; at < distances.length; at++) {
      if (distances[at] > 480) continue;
      const [column, row] = [at % columns, Math.floor(at / columns)];
      fill.call(this, west + column * CELL, south + row * CELL, distances[at], column, row);
    }
  }

  private foliage(conifer: boolean, chance: number): Paint {
    const green = choose(conifer ? NEEDLES : LEAVES, chance);
    return this.roadway.palette.isSnowy ? mix(green, SNOW, conifer ? 0.2 + 0.4 * chance : 0.88) : green;
  }

  private grove(x: number, z: number, conifer: boolean): boolean {
    const tint = this.foliage(conifer, this.random());
    const leafy = this.roadway.theme === "city" ? "parkGrove" : "broadleafGrove";
    return this.scatter(conifer ? "pineGrove" : leafy, x, z, 1, [26, 14, 26], tint, 0.5);
  }

  private tree(x: number, z: number, conifer: boolean): void {
    const size = between(this.random, 0.8, 1.35);
    this.scatter(conifer ? "pine" : "broadleaf", x, z, size, [7.4, 10, 7.4], this.foliage(conifer, this.random()));
  }

  /** Tries a prop somewhere in a cell, facing any way. */
  private scatter(prop: PropName, x: number, z: number, size: number, room: Point, tint: Paint, claim = 1): boolean {
    return this.placer.place({
      claim,
      prop,
      x: x + (this.random() - 0.5) * CELL,
      z: z + (this.random() - 0.5) * CELL,
      heading: this.random() * 2 * Math.PI,
      room: room.map((metres) => metres * size),
      scale: [size, size, size],
      tint,
    });
  }

  private fillCity(x: number, z: number, fromTrack: number, column: number, row: number): void {
    if (woodland(x, z) > 0.9) {
      if (fromTrack < 130 && (column + row) % 2 === 0 && !this.grove(x, z, false)) this.tree(x, z, false);
    } else if (column % 3 === 0 && row % 3 === 0 && fromTrack < 280) {
      const tallest = STREET_HEIGHT + 0.55 * Math.min(fromTrack - 30, 170) * noise(x, z, 260);
      const storeys = Math.max(3, Math.round((tallest * between(this.random, 0.4, 1)) / STOREY));
      const site = this.building(between(this.random, 20, 34), storeys, between(this.random, 20, 34));
      this.placer.place({ prop: "block", x, z, ...site });
    } else if (fromTrack < 40 && this.random() < 0.3) this.tree(x, z, false);
  }

  private fillCountry(x: number, z: number, fromTrack: number, column: number, row: number): void {
    const { theme, palette } = this.roadway;
    if (cropAt(this.roadway, x, z, fromTrack) !== undefined) return;
    const wood = woodland(x, z) * (theme === "speedway" ? 0.3 : 1);
    const conifer = noise(x, z, 230) + 0.3 * this.random() > (palette.isSnowy ? 0.3 : 0.62);
    const chance = this.random();
    if (fromTrack > 70) {
      if ((column + row) % 2 === 0 && chance < wood * (fromTrack > 220 ? 0.45 : 0.8)) {
        this.grove(x, z, conifer);
      } else if (chance > 0.9975) {
        this.scatter(this.random() < 0.4 ? "barn" : "house", x, z, 1, [11, 9, 16], 0xc2553a);
      } else if (chance > 0.975 && fromTrack < 260) this.tree(x, z, conifer);
    } else if (chance < 0.12 + 0.6 * wood) {
      if (wood < 0.5 || !this.grove(x, z, conifer)) this.tree(x, z, conifer);
    } else if (chance > 0.88) {
      const rock = this.random() < 0.3;
      const tint = rock ? palette.rock : shade(this.foliage(false, this.random() * 0.8), 0.85);
      this.scatter("lump", x, z, between(this.random, 0.7, 1.4), [3, 2, 3], tint);
    } else if (chance > 0.74 && theme === "speedway") {
      this.scatter(this.random() < 0.65 ? "camper" : "tent", x, z, 1, [5, 4, 7.2], choose(BRIGHT, this.random()));
    }
  }
}

export function plantScenery(roadway: Roadway, terrain: Terrain): Placement[] {
  const placer = new SceneryPlacer(roadway.footprint, terrain);
  new Landscaper(roadway, terrain, placer).plant();
  return placer.placements;
}
