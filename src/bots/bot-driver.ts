import { SWIVELLING_RAYS, type Swivel } from "../car/types.ts";
import type { Driver, DriverControls, DriverFactory, DriverSetup, DriverTuning } from "../drivers/driver.ts";
import { areControls, faultInControls } from "../stepper/controls.ts";
import { mountExtraRays } from "../stepper/senses.ts";
import { type Bot, faultAt, faultFrom, lineOfFunction } from "./bot.ts";
import { SensesCopy, type SensesData } from "./senses-copy.ts";
import { TelemetryCopy } from "./telemetry-copy.ts";

/** One car's own copy of a bot's module, with its top level run. */
export interface LoadedBot extends Bot {
  /** What stacks call it. */
  readonly url: string;
  readonly create: DriverFactory;
}

function isPromise(value: unknown): boolean {
  return typeof (value as Partial<Promise<unknown>> | undefined)?.then === "function";
}

function copySwivel(swivel: Readonly<Swivel>): Swivel {
  const copy: Swivel = {};
  for (const name of SWIVELLING_RAYS) {
    const to = swivel[name];
    if (to !== undefined) copy[name] = typeof to === "number" ? to : { x: to.x, y: to.y, z: to.z };
  }
  return copy;
}

/** Stands between a race and a bot. The bot is shown only copies, and whatever it does wrong is thrown with its file and line. */
export class BotDriver implements Driver {
  readonly extraRays: Driver["extraRays"];
  /** Where `drive` begins, for a fault that has no line of its own. */
  readonly line: number | undefined;
  private readonly driver: Driver;
  private readonly senses: SensesCopy;
  private readonly own: TelemetryCopy;
  private readonly controls: DriverControls = { steer: 0, accel: 0, brake: 0, handbrake: 0, gear: 0, reset: false };
  /** A fault in `tune` waits for the next answer, since only an answer can retire a car. */
  private fault: string | undefined;

  constructor(
    private readonly bot: LoadedBot,
    { track, car, random }: DriverSetup,
  ) {
    const { create } = bot;
    this.senses = new SensesCopy(track.line, car);
    try {
      this.driver = create({ track: structuredClone(track), car: this.senses.facts.of(car), random });
      if (isPromise(this.driver)) throw new TypeError("the default export can't be async; await at the top level");
      if (typeof this.driver?.drive !== "function")
        throw new TypeError("the default export must return { drive(senses) }");
      const { extraRays } = this.driver;
      this.extraRays = extraRays
        ? mountExtraRays(extraRays).map(({ angle, length, edge }, i) => ({
            angle,
            length,
            edge,
            onTrack: extraRays[i].onTrack,
          }))
        : undefined;
      this.own = new TelemetryCopy(this.driver, bot.fileName);
      this.line = lineOfFunction(bot, this.driver.drive);
    } catch (error) {
      throw new Error(faultFrom(bot, bot.url, error, lineOfFunction(bot, create)));
    }
  }

  get telemetry(): Driver["telemetry"] {
    return this.own.values;
  }

  drive(senses: SensesData): DriverControls {
    if (this.fault !== undefined) throw new Error(this.fault);
    try {
      const answer = this.driver.drive(this.senses.of(senses));
      this.own.update();
      if (areControls(answer)) return this.keep(answer);
      const reason = isPromise(answer) ? "drive can't be async" : faultInControls(answer);
      this.fault = faultAt(this.bot, this.line, `bad answer: ${reason}`);
    } catch (error) {
      this.fault = faultFrom(this.bot, this.bot.url, error, this.line);
    }
    throw new Error(this.fault);
  }

  tune(tuning: DriverTuning): void {
    try {
      this.driver.tune?.({ ...tuning });
    } catch (error) {
      this.fault ??= faultFrom(this.bot, this.bot.url, error);
    }
  }

  /** Once an answer is copied, none of the bot's code runs until it is next asked. */
  private keep(answer: DriverControls): DriverControls {
    const { controls } = this;
    controls.steer = answer.steer;
    controls.accel = answer.accel;
    controls.brake = answer.brake;
    controls.handbrake = answer.handbrake ?? 0;
    controls.gear = answer.gear ?? 0;
    controls.reset = answer.reset === true;
    controls.swivel = answer.swivel && copySwivel(answer.swivel);
    if (!areControls(controls)) throw new TypeError(faultInControls(controls));
    return controls;
  }
}
