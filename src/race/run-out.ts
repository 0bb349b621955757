import type { DriverControls, Senses } from "../drivers/driver.ts";
import { stoppingSpeed } from "../drivers/footwork.ts";
import { stoppingPlace } from "../track/grid.ts";
import type { CentreLine } from "../track/types.ts";

/** Metres of air between two finishers as they park, and past the finish that are kept clear. */
const PARKING_GAP = 5;
const KEPT_CLEAR = 40;
/** The share of the room left that it counts on, since the driver may be steering too. */
const ROOM_SHARE = 0.8;

/** Brakes a car that has finished a stage, whoever drives it, so that it parks behind those that were home before it. */
export class RunOut {
  private readonly parkAt: number;
  private readonly braked = { steer: 0, accel: 0, brake: 1 };

  constructor(line: CentreLine, carLength: number, carsAhead: number, room = Infinity) {
    const farthest = Math.min(stoppingPlace(line), line.finish + room);
    const nearest = Math.min(farthest, line.finish + KEPT_CLEAR);
    this.parkAt = Math.max(nearest, farthest - carsAhead * (carLength + PARKING_GAP));
  }

  limit(controls: Readonly<DriverControls>, senses: Senses): Readonly<DriverControls> {
    const room = this.parkAt - (senses.track?.distance ?? 0);
    if (room > 0 && senses.speed < stoppingSpeed(senses, ROOM_SHARE * room)) return controls;
    this.braked.steer = controls.steer;
    return this.braked;
  }
}
