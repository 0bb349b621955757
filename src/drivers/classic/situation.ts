import type { RouteNode } from "../../track/route.ts";
import type { Senses } from "../driver.ts";
import { typicalGrip, usableBrake, usableLateral } from "../footwork.ts";
import type { CarPlace } from "../perception/car-place.ts";
import { FeltGrip } from "../perception/felt-grip.ts";
import { Surroundings } from "../perception/surroundings.ts";
import type { Navigator } from "./navigator.ts";
import type { ClassicSettings } from "./settings.ts";

/** m/s² of cornering with which a car can take a sphere at the speed that its radius gives. */
export const PLAIN_GRIP = 9;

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
  private readonly felt = new FeltGrip();

  constructor(settings: ClassicSettings, navigator: Navigator) {
    this.settings = settings;
    this.navigator = navigator;
    this.me = navigator.me;
    this.surroundings = new Surroundings(navigator.route.road, navigator.me);
  }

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
    return this.settings.cornerSpeed * node.radius * (share < 1 ? Math.sqrt(share) : 1);
  }
}
