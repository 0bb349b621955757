import type { Track } from "../../track/types.ts";
import type { Point, ShapeArrays } from "../shapes/shape.ts";
import { buildBanks } from "./banks.ts";
import { buildBarriers } from "./barriers.ts";
import { type Lamp, lampsAmong, raiseMasts } from "./lamps.ts";
import { buildLand } from "./land.ts";
import { buildMarkings } from "./markings.ts";
import type { Placement } from "./placer.ts";
import { buildRoad } from "./road.ts";
import { type Roadway, roadwayOf } from "./roadway.ts";
import { plantScenery } from "./scenery.ts";
import { Trackside } from "./sections.ts";
import { buildBoards, buildGantries } from "./signs.ts";
import { Terrain } from "./terrain.ts";

/** Everything that stands still, as plain arrays in world coordinates. */
export interface WorldGeometry {
  readonly layers: Readonly<Record<keyof Trackside | "land", readonly ShapeArrays[]>>;
  readonly scenery: readonly Placement[];
  /** Scenery that is there only after dark. */
  readonly masts: readonly Placement[];
  readonly lamps: readonly Lamp[];
  readonly startLights: readonly Point[];
}

/** Adds the markings, barriers and signs, which need no land to stand on. Returns where the start lights are. */
export function furnishRoad(roadway: Roadway, obstacles: Track["obstacles"], parts: Trackside): Point[] {
  buildMarkings(roadway, obstacles, parts.markings);
  buildBarriers(roadway, parts);
  buildBoards(roadway, parts);
  return buildGantries(roadway, parts);
}

export function buildWorldGeometry(track: Track): WorldGeometry {
  const roadway = roadwayOf(track);
  const terrain = new Terrain(roadway);
  const parts = new Trackside();
  buildRoad(roadway, parts.road);
  buildBanks(roadway, terrain, parts.solids);
  const startLights = furnishRoad(roadway, track.obstacles, parts);
  const scenery = plantScenery(roadway, terrain);
  const masts = raiseMasts(roadway, terrain, scenery);
  return {
    layers: {
      road: parts.road.arrays(),
      markings: parts.markings.arrays(),
      solids: parts.solids.arrays(),
      signs: parts.signs.arrays(),
      fences: parts.fences.arrays(),
      land: buildLand(roadway, terrain),
    },
    scenery,
    masts,
    lamps: lampsAmong(roadway, [...scenery, ...masts]),
    startLights,
  };
}
