import { BINDABLES, type Bindable, HELD_CONTROLS } from "./bindings.ts";
import type { PlayerInput } from "./human-driver.ts";
import {
  buttonsOf,
  deviceOf,
  type PadControl,
  type PadSetup,
  type PadState,
  STANDARD_PAD,
  setupOf,
  travelOf,
  whileDriving,
} from "./pad-controls.ts";
import type { Preferences } from "./preferences.ts";

/** The share of a trigger's or a pedal's travel that does nothing. */
const PEDAL_DEAD_ZONE = 0.04;
/** Above 1, small movements of the stick steer finely. */
const STICK_CURVE = 1.5;
/** An axis this near 0 is at its centre. */
const CENTRE = 0.25;
/** The travel at which an axis counts as pressed, and the less at which it counts as let go again. */
const [PRESSED, RELEASED] = [0.6, 0.4];

/** Zero inside the dead zone, then rising without a step to ±1. */
export function beyondDeadZone(value: number, deadZone: number): number {
  const beyond = (Math.min(1, Math.abs(value)) - deadZone) / (1 - deadZone);
  return beyond > 0 ? Math.sign(value) * beyond : 0;
}

export function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // Missing on plain HTTP in some browsers, and refused inside some frames.
    return [];
  }
}

/** Something that has just gone down: a button, bound or not, or an axis that is bound. */
export interface PadPress {
  readonly button?: number;
  readonly name?: Bindable;
}

/** One device, from when it is plugged in until it is taken out. */
class Device {
  /** Its first axis has been at its centre while a button was down, and so is no pedal or lever. */
  hasStick = false;
  private readonly centred = new Set<number>();
  private readonly moved = new Set<number>();
  private held = new Set<string>();

  constructor(public state: PadState) {}

  update(state: PadState): void {
    this.state = state;
    for (const [axis, reading] of state.axes.entries()) {
      if (Math.abs(reading) < CENTRE) this.centred.add(axis);
      if (reading !== 0) this.moved.add(axis);
    }
    this.hasStick ||= Math.abs(state.axes[0]) < CENTRE && state.buttons.some(({ pressed }) => pressed);
  }

  /**
   * An axis counts only once it can be believed: a stick or wheel when it has been at its centre, and a pedal when it
   * has read anything but the 0, which is half way down, that browsers give until it first moves.
   */
  travel(control: PadControl): number {
    const isBelieved = "button" in control || (control.rest === 0 ? this.centred : this.moved).has(control.axis);
    return isBelieved ? travelOf(control, this.state) : 0;
  }

  presses({ controls }: PadSetup): PadPress[] {
    const before = this.held;
    const down = new Map<string, PadPress>();
    for (const [button, { pressed }] of this.state.buttons.entries()) if (pressed) down.set(`${button}`, { button });
    for (const name of BINDABLES) {
      for (const control of controls[name]) {
        if ("button" in control) {
          if (down.has(`${control.button}`)) down.set(`${control.button}`, { button: control.button, name });
          continue;
        }
        // By the movement and not its name, so that binding an axis is no press of it.
        const key = `${control.axis} ${control.full}`;
        if (this.travel(control) > (before.has(key) ? RELEASED : PRESSED)) down.set(key, { name });
      }
    }
    this.held = new Set(down.keys());
    return [...down].flatMap(([key, press]) => (before.has(key) ? [] : [press]));
  }
}

/** Every connected gamepad, wheel and set of pedals, as one. Browsers give no events for them, so they must be polled. */
export class Pads {
  private devices: Device[] = [];
  private isReleased = false;
  /** The setups of devices that have none of their own, without and with a stick. */
  private guesses: { from: PadSetup; setups: PadSetup[] } | undefined;

  constructor(private readonly preferences: () => Pick<Preferences, "pads" | "wheel" | "deadZone">) {}

  get connected(): PadState[] {
    return this.devices.map(({ state }) => state);
  }

  /** Takes the devices' new state, and returns what has gone down since the last time. */
  poll(pads: readonly PadState[], isDriving = false): PadPress[] {
    this.isReleased = false;
    this.devices = pads.map(
      (pad) => this.devices.find(({ state }) => state.index === pad.index && state.id === pad.id) ?? new Device(pad),
    );
    return this.devices.flatMap((device, i) => {
      device.update(pads[i]);
      const setup = this.setupOf(deviceOf(pads[i]));
      return device
        .presses(setup)
        .map((press) => (isDriving && press.name ? { ...press, name: whileDriving(press.name, setup) } : press));
    });
  }

  /** Lets go of everything until the next poll. */
  release(): void {
    this.isReleased = true;
  }

  /** Until a device is set up, its buttons do what a standard pad's do, and its first axis steers if it is a stick. */
  setupOf(name: string): PadSetup {
    const { pads, wheel } = this.preferences();
    if (Object.hasOwn(pads, name)) return pads[name];
    if (wheel) return wheel;
    const from = pads[STANDARD_PAD];
    if (this.guesses?.from !== from) {
      this.guesses = { from, setups: [false, true].map((hasStick) => setupOf(buttonsOf(from), hasStick)) };
    }
    return this.guesses.setups[Number(this.named(name).some(({ hasStick }) => hasStick))];
  }

  /** How far a control is pressed, from 0 to 1, on the devices of that name. */
  travel(name: string, control: PadControl): number {
    return Math.max(0, ...this.named(name).map((device) => device.travel(control)));
  }

  addTo(input: PlayerInput): void {
    if (this.isReleased) return;
    for (const device of this.devices) {
      const { controls, isWheel } = this.setupOf(deviceOf(device.state));
      for (const name of HELD_CONTROLS) {
        for (const control of controls[name]) {
          const travel = device.travel(control);
          if ("axis" in control && (name === "left" || name === "right")) {
            const lock = isWheel ? travel : beyondDeadZone(travel, this.preferences().deadZone) ** STICK_CURVE;
            input.stick += name === "left" ? -lock : lock;
          } else {
            input[name] = Math.max(input[name], beyondDeadZone(travel, PEDAL_DEAD_ZONE));
            input.hasPedal ||= name === "accelerate" && travel > PEDAL_DEAD_ZONE;
          }
        }
      }
    }
  }

  private named(name: string): Device[] {
    return this.devices.filter(({ state }) => deviceOf(state) === name);
  }
}
