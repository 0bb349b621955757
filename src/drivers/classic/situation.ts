import { dot, type Vec3 } from "../../math/vector.ts";
import { type Route, type RouteNode, turnRadiusOf } from "../../track/route.ts";
import type { Senses } from "../driver.ts";
import { typicalGrip, usableBrake, usableLateral } from "../footwork.ts";
import type { CarPlace } from "../perception/car-place.ts";
import { FeltGrip } from "../perception/felt-grip.ts";
import { Surroundings } from "../perception/surroundings.ts";
import type { Navigator } from "./navigator.ts";
import type { ClassicSettings } from "./settings.ts";
import { SAME_WAY, Traffic } from "./streets/traffic.ts";
import type { Trail } from "./streets/trail.ts";

/** m/s² of cornering with which a car can take a sphere at the speed that its radius gives. */
export const PLAIN_GRIP = 9;

/** A new route that leaves within the angle of this cosine is taken to be the same road for so many metres. */
const SAME_ROAD = { heading: 0.98, reach: 40 } as const;

/** The share of its grip with which a car turns a street's corner, and stays in its lane. */
const IN_LANE = 0.45;

/** A place in a line of cars, whose gap is kept from outside. */
export interface Queue {
  /** The index of the car ahead, or -1. */
  readonly leader: number;
  readonly isWaiting: boolean;
}

/** What every rule goes by on one tick. The driver brings it up to date before any rule reads it. */
export class Situation {
  senses!: Senses;
  settings: ClassicSettings;
  readonly navigator: Navigator;
  readonly me: CarPlace;
  readonly surroundings: Surroundings;
  queue: Queue | undefined = undefined;
  /** Whether something ahead has just put it on its guard. */
  isWary = false;
  /** The grip here, as a factor on that of asphalt, and the m/s² of cornering and of braking that it gives. */
  grip = 1;
  lateral = 0;
  fullBraking = 0;
  /** m/s² with which stopping distances are reckoned. */
  braking = 0;
  /** The share of the tyres' grip that cornering is using, 0 to 1. */
  gripUsed = 0;
  /** Whether it drives as in a street: it passes nobody, and queues. */
  keepsLane = false;
  /** Whether it holds the line between its waypoints for that, and doesn't head straight for the next. */
  isOnLine = false;
  /** Whether it gives way where routes cross, if there is no track. */
  givesWay = true;
  /** The position of what it is chasing. */
  quarry: Readonly<Vec3> | undefined = undefined;
  /** Whether it is following that between walls, by the way that it went. */
  isOnTrail = false;
  readonly traffic = new Traffic();
  private readonly felt = new FeltGrip();

  constructor(settings: ClassicSettings, navigator: Navigator) {
    this.settings = settings;
    this.navigator = navigator;
    this.me = navigator.me;
    this.surroundings = new Surroundings(navigator.route.road, navigator.me);
  }

  /** Finds the car on its route, or on a new `route`. `shift` is how far right of its waypoint the aim was. */
  locate(route: Route | undefined, trail: Trail | undefined, shift: number): void {
    const { senses, settings, navigator, me } = this;
    const { offset, askew, facing } = me;
    const reach = Math.min(SAME_ROAD.reach, navigator.toEnd);
    if (route) navigator.switchTo(route);
    navigator.update(senses, settings, shift);
    const isSameWay = askew * me.askew + facing * me.facing > SAME_ROAD.heading;
    if (route) this.surroundings.switchTo(route.road, me.offset - offset, isSameWay ? reach : 0);
    this.quarry = trail?.target.position;
    this.isOnTrail = trail?.isInTheOpen === false;
    this.keepsLane = !senses.track && (!settings.overtaking || (this.traffic.isBusy && !trail));
    this.isOnLine = this.keepsLane && !navigator.isTurningBack;
    if (!senses.track) this.traffic.update(senses);
  }

  /** Whether a car is crossing or oncoming traffic, which it gives way to by sight. Rays would take it to be in its lane. */
  readonly isCrossTraffic = (index: number): boolean => {
    if (!this.keepsLane || !this.givesWay || !this.traffic.has(index)) return false;
    for (const other of this.senses.rivals) {
      if (other.index === index)
        return dot(other.forward, this.senses.forward) < SAME_WAY && other.position !== this.quarry;
    }
    return false;
  };

  /** Works out what the tyres can do here. The navigator is up to date. */
  feelGrip(): void {
    const { senses, felt } = this;
    const { car } = senses;
    const { passed } = this.navigator;
    felt.update(senses, car.surfaceGrip[passed.surface]);
    this.grip = this.gripAfter(passed);
    this.lateral = typicalGrip(car).lateral * usableLateral(car) * this.grip;
    this.fullBraking = typicalGrip(car).brake * usableBrake(car) * this.grip;
    this.gripUsed = Math.min(1, Math.abs(senses.speed * senses.yawRate) / this.lateral);
  }

  /** The grip on the leg that leaves a waypoint. */
  gripAfter({ surface }: RouteNode): number {
    return this.senses.car.surfaceGrip[surface] * this.felt.share;
  }

  /** m/s in a sphere: 8 r km/h, and less for a car or a surface without the grip for that. */
  speedIn(node: RouteNode): number {
    const grip = Math.min(this.gripAfter(node.previous), this.gripAfter(node));
    const share = (this.lateral * grip) / (this.grip * PLAIN_GRIP);
    const speed = this.settings.cornerSpeed * node.radius * (share < 1 ? Math.sqrt(share) : 1);
    if (!this.keepsLane || node.isChained) return speed;
    const inLane = Math.sqrt(IN_LANE * share * PLAIN_GRIP * turnRadiusOf(node));
    return Math.min(speed, Math.max(inLane, this.settings.crawlSpeed));
  }
}
