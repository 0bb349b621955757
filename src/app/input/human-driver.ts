import type { Driver, DriverControls, Senses } from "../../drivers/driver.ts";
import { clamp } from "../../math/scalar.ts";
import { steerFor, windEffort } from "./steering.ts";

/** What a player's hands are doing. All are 0 to 1 but `stick`. */
export class Hands {
  accelerate = 0;
  brake = 0;
  /** Keys and buttons, which wind the steering on. */
  left = 0;
  right = 0;
  handbrake = 0;
  /** Analogue steering from -1 to 1, which is followed at once. */
  stick = 0;

  release(): void {
    this.accelerate = this.brake = this.left = this.right = this.handbrake = this.stick = 0;
  }
}

/** m/s under which the car counts as stopped, and the pedals may swap jobs. */
const STOPPED = 0.8;
/** Seconds of braking at rest before reversing, so that a player can simply stop. */
const REVERSE_DELAY = 0.25;

/** Drives from what `read` adds to a pair of empty hands on each tick. */
export class HumanDriver implements Driver {
  private readonly read: (hands: Hands) => void;
  private readonly hands = new Hands();
  private readonly controls = { steer: 0, accel: 0, brake: 0, handbrake: 0 };
  private effort = 0;
  private brakedAtRest = 0;

  constructor(read: (hands: Hands) => void) {
    this.read = read;
  }

  drive(senses: Senses): DriverControls {
    const { hands, controls } = this;
    hands.release();
    this.read(hands);
    this.effort = windEffort(this.effort, hands.right - hands.left, senses.speed, senses.dt);
    controls.steer = steerFor(clamp(this.effort + hands.stick, -1, 1), senses);
    controls.handbrake = hands.handbrake;
    this.workPedals(senses);
    return controls;
  }

  private workPedals({ speed, dt, time }: Senses): void {
    const { hands, controls } = this;
    const backing = speed < -STOPPED;
    const wantsReverse = hands.brake > 0 && hands.accelerate === 0 && speed < STOPPED && time >= 0;
    this.brakedAtRest = wantsReverse ? this.brakedAtRest + dt : 0;
    if (wantsReverse && this.brakedAtRest >= REVERSE_DELAY) {
      controls.accel = -hands.brake;
      controls.brake = 0;
    } else if (backing) {
      controls.accel = wantsReverse ? -hands.brake : 0;
      controls.brake = hands.accelerate;
    } else {
      // The brake wins, since fingers often leave the throttle down.
      controls.accel = hands.accelerate * (1 - hands.brake);
      controls.brake = hands.brake;
    }
  }
}
