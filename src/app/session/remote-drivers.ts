import type { DriverControls } from "../../drivers/driver.ts";
import { messageOf } from "../../math/errors.ts";
import type { Race } from "../../race/types.ts";
import type { RemoteDriver } from "./types.ts";

/** Gathers, for one race, the answers of the drivers that run elsewhere. */
export class RemoteDrivers {
  /** What to pass to the next step, by grid slot. */
  readonly controls: (DriverControls | undefined)[] = [];
  /** Settles when the answers for the next tick are in; null if they are in already. */
  waiting: Promise<void> | null = null;
  private disposed = false;

  constructor(
    private readonly race: Race,
    private readonly drivers: readonly RemoteDriver[],
    private readonly retire: (car: number, reason: string) => void,
  ) {}

  /** Asked straight after a tick, so that quick answers are in before the next frame wants them. */
  ask(): void {
    if (this.drivers.length === 0) return;
    const running = this.drivers.filter(({ car }) => this.race.frame.cars[car].onTrack);
    if (running.length === 0) return;
    this.waiting = Promise.all(running.map((driver) => this.collect(driver))).then(() => {
      this.waiting = null;
    });
  }

  dispose(): void {
    this.disposed = true;
    for (const driver of this.drivers) driver.dispose();
  }

  private async collect(driver: RemoteDriver): Promise<void> {
    try {
      this.controls[driver.car] = await driver.answer(this.race.senses(driver.car));
    } catch (error) {
      this.controls[driver.car] = undefined;
      if (!this.disposed) this.retire(driver.car, messageOf(error));
    }
  }
}
