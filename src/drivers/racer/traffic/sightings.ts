import type { RayReading } from "../../../car/types.ts";
import { Vector } from "../../../math/vector.ts";
import { follow, TrackPlace } from "../../../track/coordinates.ts";
import type { Senses } from "../../driver.ts";
import type { RacingLine } from "../plan/racing-line.ts";
import type { Whereabouts } from "../whereabouts.ts";
import { Block } from "./blocks.ts";

const MOST_SIGHTINGS = 32;
/** Seconds for which something standing, and something moving, is remembered once no ray rests on it. */
const REMEMBERED = 5;
const REMEMBERED_MOVING = 0.3;
/** Metres within which a hit is on the same thing as an earlier one: along the road, and across it. */
const SAME = { along: 2, across: 1 } as const;
/** Metres that a thing is taken to go on behind the face seen, and either side of a single hit. */
const DEPTH = 3;
const GIRTH = 0.3;
/** Metres inside the road's edge beyond which a hit is only the barrier. */
const VERGE = 0.15;

export class Sighting extends Block {
  until = -Infinity;
}

/** What the rays have met on the road. In someone else's scene, nothing else tells of obstacles. */
export class Sightings {
  readonly list: readonly Sighting[] = Array.from({ length: MOST_SIGHTINGS }, () => new Sighting());
  private readonly point = new Vector();
  private readonly place = new TrackPlace();

  update(senses: Senses, line: RacingLine, me: Whereabouts): void {
    const { rays, extraRays } = senses;
    for (let i = 0; i < 5; i++) this.look(rays[i], senses, line, me);
    for (let i = 0; i < extraRays.length; i++) this.look(extraRays[i], senses, line, me);
  }

  private look(ray: RayReading, senses: Senses, line: RacingLine, me: Whereabouts): void {
    if (ray.hit !== "wall" && ray.hit !== "obstacle") return;
    const { point, place } = this;
    point.copy(ray.origin).addScaled(ray.direction, ray.distance);
    place.index = (me.index + ((ray.distance / line.spacing) | 0)) % line.count;
    follow(line, point, place);
    const { index, offset } = place;
    if (offset < VERGE - line.left[index] || offset > line.right[index] - VERGE) return;
    const height = point.y - (line.y[index] - offset * line.camber[index]);
    const ownHeight = senses.position.y - (line.y[me.index] - me.offset * line.camber[me.index]);
    // Over a crest or a dip, a level ray can meet a bridge or a gantry that the car will pass under.
    if (Math.abs(height - ownHeight) > 2.5) return;
    const sighting = this.match(senses);
    const isMoving = Math.abs(ray.velocity.x) + Math.abs(ray.velocity.z) > 1;
    sighting.low = Math.min(sighting.low, offset - GIRTH);
    sighting.high = Math.max(sighting.high, offset + GIRTH);
    sighting.until = senses.time + (isMoving ? REMEMBERED_MOVING : REMEMBERED);
  }

  /** The sighting that `place` belongs to, or else the stalest, emptied. */
  private match(senses: Senses): Sighting {
    const { list, place } = this;
    let stalest = list[0];
    for (let i = 0; i < list.length; i++) {
      const sighting = list[i];
      if (sighting.until < stalest.until) stalest = sighting;
      const isLevel = Math.abs(place.distance + DEPTH / 2 - sighting.distance) < SAME.along;
      const isBeside = place.offset > sighting.low - SAME.across && place.offset < sighting.high + SAME.across;
      if (sighting.until > senses.time && isLevel && isBeside) return sighting;
    }
    stalest.distance = place.distance + DEPTH / 2;
    stalest.reach = DEPTH / 2 + 1;
    stalest.low = stalest.high = place.offset;
    return stalest;
  }
}
