import type { Senses } from "../../driver.ts";
import type { Pedals } from "../pedals.ts";
import { aheadOf, rightOf } from "./other-car.ts";

/** Seconds of being blocked after which it backs off, more for some cars so that two don't at once, and for how long. */
const PATIENCE = { least: 4, stagger: 1.5 } as const;
const LASTS = 4;
/** Seconds for which it goes on making room for a car that was backing toward it. */
const MAKES_ROOM = 1.5;
/** m/s in reverse, the accelerator for it, and the metres that it leaves to a car behind. */
const REVERSE = { speed: 1.5, accel: -0.3, gap: 0.9 } as const;

function hasRoomBehind(own: Senses): boolean {
  return own.rivals.every((other) => {
    const behind = -aheadOf(own, other);
    const isBeside = Math.abs(rightOf(own, other)) > (own.width + other.length) / 2;
    return behind < 0 || behind > (own.length + other.length) / 2 + REVERSE.gap || isBeside;
  });
}

/** A car that is blocked by another across its way may be blocking that one too, so in time it backs off a little. */
export class BackOff {
  isActive = false;
  private blockedFor = 0;

  /** `isPressed` is whether the car ahead is backing toward it. */
  update({ index, dt }: Senses, isBlocked: boolean, isPressed: boolean): void {
    const patience = PATIENCE.least + PATIENCE.stagger * (index % 4);
    const goesOn = this.isActive ? this.blockedFor < patience + LASTS : isBlocked;
    this.blockedFor = goesOn ? this.blockedFor + dt : 0;
    if (isPressed && !this.isActive) this.blockedFor = patience + LASTS - MAKES_ROOM;
    this.isActive = this.blockedFor > patience;
  }

  /** Sets the controls for it, keeping their steering, so that it goes back the way it came. */
  press(controls: Pedals, senses: Senses): void {
    const hasRoom = hasRoomBehind(senses);
    controls.accel = hasRoom && senses.speed > -REVERSE.speed ? REVERSE.accel : 0;
    controls.brake = hasRoom ? 0 : 1;
  }
}
