import { indexAt } from "../../track/road-axis.ts";
import { fillCity, lineStreet } from "./city.ts";
import { fillCountry, lineCountryRoad } from "./country.ts";
import { SIDES } from "./cross-section.ts";
import { BRIGHT, Landscaper } from "./landscaper.ts";
import { choose } from "./noise.ts";
import type { Placement } from "./placer.ts";
import { type Roadway, timingLines } from "./roadway.ts";
import type { Terrain } from "./terrain.ts";

/** Metres of room. */
const STAND = [12, 13, 24];
const CROWD = [3.4, 6, 11];

/** Two tents and a camper, from some metres along the road. */
function pitchCamp(land: Landscaper, distance: number, side: number): void {
  for (const ahead of [0, 8, 16]) {
    const prop = ahead === 16 ? "camper" : "tent";
    land.beside(prop, distance + ahead, side, 7, [5, 4, 7], choose(BRIGHT, land.random()), { y: undefined });
  }
}

/** Calls back at corners tighter than a radius, no nearer together than `apart` metres, with the outside of each. */
function atCorners(
  land: Landscaper,
  radius: number,
  apart: number,
  build: (distance: number, side: number) => void,
): void {
  const { line, bend } = land.roadway;
  for (let distance = line.start + apart / 2; distance < line.finish - apart / 2; distance += 10) {
    const curvature = bend[indexAt(line, distance)];
    if (Math.abs(curvature) < 1 / radius) continue;
    build(distance, -Math.sign(curvature));
    distance += apart;
  }
}

function buildVenue(land: Landscaper): void {
  const { theme, outside, line } = land.roadway;
  for (let bay = -3; bay < 3; bay++) {
    for (const at of timingLines(line)) land.beside("stand", at + bay * 25, outside, 4, STAND, BRIGHT[bay < 0 ? 0 : 1]);
    land.beside("pits", line.start + bay * 24, -outside, 5, [11, 8, 23], BRIGHT[0]);
  }
  if (theme === "speedway") {
    for (let distance = line.start + 75; distance < line.finish - 100; distance += 25) {
      const bay = Math.round(distance / 25);
      if (bay % 4 === 0) land.beside("floodlight", distance, outside, 19, [3, 24, 5]);
      if (bay % 16 < 11) land.beside("stand", distance, outside, 4, STAND, BRIGHT[(bay >> 4) % 3]);
    }
    return;
  }
  atCorners(land, 70, 500, (distance, side) => {
    const tint = choose(BRIGHT, land.random());
    for (const ahead of [-26, 0]) land.beside("stand", distance + ahead, side, 5, STAND, tint);
    if (theme !== "city") pitchCamp(land, distance + 26, side);
  });
}

/** People stand on mounds at the start, the finish and the slow corners. */
function gatherSpectators(land: Landscaper): void {
  const { line, palette } = land.roadway;
  const gather = (distance: number, side: number): boolean =>
    land.beside("crowd", distance, side, 1.6, CROWD, palette.grass[0]);
  for (const at of timingLines(line)) {
    for (const side of SIDES) {
      for (const ahead of [-22, -8, 9, 23]) gather(at + ahead, side);
      for (const ahead of [-60, -30]) pitchCamp(land, at + ahead, side);
    }
  }
  atCorners(land, 45, 160, (distance, side) => {
    for (const ahead of [0, 10, 20, 30]) gather(distance + ahead, side);
    if (land.random() < 0.4) pitchCamp(land, distance, side);
  });
}

export function plantScenery(roadway: Roadway, terrain: Terrain): Placement[] {
  const land = new Landscaper(roadway, terrain);
  const isCity = roadway.theme === "city";
  if (roadway.isCountryRoad) gatherSpectators(land);
  else buildVenue(land);
  for (const side of SIDES) {
    if (isCity) lineStreet(land, side);
    else if (roadway.isCountryRoad) lineCountryRoad(land, side);
  }
  land.everyPlot((plot) => (isCity ? fillCity : fillCountry)(land, plot));
  return land.placer.placements;
}
