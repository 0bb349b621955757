import type { Senses } from "../driver.ts";
import type { CornerLimit } from "./corner-limit.ts";
import { EDGE_MARGIN, type Navigator } from "./navigator.ts";
import type { Memory, Thing } from "./things.ts";

/** Metres left between the car's side and what it passes. */
export const SIDE_ROOM = 1.1;
/** Metres by which a gap beside a moving car, or something fixed, may be narrower than it likes. */
export const TIGHT = { moving: 0.4, fixed: 1.8 } as const;
/** The same, using the verge, when something fixed leaves no way on the road. */
export const VERGE = 5;
/** What each thing adds to a way's cost, in metres of steering: for each metre, but for the verge and the inside. */
const COST = { spare: -0.3, squeeze: 5, fromWish: 0.6, verge: 20, inside: -1.5 } as const;
/** Metres of spare road past which more is no better. */
const AMPLE = 6;

/** Offsets in metres: where the driver would like to be, and the limits set by things alongside. */
interface Bounds {
  readonly wish: number;
  readonly low: number;
  readonly high: number;
}

/** The way past a blocker on one side. */
export class Way {
  /** Metres right of the route. */
  offset = 0;
  /** Metres of road beyond it; negative in a squeeze. */
  spare = 0;
  /** Infinite if there is no way. */
  cost = Infinity;
  /** 1 right, -1 left. */
  private readonly side: number;
  private readonly navigator: Navigator;
  private readonly memory: Memory;
  private readonly corner: CornerLimit;

  constructor(side: 1 | -1, navigator: Navigator, memory: Memory, corner: CornerLimit) {
    this.side = side;
    this.navigator = navigator;
    this.memory = memory;
    this.corner = corner;
  }

  weigh(blocker: Thing, senses: Senses, bounds: Bounds): void {
    this.find(blocker, senses);
    this.fitToRoad(blocker, senses);
    const { offset, spare } = this;
    this.cost = Infinity;
    if (offset < bounds.low - SIDE_ROOM / 2 || offset > bounds.high + SIDE_ROOM / 2) return;
    if (spare < (blocker.isMoving ? -TIGHT.moving : -VERGE)) return;
    this.cost =
      Math.abs(offset - this.navigator.place.offset) +
      COST.spare * Math.min(spare, AMPLE) +
      COST.squeeze * Math.max(0, -spare) +
      (spare < -TIGHT.fixed ? COST.verge : 0) +
      (blocker.isMoving
        ? COST.inside * this.side * this.corner.node.inside
        : COST.fromWish * Math.abs(offset - bounds.wish));
  }

  /** The first free offset, past whatever stands beside the blocker. */
  private find(blocker: Thing, { car, speed }: Senses): void {
    const { things, count } = this.memory;
    const clearance = car.width / 2 + SIDE_ROOM;
    const tight = clearance - SIDE_ROOM / 2;
    const reach = blocker.ahead + blocker.halfLength + 2 * car.length + Math.max(0, speed - blocker.speed) / 2;
    let offset = this.side > 0 ? blocker.right + clearance : blocker.left - clearance;
    for (let i = 0; i < count; i++) {
      const thing = things[i];
      if (thing === blocker || thing.ahead + thing.halfLength < 0 || thing.ahead - thing.halfLength > reach) continue;
      if (thing.isMoving && thing.speed > speed) continue;
      if (!(offset > thing.left - tight && offset < thing.right + tight)) continue;
      // It only ever moves outward, so starting again ends.
      offset = this.side > 0 ? thing.right + clearance : thing.left - clearance;
      i = -1;
    }
    this.offset = offset;
  }

  /** In a tight gap it takes the middle. */
  private fitToRoad({ isMoving, node }: Thing, { car }: Senses): void {
    const { side } = this;
    const { nearRoom } = this.navigator;
    const edge = isMoving || !node ? Infinity : side > 0 ? node.right : node.left;
    const here = side > 0 ? nearRoom.high : -nearRoom.low;
    this.spare = (edge === Infinity ? here : edge - car.width / 2 - EDGE_MARGIN) - this.offset * side;
    if (this.spare < 0 && this.spare >= -TIGHT.fixed) this.offset += (side * this.spare) / 2;
  }
}
