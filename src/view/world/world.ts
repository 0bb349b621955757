import type { Track } from "../../track/types.ts";
import type { Point, ShapeArrays } from "../shapes/shape.ts";
import { buildBanks } from "./banks.ts";
import { buildBarriers } from "./barriers.ts";
import { surveyCourse } from "./course.ts";
import { buildLand } from "./land.ts";
import { buildMarkings } from "./markings.ts";
import type { Placement } from "./plots.ts";
import { buildRoad } from "./road.ts";
import { plantScenery } from "./scenery.ts";
import { Trackside } from "./sections.ts";
import { buildBrakingBoards, buildGantry } from "./signs.ts";
import { Terrain } from "./terrain.ts";

/** Everything that stands still, as plain arrays in world coordinates. */
export interface World {
  readonly layers: Readonly<Record<keyof Trackside | "land", readonly ShapeArrays[]>>;
  readonly scenery: readonly Placement[];
  readonly startLights: readonly Point[];
}

export function buildWorld(track: Track): World {
  const course = surveyCourse(track);
  const terrain = new Terrain(course);
  const parts = new Trackside();
  buildRoad(course, parts.road);
  buildMarkings(course, track.obstacles, parts.markings);
  buildBarriers(course, parts);
  buildBanks(course, terrain, parts.solids);
  buildBrakingBoards(course, parts);
  const startLights = buildGantry(course, parts);
  return {
    layers: {
      road: parts.road.arrays(),
      markings: parts.markings.arrays(),
      solids: parts.solids.arrays(),
      signs: parts.signs.arrays(),
      fences: parts.fences.arrays(),
      land: buildLand(course, terrain),
    },
    scenery: plantScenery(course, terrain),
    startLights,
  };
}
