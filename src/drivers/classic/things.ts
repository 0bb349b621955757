import type { HitKind } from "../../car/types.ts";

import type { Node } from "./route.ts";

const CAPACITY = 16;
/** m/s below which a car is in the way like anything fixed. */
export const STOPPED = 2;
/** Metres within which two sightings of something fixed are one thing: no car fits between them. */
const JOINED = 2.5;

/** Something near the route, as a box square to it. Metres and m/s; offsets are right positive. */
export class Thing {
  kind: HitKind = "wall";
  car = -1;
  /** Of its middle, from the route's start. */
  along = 0;
  halfLength = 0;
  /** The offsets of its two sides. */
  left = 0;
  right = 0;
  /** The start of the leg beside which it was last seen. */
  node: Node | undefined = undefined;
  /** Along the route. */
  speed = 0;
  isMoving = false;
  /** Seconds since it was last seen, and since the centre ray touched it. */
  age = 0;
  frontAge = 0;
  /** Seconds for which it has been known to stand still. */
  stillFor = 0;
  /** From our middle to its middle, and from our nose to its tail. */
  ahead = 0;
  gap = 0;

  /** Takes the place and size of a sighting. */
  become(seen: Thing): void {
    this.along = seen.along;
    this.halfLength = seen.halfLength;
    this.left = seen.left;
    this.right = seen.right;
  }

  /** Grows to hold a sighting. */
  include(seen: Thing): void {
    const from = Math.min(this.along - this.halfLength, seen.along - seen.halfLength);
    const to = Math.max(this.along + this.halfLength, seen.along + seen.halfLength);
    this.along = (from + to) / 2;
    this.halfLength = (to - from) / 2;
    this.left = Math.min(this.left, seen.left);
    this.right = Math.max(this.right, seen.right);
  }
}

/** A short memory. Seven thin rays lose sight of a car as soon as the road bends. */
export class Memory {
  /** The first `count` are in use. */
  readonly things = Array.from({ length: CAPACITY }, () => new Thing());
  count = 0;

  /** The remembered thing that a sighting is part of. */
  recall(seen: Thing): Thing | undefined {
    for (let i = 0; i < this.count; i++) {
      const thing = this.things[i];
      if (thing.kind !== seen.kind || thing.car !== seen.car) continue;
      if (seen.kind === "car") return thing;
      const isLevel = Math.abs(seen.along - thing.along) < thing.halfLength + seen.halfLength + JOINED;
      if (isLevel && seen.right > thing.left - JOINED && seen.left < thing.right + JOINED) return thing;
    }
    return undefined;
  }

  /** Remembers a new thing, in place of the farthest if there is no room and that is farther. */
  add(seen: Thing): Thing | undefined {
    const { things } = this;
    let thing = things[0];
    if (this.count < CAPACITY) thing = things[this.count++];
    else {
      for (let i = 1; i < CAPACITY; i++) if (remoteness(things[i]) > remoteness(thing)) thing = things[i];
      if (remoteness(thing) < remoteness(seen)) return undefined;
    }
    thing.kind = seen.kind;
    thing.car = seen.car;
    thing.ahead = seen.ahead;
    thing.frontAge = Infinity;
    thing.stillFor = 0;
    thing.become(seen);
    return thing;
  }

  forget(index: number): void {
    const { things } = this;
    const thing = things[index];
    things[index] = things[--this.count];
    things[this.count] = thing;
  }
}

/** Whole metres by which a thing is from mattering. What lies behind soon doesn't. */
function remoteness({ ahead, halfLength }: Thing): number {
  return Math.round(Math.max(ahead - halfLength, -10 * (ahead + halfLength), 0));
}
