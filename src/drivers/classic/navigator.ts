import type { Random } from "../../math/random.ts";
import { Vector } from "../../math/vector.ts";
import type { Senses } from "../driver.ts";
import { JUMP } from "../recovery.ts";
import { type Node, type Route, RoutePlace } from "./route.ts";
import type { ClassicSettings } from "./settings.ts";

/** Metres kept between the car's side and the road's edge. */
export const EDGE_MARGIN = 1;
/** Metres more on the outside of a corner. */
const RUN_WIDE = 0.5;
/** Metres. A waypoint this near says nothing of where to steer, however small it is. */
const TOO_NEAR = 2;

/** The cosine of the angle to a leg within which a car has turned on to it. */
const TURNED = 0.95;

/** The near point lies this many metres ahead, and this many seconds of the car's speed. */
export const NEAR = { distance: 5, time: 0.5 } as const;

class Room {
  /** Metres of road either side of the route; infinite if the waypoints don't say. */
  left = Infinity;
  right = Infinity;
  /** The least and the greatest offset that keep the car on the road. */
  low = 0;
  high = 0;
}

/** Which waypoint to chase, where the car is on the route, and how much road there is. Offsets are right positive. */
export class Navigator {
  readonly route: Route;
  /** The car's own. */
  readonly place: RoutePlace;
  /** The waypoint being chased. Those between the car and it have been reached, but not yet passed. */
  target: Node;
  /** Counts the waypoints chased. */
  visit = 0;
  /** Metres by which this visit's line preference shifts the aim. */
  preference = 0;
  /** The road at that waypoint. */
  readonly room = new Room();
  /** A point of the route a moment ahead, with the route's direction and the road there. */
  readonly near = new Vector();
  nearLeg: Readonly<Vector>;
  readonly nearRoom = new Room();
  /** Whether the car began this tick somewhere new. */
  jumped = false;
  private readonly random: Random;
  /** This visit's draw, from -0.5 to 0.5. */
  private draw = 0;
  private readonly aim = new Vector();
  private isLost = false;
  private carefulVisit = -1;

  constructor(route: Route, random: Random) {
    this.route = route;
    this.random = random;
    this.target = route.nodes[0];
    this.place = new RoutePlace(this.target);
    this.nearLeg = this.target.leg;
  }

  /** Makes the next update look for the car afresh. */
  lose(): void {
    this.isLost = true;
  }

  /** For a car that has cut a corner into a dead end: it finds the route again, and goes right up to the next waypoint. */
  retrace(): void {
    this.isLost = true;
    this.carefulVisit = this.visit + 1;
  }

  /** `steering.offset` is how far the aim was from its waypoint on the last tick. */
  update(senses: Senses, settings: ClassicSettings, steering: { readonly offset: number }): void {
    const { place } = this;
    const { position, velocity, dt } = senses;
    const x = position.x - place.point.x - velocity.x * dt;
    const z = position.z - place.point.z - velocity.z * dt;
    this.jumped = this.visit === 0 || x * x + z * z > JUMP * JUMP;
    place.point.copy(position);
    if (this.jumped || this.isLost) {
      this.isLost = false;
      place.node = this.target = this.route.nearestLeg(position, senses.forward);
      this.advance();
    }
    // Never a whole lap ahead, even if every sphere holds the car.
    for (let left = this.route.nodes.length; left > 0 && this.hasPassed(place.node.next, senses); left--) {
      place.node = place.node.next;
      if (place.node === this.target) this.advance();
    }
    while (this.target !== place.node && this.hasReached(settings, steering)) this.advance();
    place.project();
    const liking = Math.min(1, Math.max(-1, settings.inOutLiking + this.draw * settings.maxDispersion));
    this.preference = settings.lineShare * this.target.radius * liking * this.target.inside;
    this.room.left = this.target.left;
    this.room.right = this.target.right;
    this.lookNear(senses);
    this.measureRoad(this.room, senses);
    this.measureRoad(this.nearRoom, senses);
  }

  private advance(): void {
    this.target = this.target.next;
    this.visit++;
    this.draw = this.random() - 0.5;
  }

  private hasReached(settings: ClassicSettings, steering: { readonly offset: number }): boolean {
    const { target, aim } = this;
    const { point } = this.place;
    aim.x = target.x + target.tangent.z * steering.offset - point.x;
    aim.z = target.z - target.tangent.x * steering.offset - point.z;
    const reach = Math.max(TOO_NEAR, this.visit === this.carefulVisit ? 0 : target.radius + settings.earlySteer);
    return aim.x * aim.x + aim.z * aim.z < reach * reach;
  }

  /** A waypoint that was reached is passed at its corner's bisector; one that was missed, on drawing level with it. */
  private hasPassed(node: Node, { forward }: Senses): boolean {
    const x = this.place.point.x - node.x;
    const z = this.place.point.z - node.z;
    const wasReached = node !== this.target;
    const across = wasReached ? node.tangent : node.previous.leg;
    if (x * across.x + z * across.z > 0) return true;
    // At a hairpin the car may turn back short of the bisector.
    return (
      wasReached &&
      !node.isGentle &&
      forward.x * node.leg.x + forward.z * node.leg.z > TURNED &&
      x * node.leg.x + z * node.leg.z > 0
    );
  }

  private lookNear({ speed }: Senses): void {
    const { place, target, near } = this;
    let { node } = place;
    let along = place.along - node.along + NEAR.distance + NEAR.time * Math.abs(speed);
    for (; along > node.length && node.next !== target; node = node.next) along -= node.length;
    const { next } = node;
    const share = Math.min(1, Math.max(0, along / node.length));
    near.x = node.x + (next.x - node.x) * share;
    near.y = node.y + (next.y - node.y) * share;
    near.z = node.z + (next.z - node.z) * share;
    this.nearLeg = node.leg;
    this.nearRoom.left =
      node.left === Infinity || next.left === Infinity ? Infinity : node.left + (next.left - node.left) * share;
    this.nearRoom.right =
      node.right === Infinity || next.right === Infinity ? Infinity : node.right + (next.right - node.right) * share;
  }

  private measureRoad(room: Room, { track, car }: Senses): void {
    const { offset } = this.place;
    let { left, right } = room;
    if (track && left === Infinity) left = track.left + track.offset - offset;
    if (track && right === Infinity) right = track.right - track.offset + offset;
    const margin = car.width / 2 + EDGE_MARGIN;
    // The route itself is always allowed: whoever laid it meant it.
    const runWide = RUN_WIDE * this.target.inside;
    room.low = Math.min(0, margin + Math.max(0, runWide) - left);
    room.high = Math.max(0, right - margin + Math.min(0, runWide));
  }
}
