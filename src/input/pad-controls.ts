import { clamp } from "../math/scalar.ts";
import { type Bindable, type Table, tableOf } from "./bindings.ts";

export interface PadButton {
  readonly button: number;
}

/** Part or all of an axis: a pedal, or one side of a wheel. `rest` and `full` are its readings when let go and pressed. */
export interface PadAxis {
  readonly axis: number;
  readonly rest: number;
  readonly full: number;
}

export type PadControl = PadButton | PadAxis;

/** How one kind of device is set up. */
export interface PadSetup {
  readonly controls: Table<PadControl>;
  /** A wheel steers evenly from its very centre, where a stick has a dead zone and a curve. */
  readonly isWheel: boolean;
}

/** What the browser tells of a device at one moment. */
export type PadState = Pick<Gamepad, "id" | "index" | "mapping" | "axes"> & {
  readonly buttons: readonly Pick<GamepadButton, "pressed" | "value">[];
};

/** All pads that the browser has mapped to its standard layout share one setup, under this name. */
export const STANDARD_PAD = "standard";
/** An axis that moves by less than this is only trembling. */
export const LEAST_TRAVEL = 0.15;
/** A hat switch is one axis that rests beyond 1, and has a reading for each of eight directions, 2/7 apart. */
const HAT_REST = 1.1;
const HAT_SLACK = 0.1;

export const STEERING = { left: { axis: 0, rest: 0, full: -1 }, right: { axis: 0, rest: 0, full: 1 } } as const;
const STICK: Partial<Table<PadAxis>> = { left: [STEERING.left], right: [STEERING.right] };

export const isIndex = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;

export function isPadControl(data: unknown): boolean {
  const { button, axis, rest, full } = Object(data) as Record<string, unknown>;
  if (button !== undefined) return isIndex(button);
  return isIndex(axis) && Number.isFinite(rest) && Number.isFinite(full) && rest !== full;
}

export const STANDARD_BUTTONS: Table<number> = {
  accelerate: [7],
  brake: [6],
  left: [14],
  right: [15],
  handbrake: [0],
  lookBehind: [10],
  shiftUp: [],
  shiftDown: [],
  automatic: [11],
  reset: [1],
  pause: [9],
  restart: [],
  camera: [3],
  nextCar: [5],
  previousCar: [4],
  takeOver: [2],
  rays: [12],
  inspector: [],
  unit: [],
  mute: [],
  help: [13],
  menu: [8],
};

/** A driver can't follow another car, so those buttons are paddles until a shift is given one of its own. */
const PADDLES: Partial<Record<Bindable, Bindable>> = { nextCar: "shiftUp", previousCar: "shiftDown" };

/** What a control that is bound to `name` does while the player drives. */
export function whileDriving(name: Bindable, { controls }: PadSetup): Bindable {
  const shift = PADDLES[name];
  return shift && controls[shift].length === 0 ? shift : name;
}

/** These buttons, and the first axis to steer with unless `hasStick` is false. */
export function setupOf(buttons: Table<number>, hasStick = true): PadSetup {
  const controls = tableOf<PadControl>((name) => [
    ...((hasStick && STICK[name]) || []),
    ...buttons[name].map((button) => ({ button })),
  ]);
  return { controls, isWheel: false };
}

export function buttonsOf({ controls }: PadSetup): Table<number> {
  return tableOf((name) => controls[name].flatMap((control) => ("button" in control ? [control.button] : [])));
}

/** What a device's setup is filed under. */
export function deviceOf({ id, mapping }: PadState): string {
  return mapping === "standard" ? STANDARD_PAD : id;
}

const isHat = ({ rest }: PadAxis): boolean => Math.abs(rest) > HAT_REST;

/** How far a control is pressed, from 0 to 1. */
export function travelOf(control: PadControl, pad: PadState): number {
  if ("button" in control) {
    const { value = 0, pressed = false } = pad.buttons[control.button] ?? {};
    return value || Number(pressed);
  }
  const { rest, full } = control;
  const reading = pad.axes[control.axis] ?? rest;
  if (isHat(control)) return Number(Math.abs(reading - full) < HAT_SLACK);
  return clamp((reading - rest) / (full - rest), 0, 1) || 0;
}

/** Whether one movement would work both. The two sides of a wheel, or of a pair of pedals on one axis, don't clash. */
export function clash(a: PadControl, b: PadControl): boolean {
  if ("button" in a || "button" in b) return "button" in a && "button" in b && a.button === b.button;
  if (a.axis !== b.axis) return false;
  if (isHat(a) && isHat(b)) return Math.abs(a.full - b.full) < HAT_SLACK;
  const areOpposite = (a.full - a.rest) * (b.full - b.rest) < 0;
  return !areOpposite || Math.abs(a.rest - b.rest) > 2 * LEAST_TRAVEL;
}
