import type { Controls } from "../car/types.ts";
import type { Driver, DriverControls, DriverFactory, DriverSetup, Senses } from "../drivers/driver.ts";
import { messageOf } from "../math/errors.ts";
import { areControls, COASTING, faultInControls } from "./controls.ts";
import type { Sensor } from "./senses.ts";

/** A driver's name in the results, and how to make it. With no `create`, the controls are those passed to `step`. */
export interface NamedDriver {
  readonly name: string;
  readonly create?: DriverFactory;
}

/** Who is driving one car. Whatever its driver does wrong ends up in `fault`, and never stops the race. */
export class Seat {
  takenOver = false;
  wantsReset = false;
  fault: string | undefined;
  driver: Driver | undefined;
  private readonly name: string;
  private readonly sensor: Sensor;

  constructor({ name, create }: NamedDriver, setup: DriverSetup, sensor: Sensor) {
    this.name = name;
    this.sensor = sensor;
    if (!create) return;
    try {
      const driver = create(setup);
      if (typeof driver?.drive !== "function") throw new TypeError("a driver needs a drive(senses) function");
      sensor.setExtraRays(driver.extraRays);
      this.driver = driver;
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  get label(): string {
    return this.takenOver ? "human" : this.name;
  }

  /** This tick's controls: the driver's, or `given` where it has none or has been taken over. */
  ask(senses: Senses, given: DriverControls | undefined): Readonly<Controls> {
    const answer = this.answer(senses, given);
    this.wantsReset = answer.reset === true;
    this.sensor.swivel(answer.swivel);
    return answer;
  }

  private answer(senses: Senses, given: DriverControls | undefined): Readonly<DriverControls> {
    if (this.fault !== undefined) return COASTING;
    if (this.takenOver || !this.driver) return given ?? COASTING;
    try {
      const answer = this.driver.drive(senses);
      if (areControls(answer)) return answer;
      this.fault = faultInControls(answer);
    } catch (error) {
      this.fault = messageOf(error);
    }
    return COASTING;
  }
}
