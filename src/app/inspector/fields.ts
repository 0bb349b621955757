import type { CarSpec } from "../../car/spec.ts";
import { CAR_TUNING_RANGES, carTuningOf } from "../../car/tuning.ts";
import type { CarTuning } from "../../car/types.ts";
import {
  CLASSIC_NUMBERS,
  CLASSIC_SWITCHES,
  type NumberSetting,
  type SettingLabel,
} from "../../drivers/classic/labels.ts";
import { CLASSIC_DEFAULTS, type ClassicSettings } from "../../drivers/classic/settings.ts";
import type { CarFrame } from "../../race/frame.ts";
import { type Part, tuningOf } from "../../race/settings.ts";
import type { SettingsPane } from "../instruments/settings-pane.ts";
import type { Tuner } from "./tuner.ts";

export type DriverSetting = keyof ClassicSettings;
export const DRIVER_SETTINGS: Record<DriverSetting, SettingLabel | NumberSetting> = {
  ...CLASSIC_SWITCHES,
  ...CLASSIC_NUMBERS,
};

/** Whose values a field shows and sets. */
interface Subject {
  /** The car whose defaults show. */
  car(): CarFrame;
  spec(): CarSpec;
  /** The slot that a change applies to, or undefined for all. */
  slot(): number | undefined;
}

interface Field {
  label: string;
  hint: string;
  range?: readonly [number, number];
  /** The stored value for each unit shown. */
  scale?: number;
}

const CAR_FIELDS: Record<keyof CarTuning, Field> = {
  mass: { label: "mass (kg)", hint: "Springs and brakes grow with it; power does not" },
  power: { label: "power (kW)", hint: "With drag, it sets the top speed", scale: 1000 },
  grip: { label: "grip", hint: "A factor on the tyres: 0.7 is like rain, and 0.2 like ice" },
  frontDrive: { label: "front drive", hint: "The front axle's share: 0 is rear drive, and 1 front drive" },
  abs: { label: "ABS", hint: "Without it, hard braking locks the wheels" },
  traction: { label: "traction control", hint: "Without it, the throttle can spin the wheels" },
  towDrag: { label: "slipstream drag", hint: "The factor on drag in a tow; 1 turns the slipstream off" },
  frontRayLength: { label: "front ray (m)", hint: "Brakes for corners, and for a car dead ahead" },
  outerRayLength: { label: "outer rays (m)", hint: "The two beside the front ray, which find a tow" },
  diagonalRayLength: { label: "diagonals (m)", hint: "They find walls and cars to steer away from" },
  diagonalRayAngle: { label: "diagonals (°)", hint: "Degrees from the nose" },
  rearRayLength: { label: "rear rays (m)", hint: "They find a car alongside, and room to reverse" },
  rearRayAngle: { label: "rear rays (°)", hint: "Degrees from the nose" },
};

function defaultOf(part: Part, name: string, subject: Subject): number | boolean {
  if (part === "car") return carTuningOf(subject.spec())[name as keyof CarTuning];
  // In a race each classic driver has a line of its own.
  const own: Partial<ClassicSettings> | undefined = subject.car().insight?.defaults;
  return own?.[name as DriverSetting] ?? CLASSIC_DEFAULTS[name as DriverSetting];
}

/** Adds live fields to a pane. Each shows the value in force, and is marked while that is not its default. */
export class TuningFields {
  private readonly marks: (() => void)[] = [];

  constructor(
    private readonly pane: SettingsPane,
    private readonly tuner: Tuner,
    private readonly subject: Subject,
  ) {}

  addDriver(names: readonly DriverSetting[]): void {
    for (const name of names) {
      const setting = DRIVER_SETTINGS[name];
      const field: Field = { label: name, hint: setting.label };
      if ("unit" in setting) {
        field.range = [setting.min, setting.max];
        if (setting.unit) field.hint += ` (${setting.unit})`;
      }
      this.add("driver", name, field);
    }
  }

  addCar(names: readonly (keyof CarTuning)[]): void {
    for (const name of names)
      this.add("car", name, { ...CAR_FIELDS[name], range: CAR_TUNING_RANGES[name] ?? undefined });
  }

  refresh(): void {
    this.pane.refresh();
    for (const mark of this.marks) mark();
  }

  private add(part: Part, name: string, { label, hint, range, scale = 1 }: Field): void {
    const { pane, tuner, subject } = this;
    const standard = (): number | boolean => defaultOf(part, name, subject);
    const get = (): number | boolean => tuningOf(tuner.settings, part, subject.slot())[name] ?? standard();
    const set = (value: number | boolean): void => {
      const slot = subject.slot();
      // A value put back to what it would be anyway is taken out, so that the car counts as unchanged again.
      const inherited = (slot === undefined ? undefined : tuningOf(tuner.settings, part)[name]) ?? standard();
      const isSameForAll = part === "car" || typeof value === "boolean";
      tuner.set(part, name, isSameForAll && value === inherited ? undefined : value, slot);
    };
    const row = range
      ? pane.number({
          label,
          hint,
          min: range[0] / scale,
          max: range[1] / scale,
          get: () => Number(get()) / scale,
          set: (value) => set(value * scale),
        })
      : pane.toggle({ label, hint, get: () => Boolean(get()), set });
    this.marks.push(() => row.element.classList.toggle("changed", get() !== standard()));
  }
}
