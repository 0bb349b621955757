import type { Vec3 } from "../../math/vector.ts";
import type { Driver, DriverControls, DriverTuning, Insight, Senses } from "../driver.ts";
import { wholeSenses } from "../whole-senses.ts";
import { type CarAIDriverOptions, ClassicDriver } from "./classic-driver.ts";
import type { ClassicSettings } from "./settings.ts";
import type { ChaseTarget } from "./streets/trail.ts";
import type { ClassicWaypoint } from "./waypoints.ts";

export type { CarAIDriverOptions };

// The build shortens our names to single letters, any of which a subclass may use. A `#` field would fail in a Proxy.
const INNER = /* @__PURE__ */ Symbol();

/**
 * The classic driver: it chases a string of waypoint spheres, and feels its way with the car's seven rays.
 * It needs no track, so it drives in any scene. Give each car a driver of its own.
 */
export class CarAIDriver implements Driver {
  /** @internal */
  readonly listedAs = "classic";
  /** @internal */
  readonly [INNER]: ClassicDriver;

  /** Throws if an option is unknown or out of range, naming it. */
  constructor(options: CarAIDriverOptions) {
    this[INNER] = new ClassicDriver(options);
  }

  /** Its aim, desired speed and waypoint as of the last `drive`, and what it is doing in words. */
  get insight(): Insight {
    return this[INNER].thoughts;
  }

  /** The settings in force. */
  get settings(): Readonly<ClassicSettings> {
    return this[INNER].now.settings;
  }

  /** Sets the named settings, brought into range, and returns every other to what the driver was made with. */
  tune(tuning: DriverTuning): void {
    this[INNER].tune(tuning);
  }

  /** Takes another route from the next tick, and ends any chase. It is as `closed` as the last, unless told otherwise. */
  setRoute(waypoints: readonly ClassicWaypoint[], options: { closed?: boolean } = {}): void {
    this[INNER].errand.setRoute(waypoints, options.closed);
  }

  /** Stops with its nose level with a place, when its route next passes it, and waits. With none, it drives on. */
  stopAt(place?: Readonly<Vec3> | null): void {
    this[INNER].errand.stopAt(place ?? undefined);
  }

  /** Chases anything with a `position`, which it reads on every tick. With none, it goes back to its route. */
  chase(target?: ChaseTarget | null): void {
    this[INNER].errand.chase(target ?? undefined);
  }

  /** One tick's controls. The object is reused: copy what you keep. */
  drive(senses: Senses): DriverControls {
    return this[INNER].drive(wholeSenses(senses));
  }
}
