import { type Bindings, DRIVING_CONTROLS } from "./bindings.ts";
import type { PlayerInput } from "./human-driver.ts";

/** The share of a trigger's travel that does nothing. */
const TRIGGER_DEAD_ZONE = 0.04;
/** Above 1, small movements of the stick steer finely. */
const STICK_CURVE = 1.5;

/** Zero inside the dead zone, then rising without a step to ±1. */
export function beyondDeadZone(value: number, deadZone: number): number {
  const beyond = (Math.min(1, Math.abs(value)) - deadZone) / (1 - deadZone);
  return beyond > 0 ? Math.sign(value) * beyond : 0;
}

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // Missing on plain HTTP in some browsers, and refused inside some frames.
    return [];
  }
}

/** Every connected gamepad, as one. Browsers give no events for buttons, so it must be polled. */
export class Pads {
  private pads: Gamepad[] = [];
  private held = new Set<number>();
  /** Pads on which a button has been pressed. Pedals and other devices rest with an axis at full travel. */
  private readonly used = new Set<number>();

  /** Reads the pads, and returns the buttons that have gone down since the last time. */
  poll(): number[] {
    this.pads = connectedPads();
    const before = this.held;
    this.held = new Set();
    for (const pad of this.pads) {
      pad.buttons.forEach(({ pressed }, button) => {
        if (pressed) this.held.add(button);
      });
      if (pad.mapping === "standard" || pad.buttons.some(({ pressed }) => pressed)) this.used.add(pad.index);
    }
    return [...this.held].filter((button) => !before.has(button));
  }

  release(): void {
    this.pads = [];
  }

  addTo(input: PlayerInput, bindings: Bindings, deadZone: number): void {
    for (const pad of this.pads) {
      if (!this.used.has(pad.index)) continue;
      const stick = beyondDeadZone(pad.axes[0] ?? 0, deadZone);
      input.stick += Math.sign(stick) * Math.abs(stick) ** STICK_CURVE;
      for (const control of DRIVING_CONTROLS) {
        for (const button of bindings.buttons[control]) {
          const travel = beyondDeadZone(pad.buttons[button]?.value ?? 0, TRIGGER_DEAD_ZONE);
          input[control] = Math.max(input[control], travel);
        }
      }
    }
  }
}
