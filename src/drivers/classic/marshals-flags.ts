import { dot } from "../../math/vector.ts";
import { heightAt } from "../../track/coordinates.ts";
import { gapAlong, sampleAt } from "../../track/road-axis.ts";
import { CarPlace } from "../perception/car-place.ts";
import { STOPPED } from "../perception/ray-reader.ts";
import type { Situation } from "./situation.ts";

/** Metres ahead within which something is flagged: this many, and this many seconds of the car's speed. */
const RANGE = { distance: 35, time: 3.2 } as const;
/** Metres above or below the road past which a car is on another part of the track. */
const OTHER_LEVEL = 4;

const place = new CarPlace();

/** With `heedFlags`: word of the boxes and stopped cars ahead, before any ray has touched them. */
export function readFlags({ senses, surroundings, me }: Situation): void {
  const { road } = surroundings;
  const range = RANGE.distance + RANGE.time * Math.abs(senses.speed);
  surroundings.reportObstacles(senses.obstacles, range);
  for (let i = 0; i < senses.rivals.length && senses.track; i++) {
    const rival = senses.rivals[i];
    if (!rival.track || dot(rival.velocity, rival.velocity) > STOPPED * STOPPED || surroundings.knows(rival.index))
      continue;
    const ahead = gapAlong(road, senses.track.distance, rival.track.distance);
    if (ahead < 0 || ahead > range || Math.abs(senses.speed) < STOPPED) continue;
    place.index = sampleAt(road, me.index + Math.round(ahead / road.spacing));
    place.follow(road, rival);
    if (Math.abs(rival.position.y - heightAt(road, place)) < OTHER_LEVEL) surroundings.reportCar(rival, place);
  }
}
