import type { DriverControls, Senses } from "../drivers/driver.ts";
import type { Havok } from "../physics/havok.ts";
import type { Track } from "../track/types.ts";
import { checkCommand, type LoggedCommand, requireCar } from "./commands.ts";
import { areControls, faultInControls } from "./controls.ts";
import { type Frame, STEPS_PER_TICK } from "./frame.ts";
import { Heat } from "./heat.ts";
import { type DriverCatalogue, planRace, type RacePlan, requireSeed } from "./plan.ts";
import { resultOf, rounded } from "./result.ts";
import type { Command, Race, RaceOptions, RaceResult } from "./types.ts";

/** A race's public face: it checks what it is given, and runs one heat at a time. It knows no driver but those it is handed. */
export class RaceEngine implements Race {
  plan: RacePlan;
  heat: Heat;
  private readonly havok: Havok;
  private disposed = false;

  constructor(havok: Havok, options: RaceOptions, catalogue: DriverCatalogue = {}) {
    this.havok = havok;
    this.plan = planRace(options, catalogue);
    this.heat = new Heat(havok, this.plan);
  }

  get track(): Track {
    return this.plan.track;
  }

  get seed(): number {
    return this.plan.seed;
  }

  get frame(): Frame {
    return this.heat;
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
    this.requireWorld();
    if (controls !== undefined) {
      if (!Array.isArray(controls)) throw new TypeError("step takes a list of controls, one place for each car");
      for (let i = 0; i < controls.length; i++) {
        if (controls[i] !== undefined && controls[i] !== null && !areControls(controls[i]))
          throw new RangeError(`controls[${i}]: ${faultInControls(controls[i])}`);
      }
    }
    this.heat.step(controls);
  }

  run(): RaceResult {
    while (!this.over) this.step();
    return this.result();
  }

  senses(index: number): Senses {
    return this.heat.cars[requireCar(index, this.heat.cars.length)].sensor.senses;
  }

  command(command: Command): void {
    this.requireWorld();
    this.heat.apply(checkCommand(command, this.heat.cars.length));
  }

  result(): RaceResult {
    const { track, seed, laps } = this.plan;
    const { order, cars, racedTicks } = this.heat;
    return {
      version: 1,
      track: { name: track.name, length: rounded(track.length) },
      seed,
      laps,
      ticks: racedTicks * STEPS_PER_TICK,
      hash: this.hash,
      cars: order.map((index) => resultOf(cars[index])),
    };
  }

  restart(seed = this.seed): void {
    this.requireWorld();
    this.plan = { ...this.plan, seed: requireSeed(seed) };
    this.heat.dispose();
    this.heat = new Heat(this.havok, this.plan);
  }

  dispose(): void {
    if (!this.disposed) this.heat.dispose();
    this.disposed = true;
  }

  private requireWorld(): void {
    if (this.disposed) throw new Error("This race has been disposed. Make another with createRace.");
  }
}
