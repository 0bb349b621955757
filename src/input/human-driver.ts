import type { Driver, DriverControls, Senses } from "../drivers/driver.ts";
import { clamp } from "../math/scalar.ts";
import { GearLever } from "./gear-lever.ts";
import { KeyThrottle } from "./key-throttle.ts";
import { rampEffort, steerFor } from "./steering.ts";

/** What a player is pressing. All are 0 to 1 but `stick`. */
export class PlayerInput {
  accelerate = 0;
  brake = 0;
  /** Keys and buttons, which wind the steering on. */
  left = 0;
  right = 0;
  handbrake = 0;
  lookBehind = 0;
  /** Analogue steering from -1 to 1, which is followed at once. */
  stick = 0;
  /** Whether `accelerate` comes from a trigger or a pedal, which is followed as it is. */
  hasPedal = false;

  release(): void {
    this.accelerate = this.brake = this.left = this.right = this.handbrake = this.lookBehind = this.stick = 0;
    this.hasPedal = false;
  }
}

/** m/s under which the car counts as stopped, and the pedals may swap jobs. */
const STOPPED = 0.8;
/** Seconds of braking at rest before reversing, so that a player can simply stop. */
const REVERSE_DELAY = 0.25;

/** Drives from what `read` adds to a cleared input on each tick. */
export class HumanDriver implements Driver {
  private readonly read: (input: PlayerInput) => void;
  private readonly input = new PlayerInput();
  private readonly controls = { steer: 0, accel: 0, brake: 0, handbrake: 0, gear: 0 };
  private readonly gears: GearLever;
  private readonly throttle = new KeyThrottle();
  private effort = 0;
  private brakedAtRest = 0;

  constructor(read: (input: PlayerInput) => void, gears = new GearLever()) {
    this.read = read;
    this.gears = gears;
  }

  /** As of the last tick. */
  get looksBehind(): boolean {
    return this.input.lookBehind > 0;
  }

  drive(senses: Senses): DriverControls {
    const { input, controls } = this;
    input.release();
    this.read(input);
    this.effort = rampEffort(this.effort, input.right - input.left, senses.speed, senses.dt);
    const effort = clamp(this.effort + input.stick, -1, 1);
    controls.steer = steerFor(effort, senses);
    controls.handbrake = input.handbrake;
    controls.gear = this.gears.gearFor(senses);
    this.applyPedals(senses);
    const share = this.throttle.share(effort, senses);
    if (controls.accel > 0 && !input.hasPedal) controls.accel *= share;
    return controls;
  }

  private applyPedals({ speed, dt, time }: Senses): void {
    const { input, controls } = this;
    const backing = speed < -STOPPED;
    const wantsReverse = input.brake > 0 && input.accelerate === 0 && speed < STOPPED && time >= 0;
    this.brakedAtRest = wantsReverse ? this.brakedAtRest + dt : 0;
    if (wantsReverse && this.brakedAtRest >= REVERSE_DELAY) {
      controls.accel = -input.brake;
      controls.brake = 0;
    } else if (backing) {
      controls.accel = wantsReverse ? -input.brake : 0;
      controls.brake = input.accelerate;
    } else {
      // The brake wins, since fingers often leave the throttle down.
      controls.accel = input.accelerate * (1 - input.brake);
      controls.brake = input.brake;
    }
  }
}
