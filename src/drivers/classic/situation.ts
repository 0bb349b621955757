import type { Senses } from "../driver.ts";
import type { CarPlace } from "../perception/car-place.ts";
import { Surroundings } from "../perception/surroundings.ts";
import type { Navigator } from "./navigator.ts";
import type { ClassicSettings } from "./settings.ts";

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
  queue: Queue | undefined;
  /** Whether something ahead has just put it on its guard. */
  isWary = false;
  /** m/s² with which stopping distances are reckoned. */
  braking = 0;
  /** The share of the tyres' grip that cornering is using, 0 to 1. */
  gripUsed = 0;

  constructor(settings: ClassicSettings, navigator: Navigator) {
    this.settings = settings;
    this.navigator = navigator;
    this.me = navigator.me;
    this.surroundings = new Surroundings(navigator.route.road, navigator.me);
  }
}
