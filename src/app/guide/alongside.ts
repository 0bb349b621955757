import type { CarFrame, Frame } from "../../race/frame.ts";
import { Pose } from "../../view/pose.ts";

/** Metres of air between two cars: along the road, across it, and in height, as at a bridge. */
const NEAR = { along: 2, across: 3.5, height: 3 } as const;

const pose = new Pose();

/** Whether a car is in the way of a move to each side. One that is straight ahead or behind is on neither. */
export function carsAlongside({ cars }: Pick<Frame, "cars">, car: CarFrame): { left: boolean; right: boolean } {
  const { position, forward, right } = pose.blend(car.position, car.rotation, car.position, car.rotation, 1);
  const sides = { left: false, right: false };
  for (const other of cars) {
    if (other === car || !other.onTrack || Math.abs(other.position.y - position.y) > NEAR.height) continue;
    const x = other.position.x - position.x;
    const z = other.position.z - position.z;
    const across = x * right.x + z * right.z;
    const widths = (car.model.width + other.model.width) / 2;
    const isLevel = Math.abs(x * forward.x + z * forward.z) < (car.model.length + other.model.length) / 2 + NEAR.along;
    if (isLevel && Math.abs(across) > 0.7 * widths && Math.abs(across) < widths + NEAR.across) {
      sides[across < 0 ? "left" : "right"] = true;
    }
  }
  return sides;
}
