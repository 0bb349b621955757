import type { Hazard } from "./hazard.ts";
import type { Surroundings } from "./surroundings.ts";

/** Metres of air beside something standing that will just do. */
export const LEAST_AIR = 0.25;
/** Metres to spare below which a gap counts against itself: more where only rays have told how wide a thing is. */
const ROOMY = { reported: 1.2, felt: 3 } as const;
/** Metres of steering that each metre short of roomy is worth. */
const NARROWNESS_COST = 2;
/** Metres along the road, besides a car's length, within which two things must be passed through one gap. */
const TOGETHER = 7;

/** The offsets between which a car's middle can pass. Metres, right positive. */
export class Gap {
  low = 0;
  high = 0;

  set(low: number, high: number): this {
    this.low = low;
    this.high = high;
    return this;
  }

  /** Narrows itself to the way past a hazard, and past whatever stands with it, that is nearest to `wish`. False if there is none. */
  findBeside(hazard: Hazard, { hazards, count, car }: Surroundings, wish: number): boolean {
    const { low: leftmost, high: rightmost } = this;
    const margin = car.width / 2 + LEAST_AIR;
    const reach = hazard.halfLength + car.length + TOGETHER;
    const roomy = hazard.isReported ? ROOMY.reported : ROOMY.felt;
    let least = Infinity;
    for (let i = -1; i < count; i++) {
      if (i >= 0 && !standsNear(hazards[i], hazard, reach)) continue;
      const from = i < 0 ? leftmost : Math.max(leftmost, hazards[i].right + margin);
      let to = rightmost;
      for (let j = 0; j < count && to >= from; j++) {
        const other = hazards[j];
        if (other.right + margin > from && standsNear(other, hazard, reach)) to = Math.min(to, other.left - margin);
      }
      if (to < from) continue;
      const cost = Math.max(0, from - wish, wish - to) + NARROWNESS_COST * Math.max(0, roomy - (to - from));
      if (cost >= least) continue;
      least = cost;
      this.set(from, to);
    }
    return least < Infinity;
  }
}

function standsNear(other: Hazard, hazard: Hazard, reach: number): boolean {
  return (other === hazard || !other.isUnderWay) && Math.abs(other.ahead - hazard.ahead) < reach + other.halfLength;
}
