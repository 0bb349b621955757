import { distance } from "../math/vector.ts";
import { gapAhead, type RoadAxis } from "../track/road-axis.ts";
import type { Sensor } from "./senses.ts";

/** A driver is shown this many cars ahead and as many behind, within `RIVAL_RANGE` metres. */
const RIVALS_EACH_WAY = 8;
const RIVAL_RANGE = 250;

/** With no road there is no ahead or behind, so each car is shown the nearest. */
export function showNearestRivals(sensors: readonly Sensor[]): void {
  const most = 2 * RIVALS_EACH_WAY;
  const nearest: Sensor["view"][] = [];
  const nearestMetres: number[] = [];
  for (const own of sensors) {
    let count = 0;
    for (const { view } of sensors) {
      const away = distance(own.view.position, view.position);
      if (view === own.view || !(away < (count === most ? nearestMetres[most - 1] : RIVAL_RANGE))) continue;
      count = Math.min(most, count + 1);
      let at = count - 1;
      for (; at > 0 && nearestMetres[at - 1] > away; at--) {
        nearest[at] = nearest[at - 1];
        nearestMetres[at] = nearestMetres[at - 1];
      }
      nearest[at] = view;
      nearestMetres[at] = away;
    }
    const rivals = own.resizeRivals(count);
    for (let i = 0; i < count; i++) rivals[i] = nearest[i];
  }
}

/** Sorts the list by place on the road, so that finding each car's rivals costs the same on any grid. */
export function showRivalsAlong(road: RoadAxis, sensors: Sensor[]): void {
  sortByPlace(sensors);
  const count = sensors.length;
  for (let i = 0; i < count; i++) {
    const ahead = countInRange(road, sensors, i, 1, count - 1);
    const behind = countInRange(road, sensors, i, -1, count - 1 - ahead);
    const rivals = sensors[i].resizeRivals(ahead + behind);
    for (let k = 0; k < ahead; k++) rivals[k] = sensors[(i + 1 + k) % count].view;
    for (let k = 0; k < behind; k++) rivals[ahead + k] = sensors[(i - 1 - k + count) % count].view;
  }
}

function countInRange(road: RoadAxis, sensors: readonly Sensor[], from: number, way: 1 | -1, unseen: number): number {
  const most = Math.min(RIVALS_EACH_WAY, unseen);
  const own = sensors[from].place.distance;
  for (let found = 0; found < most; found++) {
    const other = sensors[(from + way * (found + 1) + sensors.length) % sensors.length].place.distance;
    if ((way > 0 ? gapAhead(road, own, other) : gapAhead(road, other, own)) > RIVAL_RANGE) return found;
  }
  return most;
}

/** By insertion, since the order barely changes in a tick. */
function sortByPlace(sensors: Sensor[]): void {
  for (let i = 1; i < sensors.length; i++) {
    const sensor = sensors[i];
    let at = i;
    for (; at > 0 && sensors[at - 1].place.distance > sensor.place.distance; at--) sensors[at] = sensors[at - 1];
    sensors[at] = sensor;
  }
}
