import { lerp } from "../../../math/scalar.ts";
import { Vector } from "../../../math/vector.ts";
import { surfacePoint } from "../../../track/coordinates.ts";
import { indexAt } from "../../../track/road-axis.ts";
import type { Rival } from "../../driver.ts";
import type { Situation } from "../situation.ts";

/** It looks this many metres, and seconds of its speed, along its route: in steps of so many metres, or so many in all. */
const REACH = { distance: 20, time: 3 } as const;
const STEP = 1;
const MOST_STEPS = 60;
/** Metres over which a car is taken to return to its lane. */
const RETURN = 10;
/** Metres of air that it wants beside another car's body, and beside the way that one is going. */
const AIR = { body: 0.25, way: 0.6 } as const;

/** Metres between middles at which two cars touch along an axis, given one's size on it and the other's angle to it. */
function reachOf(size: number, { length, width }: Rival, cosine: number, sine: number): number {
  return (size + length * cosine + width * sine) / 2;
}

/** Where the car's middle will be, facing along `dirX`, `dirZ`. */
class Step extends Vector {
  dirX = 0;
  dirZ = 1;
}

/** How a path meets another car. Metres from here, each infinite if it doesn't. */
export class Meeting {
  /** To where the two would touch, if it stood still, and the cosine of the angle between them there. */
  touch = Infinity;
  alignment = 0;
  /** To where the path enters the strip ahead of it, and leaves again. */
  toEntry = Infinity;
  toExit = Infinity;
  /** How far it has to go to that entry. */
  itsWay = Infinity;
}

/** The next few seconds of a car's own route, against which it measures the others. */
export class PathAhead {
  /** Metres. */
  length = 0;
  private readonly steps = Array.from({ length: MOST_STEPS + 1 }, () => new Step());
  private readonly meeting = new Meeting();
  private count = 0;
  private spacing = STEP;

  /** `lane` is the offset that it is making for, and `most` the metres after which it stops anyway. */
  lay({ surroundings: { road }, me, senses }: Situation, lane: number, most: number): void {
    this.length = Math.max(0, Math.min(most, REACH.distance + REACH.time * Math.abs(senses.speed)));
    this.spacing = Math.max(STEP, this.length / MOST_STEPS);
    this.count = 1 + Math.min(MOST_STEPS, Math.floor(this.length / this.spacing));
    for (let i = 0; i < this.count; i++) {
      const along = i * this.spacing;
      const offset = lerp(me.offset, lane, Math.min(1, along / RETURN));
      const step = surfacePoint(road, me.distance + along, offset, this.steps[i]);
      const index = indexAt(road, me.distance + along + road.spacing / 2);
      step.dirX = i === 0 ? senses.forward.x : road.dirX[index];
      step.dirZ = i === 0 ? senses.forward.z : road.dirZ[index];
    }
  }

  /** How it meets a car, and the `strip` metres straight ahead of that car. The answer is reused. */
  meet(own: Rival, other: Rival, strip: number): Readonly<Meeting> {
    const { meeting, spacing } = this;
    const { position, forward } = other;
    meeting.touch = meeting.toEntry = meeting.toExit = meeting.itsWay = Infinity;
    for (let i = 0; i < this.count && meeting.touch === Infinity; i++) {
      const { x, z, dirX, dirZ } = this.steps[i];
      const [east, north] = [x - position.x, z - position.z];
      const cosine = dirX * forward.x + dirZ * forward.z;
      const [along, across] = [Math.abs(cosine), Math.abs(dirX * forward.z - dirZ * forward.x)];
      const ahead = east * forward.x + north * forward.z;
      const beside = Math.abs(east * forward.z - north * forward.x) - reachOf(other.width, own, across, along);
      const lengthwise = reachOf(other.length, own, along, across);
      if (beside > AIR.way || ahead < -lengthwise - AIR.way || ahead > lengthwise + strip) continue;
      if (meeting.toEntry === Infinity)
        [meeting.toEntry, meeting.itsWay] = [i * spacing, Math.max(0, ahead - lengthwise)];
      meeting.toExit = (i + 1) * spacing;
      const aside = Math.abs(east * dirZ - north * dirX) - reachOf(own.width, other, across, along);
      const before = Math.abs(east * dirX + north * dirZ) - reachOf(own.length, other, along, across);
      if (Math.max(beside, aside, before, Math.abs(ahead) - lengthwise) > AIR.body) continue;
      meeting.touch = i * spacing;
      meeting.alignment = cosine;
    }
    return meeting;
  }
}
