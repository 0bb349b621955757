import type { DriverControls, Senses } from "../drivers/driver.ts";
import type { Havok } from "../physics/havok.ts";
import { areControls, faultInControls } from "../stepper/controls.ts";
import type { Track } from "../track/types.ts";
import { checkCommand, type LoggedCommand, requireCar, tuningInForce } from "./commands.ts";
import type { Frame } from "./frame.ts";
import { OwnHeat } from "./own-heat.ts";
import { type DriverCatalogue, type PlanOptions, planRace, type RacePlan, requireSeed } from "./plan.ts";
import { raceResultOf } from "./result.ts";
import type { Command, ExternalSeat, Race, RaceResult } from "./types.ts";

/** A race's public face: it checks what it is given, and runs one heat at a time. It knows no driver but those it is handed. */
export class RaceEngine implements Race {
  plan: RacePlan;
  heat: OwnHeat;
  private readonly havok: Havok;
  private disposed = false;
  /** While drivers' code may be running, which must not pull the world from under its own tick. */
  private busy = false;
  /** Commands that a driver gave meanwhile. */
  private readonly deferred: Command[] = [];

  constructor(havok: Havok, options: PlanOptions, catalogue: DriverCatalogue = {}) {
    this.havok = havok;
    this.plan = planRace(options, catalogue);
    this.heat = new OwnHeat(havok, this.plan);
  }

  get track(): Track {
    return this.plan.track;
  }

  get seed(): number {
    return this.plan.seed;
  }

  get frame(): Frame {
    return this.heat.frame;
  }

  get externalSeats(): readonly ExternalSeat[] {
    return this.heat.cars.map(({ seat }) => seat).filter(({ isExternal }) => isExternal);
  }

  get over(): boolean {
    return this.heat.phase === "finished";
  }

  /** Of all motion so far, or up to the end of the race. */
  get hash(): string {
    return this.heat.hash.toString();
  }

  /** Applying each after its tick, with the same controls, repeats the race. */
  get log(): readonly LoggedCommand[] {
    return this.heat.log;
  }

  step(controls?: readonly (DriverControls | undefined)[]): void {
    this.requireWorld("step");
    if (controls !== undefined) {
      if (!Array.isArray(controls)) throw new TypeError("step takes a list of controls, one place for each car");
      for (let i = 0; i < controls.length; i++) {
        if (controls[i] !== undefined && controls[i] !== null && !areControls(controls[i]))
          throw new RangeError(`controls[${i}]: ${faultInControls(controls[i])}`);
      }
    }
    this.busy = true;
    try {
      this.heat.step(controls);
    } finally {
      this.busy = false;
    }
    if (this.deferred.length > 0) this.applyDeferred();
  }

  run(): RaceResult {
    this.requireIdle("run");
    while (!this.over) this.step();
    return this.result();
  }

  senses(index: number): Senses {
    return this.heat.cars[requireCar(index, this.heat.cars.length)].car.sensor.senses;
  }

  command(command: Command): void {
    if (!this.busy) this.requireWorld("command");
    this.deferred.push(checkCommand(command, this.heat.cars.length));
    if (!this.busy) this.applyDeferred();
  }

  result(): RaceResult {
    return raceResultOf(this.heat);
  }

  restart(seed = this.seed, options?: { keepTuning?: boolean }): void {
    this.requireWorld("restart");
    this.plan = { ...this.plan, seed: requireSeed(seed) };
    const tuning = options?.keepTuning ? tuningInForce(this.log) : [];
    this.heat.dispose();
    this.whileBusy(() => {
      this.heat = new OwnHeat(this.havok, this.plan);
      for (const command of tuning) this.heat.apply(command);
    });
  }

  dispose(): void {
    this.requireIdle("dispose");
    if (!this.disposed) this.heat.dispose();
    this.disposed = true;
  }

  private applyDeferred(): void {
    this.whileBusy(() => {
      for (const command of this.deferred.splice(0)) this.heat.apply(command);
    });
  }

  /** `step` does the same by hand, since a tick makes no closure. */
  private whileBusy(task: () => void): void {
    this.busy = true;
    try {
      task();
    } finally {
      this.busy = false;
    }
  }

  private requireIdle(method: keyof Race): void {
    if (this.busy) throw new Error(`A driver can't call ${method}() on its own race. Call it between two steps.`);
  }

  private requireWorld(method: keyof Race): void {
    this.requireIdle(method);
    if (this.disposed) throw new Error("This race has been disposed. Make another with createRace.");
  }
}
