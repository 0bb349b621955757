import type { Random } from "../../math/random.ts";
import { clamp, hypot } from "../../math/scalar.ts";
import { dot, Vector } from "../../math/vector.ts";
import { indexAt } from "../../track/road-axis.ts";
import { alongLeg, nearestLeg, OPEN_GROUND, type Route, type RouteNode } from "../../track/route.ts";
import type { Senses } from "../driver.ts";
import { CarPlace } from "../perception/car-place.ts";
import { hasJumped } from "../recovery.ts";
import type { ClassicSettings } from "./settings.ts";

/** Metres. A waypoint this near says nothing of where to steer, however small it is. */
const TOO_NEAR = 2;
/** The cosine of the angle to a leg within which a car has turned on to it. */
const TURNED = 0.95;
/** The cosine of the angle beyond which a route doubles back. */
const DOUBLES_BACK = -0.8;

const isHairpin = ({ leg, previous }: RouteNode): boolean => dot(leg, previous.leg) < DOUBLES_BACK;

/** Which waypoint to chase, where the car is along the route, and how much road there is. Offsets are right positive. */
export class Navigator {
  route: Route;
  readonly me = new CarPlace();
  /** The last waypoint passed, and the one being chased. Any between them have been reached, but not yet passed. */
  passed: RouteNode;
  target: RouteNode;
  /** Metres to that waypoint, in plan. */
  toWaypoint = 0;
  /** Counts the waypoints chased. */
  visit = 0;
  /** Metres by which this visit's line preference shifts the aim. */
  preference = 0;
  /** Whether the car began this tick somewhere new. */
  jumped = false;
  private readonly random: Random;
  /** This visit's draw, from -0.5 to 0.5. */
  private draw = 0;
  private readonly formerPosition = new Vector();
  private isLost = true;
  private carefulVisit = -1;
  /** Metres of road either side of the route, for where the waypoints don't say. */
  private guessedLeft = OPEN_GROUND;
  private guessedRight = OPEN_GROUND;

  constructor(route: Route, random: Random) {
    this.route = route;
    this.random = random;
    this.passed = this.target = route.nodes[0];
  }

  /** Metres along the route to where it ends; infinite on a loop. */
  get toEnd(): number {
    return (this.route.end?.distance ?? Infinity) - this.me.distance;
  }

  /** Whether it is turning round at a waypoint where the route doubles back, more tightly than any car can. */
  get isTurningBack(): boolean {
    const { passed, target, me } = this;
    return (target !== passed.next && isHairpin(passed.next)) || (isHairpin(passed) && me.facing < TURNED);
  }

  private get hasMoreToChase(): boolean {
    return this.target !== this.passed && this.target !== this.target.next;
  }

  /** Metres from the route to the road's left edge, at a sample of the route's road. */
  leftAt(index: number): number {
    const left = this.route.road.left[index];
    return left < OPEN_GROUND - 1 ? left : this.guessedLeft;
  }

  rightAt(index: number): number {
    const right = this.route.road.right[index];
    return right < OPEN_GROUND - 1 ? right : this.guessedRight;
  }

  /** Takes up another route from wherever the car is. */
  switchTo(route: Route): void {
    this.route = route;
    this.isLost = true;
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

  /** `shift` is how far right of its waypoint the aim was on the last tick. */
  update(senses: Senses, settings: ClassicSettings, shift: number): void {
    const { route, me } = this;
    const { position, track } = senses;
    this.jumped = this.visit === 0 || hasJumped(senses, this.formerPosition);
    this.formerPosition.copy(position);
    if (this.jumped || this.isLost) {
      this.isLost = false;
      this.target = nearestLeg(route, position, senses.forward, !track && !route.road.closed);
      this.pass(this.target, senses);
    }
    // Never a whole lap ahead, even if every sphere holds the car.
    for (let left = route.nodes.length; left > 0 && this.hasPassed(this.passed.next, senses); left--) {
      this.pass(this.passed.next, senses);
    }
    while (this.hasMoreToChase && this.hasReached(senses, settings, shift)) this.advance();
    // Where a route doubles back its two legs lie on each other, and following the road could take the wrong one.
    if (!track && isHairpin(this.passed)) this.seat(senses);
    me.follow(route.road, senses);

    const { target } = this;
    const x = target.x - position.x;
    const z = target.z - position.z;
    this.toWaypoint = hypot(x, z);
    const liking = clamp(settings.inOutLiking + this.draw * settings.maxDispersion, -1, 1);
    this.preference = settings.lineShare * target.radius * liking * target.inside;
    this.guessedLeft = track ? track.left + track.offset - me.offset : OPEN_GROUND;
    this.guessedRight = track ? track.right - track.offset + me.offset : OPEN_GROUND;
  }

  private pass(node: RouteNode, senses: Senses): void {
    this.passed = node;
    // A car that cuts a corner never draws level with the road there.
    this.seat(senses);
    if (node === this.target) this.advance();
  }

  /** Looks for the car on the leg that it has last entered. */
  private seat({ position }: Senses): void {
    const { passed } = this;
    this.me.index = indexAt(this.route.road, passed.distance + alongLeg(passed, position));
  }

  private advance(): void {
    this.target = this.target.next;
    this.visit++;
    this.draw = this.random() - 0.5;
  }

  private hasReached({ position }: Senses, settings: ClassicSettings, shift: number): boolean {
    const { target } = this;
    const x = target.x + target.tangent.z * shift - position.x;
    const z = target.z - target.tangent.x * shift - position.z;
    const reach = Math.max(TOO_NEAR, this.visit === this.carefulVisit ? 0 : target.radius + settings.earlySteer);
    return x * x + z * z < reach * reach;
  }

  /** A waypoint that was reached is passed at its corner's bisector; one that was missed, on drawing level with it. */
  private hasPassed(node: RouteNode, { position, forward }: Senses): boolean {
    if (node === node.next) return false;
    const x = position.x - node.x;
    const z = position.z - node.z;
    const wasReached = node !== this.target;
    const across = wasReached ? node.tangent : node.previous.leg;
    if (x * across.x + z * across.z > 0) return true;
    // At a hairpin the car may turn back short of the bisector.
    const hasTurned = forward.x * node.leg.x + forward.z * node.leg.z > TURNED;
    return wasReached && !node.isGentle && hasTurned && x * node.leg.x + z * node.leg.z > 0;
  }
}
