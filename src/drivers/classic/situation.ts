import type { Senses } from "../driver.ts";
import type { CarPlace } from "../perception/car-place.ts";
import type { Surroundings } from "../perception/surroundings.ts";
import type { Navigator } from "./navigator.ts";
import type { ClassicSettings } from "./settings.ts";

/** A place in a line of cars, whose gap is kept from outside. */
export interface Queue {
  /** The index of the car ahead, or -1. */
  readonly leader: number;
  readonly isWaiting: boolean;
}

/** What every rule goes by on one tick. */
export interface Situation {
  readonly senses: Senses;
  readonly settings: ClassicSettings;
  readonly navigator: Navigator;
  readonly me: CarPlace;
  readonly surroundings: Surroundings;
  readonly queue: Queue | undefined;
  /** Whether something ahead has just put it on its guard. */
  readonly isWary: boolean;
  /** m/s² with which stopping distances are reckoned. */
  readonly braking: number;
  /** The share of the tyres' grip that cornering is using, 0 to 1. */
  readonly gripUsed: number;
}
