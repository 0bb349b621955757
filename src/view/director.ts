import type { CarFrame, Frame } from "../race/frame.ts";

/** Seconds of race time for which a shot is held. */
const SHORTEST_SHOT = 8;
/** A new fight must be this much closer than the one on screen to earn a cut. */
const CUT_RATIO = 0.6;
/** Seconds added to a gap for each place down the order, since a fight for the lead matters more. */
const PLACE_COST = 0.03;
/** m/s: keeps the gap between two stopped cars finite. */
const SLOWEST = 5;

/** Seconds from a car to the one ahead, weighted by place: the lower, the better to watch. */
function dullness(frame: Frame, place: number): number {
  const chaser = frame.cars[frame.order[place]];
  const ahead = frame.cars[frame.order[place - 1]];
  if (!isRacing(chaser) || !isRacing(ahead)) return Infinity;
  const metres = Math.abs(ahead.standing.progress - chaser.standing.progress);
  return metres / Math.max(SLOWEST, chaser.speed) + place * PLACE_COST;
}

function isRacing(car: CarFrame): boolean {
  return car.standing.status === "racing";
}

/** Chooses which car a spectator follows: the chaser in the closest fight. */
export class Director {
  private car = -1;
  private cutAt = 0;

  /** The index of the car to follow. Ask on every frame; time may jump, and the field may change. */
  pick(frame: Frame): number {
    const shown: CarFrame | undefined = frame.cars[this.car];
    const lost = !shown?.onTrack || frame.time < this.cutAt;
    if (!lost && frame.time < this.cutAt + SHORTEST_SHOT) return this.car;

    let best = lost ? frame.order[0] : this.car;
    let least = Infinity;
    for (let place = frame.order.length - 1; place >= 0; place--) {
      const index = frame.order[place];
      if (!isRacing(frame.cars[index])) continue;
      const gap = place === 0 ? Infinity : dullness(frame, place);
      const score = index === this.car && !lost ? gap * CUT_RATIO : gap;
      if (score <= least) {
        least = score;
        best = index;
      }
    }
    if (lost || best !== this.car) this.cutAt = frame.time;
    this.car = best;
    return best;
  }
}
