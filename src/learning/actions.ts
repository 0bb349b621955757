// As in observation.ts, the code's text stands beside it, for bot files.
import type { Controls } from "../car/types.ts";
import type { Senses } from "../drivers/driver.ts";
import type { ActionSettings } from "./types.ts";

export interface ActionScheme {
  readonly names: readonly string[];
  /** Works out the controls that are held until the next action. */
  apply(action: ArrayLike<number>, senses: Senses, controls: Controls, creep: number): void;
  /** The body of `apply`. */
  readonly source: string;
}

export const ACTION_SCHEMES: Readonly<Record<ActionSettings["controls"], ActionScheme>> = {
  simple: {
    names: ["steer", "pedal"],
    apply(action, senses, controls, creep) {
      const { speed, car } = senses;
      // Radians: a little more than the tyres can use at this speed.
      const useful = (16 * car.wheelbase) / (speed * speed + 1) + car.peakSlipAngle / 2;
      controls.steer = action[0] * Math.min(1, useful / car.steerLock);
      const pedal = creep > 0 && speed < creep ? Math.max(0.3, action[1]) : action[1];
      controls.accel = Math.max(0, pedal);
      controls.brake = Math.max(0, -pedal);
    },
    source: `const { speed, car } = senses;
  // Radians: a little more than the tyres can use at this speed.
  const useful = (16 * car.wheelbase) / (speed * speed + 1) + car.peakSlipAngle / 2;
  controls.steer = action[0] * Math.min(1, useful / car.steerLock);
  const pedal = creep > 0 && speed < creep ? Math.max(0.3, action[1]) : action[1];
  controls.accel = Math.max(0, pedal);
  controls.brake = Math.max(0, -pedal);`,
  },
  raw: {
    names: ["steer", "accel", "brake", "handbrake"],
    apply(action, _, controls) {
      controls.steer = action[0];
      controls.accel = action[1];
      controls.brake = action[2];
      controls.handbrake = action[3];
    },
    source: "[controls.steer, controls.accel, controls.brake, controls.handbrake] = action;",
  },
};
