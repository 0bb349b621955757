import type { Driver, DriverControls, DriverFactory, DriverSetup, DriverTuning } from "../drivers/driver.ts";
import { messageOf } from "../math/errors.ts";
import { COASTING } from "../stepper/controls.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import type { ExternalSeat } from "./types.ts";

/** A driver's name in the results, and how to make it. With no `create`, the controls are those passed to `step`. */
export interface NamedDriver {
  readonly name: string;
  readonly create?: DriverFactory;
}

/** Who is driving one car of a race. Whatever its driver does wrong ends up in `fault`, and never stops the race. */
export class Seat implements ExternalSeat {
  readonly name: string;
  readonly isExternal: boolean;
  takenOver = false;
  wantsReset = false;
  fault: string | undefined = undefined;
  private tunings: DriverTuning[] = [];
  protected readonly driven: DrivenCar;

  constructor(driven: DrivenCar, { name, create }: NamedDriver, setup: DriverSetup) {
    this.driven = driven;
    this.name = name;
    this.isExternal = !create;
    try {
      if (create) driven.setDriver(create(setup));
    } catch (error) {
      this.fail(messageOf(error));
    }
  }

  get car(): number {
    return this.driven.index;
  }

  get label(): string {
    return this.isPerson ? "human" : this.name;
  }

  get isPerson(): boolean {
    return this.takenOver;
  }

  /** Whether the marshals may take its car off the track for standing still. */
  get mayBeRemoved(): boolean {
    return true;
  }

  get isDriving(): boolean {
    return this.fault === undefined && !this.takenOver && this.driven.isInWorld && this.driven.sensor.senses.time >= 0;
  }

  setExtraRays(rays: Driver["extraRays"]): void {
    this.driven.sensor.setExtraRays(rays);
  }

  fail(reason: string): void {
    this.fault ??= String(reason);
  }

  tune(tuning: DriverTuning): void {
    if (this.isExternal) this.tunings.push(tuning);
    else this.driven.driver?.tune?.(tuning);
  }

  takeTunings(): DriverTuning[] {
    const { tunings } = this;
    this.tunings = [];
    return tunings;
  }

  /** This tick's controls: the driver's, or `given` where it has none or has been taken over. */
  ask(given: DriverControls | undefined): Readonly<DriverControls> {
    const answer = this.answer(given) ?? COASTING;
    this.wantsReset = answer.reset === true;
    return answer;
  }

  protected answer(given: DriverControls | undefined): Readonly<DriverControls> | undefined {
    if (this.fault !== undefined) return undefined;
    return this.takenOver || this.isExternal ? given : this.askDriver();
  }

  protected askDriver(): Readonly<DriverControls> | undefined {
    try {
      return this.driven.askDriver();
    } catch (error) {
      this.fail(messageOf(error));
      return undefined;
    }
  }
}
