import { between } from "../../math/random.ts";
import { smoothStep } from "../../math/scalar.ts";
import { indexAt } from "../../track/road-axis.ts";
import { shade } from "../shapes/paint.ts";
import { besideWall } from "./cross-section.ts";
import { cropAt, woodland } from "./land.ts";
import { BRIGHT, type Landscaper, type Plot } from "./landscaper.ts";
import { choose } from "./noise.ts";

/** Metres below the snow at which trees start to thin, and at which there are none. */
const TREE_LINE = [150, 60] as const;

/** 1 where trees can grow, falling to 0 high on a mountain. */
function shelter({ roadway, terrain }: Landscaper, x: number, z: number): number {
  return smoothStep(TREE_LINE[1], TREE_LINE[0], roadway.palette.snowLine - terrain.heightAt(x, z));
}

export function fillCountry(land: Landscaper, plot: Plot): void {
  const { random, roadway } = land;
  const { theme, palette } = roadway;
  const { x, z, fromTrack, column, row } = plot;
  if (cropAt(roadway, x, z, fromTrack) !== undefined) return;
  const growth = shelter(land, x, z);
  const wood = woodland(palette, x, z) * (theme === "speedway" ? 0.3 : growth);
  const conifer = land.chooseConifer(x, z);
  const chance = random();
  if (fromTrack > 70) {
    if ((column + row) % 2 === 0 && chance < wood * (fromTrack > 220 ? 0.45 : 0.8)) {
      land.grove(plot, conifer);
    } else if (chance > 0.9975) {
      land.scatter(random() < 0.4 ? "barn" : "house", plot, 1, [11, 9, 16], 0xc2553a);
    } else if (chance > 1 - 0.025 * growth && fromTrack < 260) land.tree(plot, conifer);
  } else if (chance < 0.12 * growth + 0.6 * wood) {
    if (wood < 0.5 || !land.grove(plot, conifer)) land.tree(plot, conifer);
  } else if (chance > 0.7 + 0.18 * growth) {
    const isRock = random() < 1 - 0.7 * growth;
    const tint = isRock ? palette.rock : shade(land.foliage(false, random() * 0.8), 0.85);
    land.scatter("lump", plot, between(random, 0.7, 2.6 - 1.2 * growth), [3, 2, 3], tint, { isSpread: true });
  } else if (chance > 0.74 && theme === "speedway") {
    land.scatter(random() < 0.65 ? "camper" : "tent", plot, 1, [5, 4, 7.2], choose(BRIGHT, random()));
  }
}

/** Trees right behind the barrier, with now and then a boulder or a pile of logs. */
export function lineCountryRoad(land: Landscaper, side: number): void {
  const { random } = land;
  const { line, palette, theme } = land.roadway;
  for (let distance = 0; distance < line.length; distance += between(random, 7, 13)) {
    const [x, , z] = besideWall(line, indexAt(line, distance), side, 5);
    const chance = random();
    if (chance < shelter(land, x, z) * (0.1 + 0.8 * woodland(palette, x, z))) {
      const conifer = land.chooseConifer(x, z);
      const girth = between(random, 0.8, 1.1);
      const scale = [girth, girth * (theme === "forest" ? between(random, 1.3, 1.8) : 1.2), girth];
      const room = [(conifer ? 5.2 : 7.4) * girth, 10 * scale[1], (conifer ? 5.2 : 7.4) * girth];
      const site = { y: undefined, scale, claim: 0.3 };
      land.beside(
        conifer ? "pine" : "broadleaf",
        distance,
        side,
        between(random, 1.2, 4),
        room,
        land.foliage(conifer),
        site,
      );
    } else if (chance > 0.96 && theme === "forest") {
      land.beside("logs", distance, side, 2.5, [3.4, 4, 6.4], undefined, { y: undefined, isSpread: true });
    } else if (chance > 0.85) {
      land.beside("lump", distance, side, 2, [3, 3, 3], palette.rock, { y: undefined, isSpread: true });
    }
  }
}
