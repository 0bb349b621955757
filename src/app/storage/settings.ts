import type { SpeedType } from "../../math/units.ts";
import { MOST_CARS, MOST_LAPS } from "../../race/plan.ts";
import { TIMES, type TimeOfDay, WEATHERS, type Weather } from "../../track/conditions.ts";
import { CAMERAS, type CameraName, QUALITIES, type Quality } from "../../view/types.ts";
import { CUPS } from "../championship/cups.ts";
import { MEDALS } from "../medals/medal.ts";
import { isLevel, type Level } from "../session/grid.ts";
import { MENU_MODES, type MenuMode } from "../session/types.ts";
import { fieldsOf, type RecordFormat, type Store, type StoredRecord, storedRecord } from "./record.ts";

export const LONGEST_PLAYER_NAME = 12;
const GHOSTS = ["best", ...MEDALS] as const;
export const PACE_NOTES = ["stages", "always", "off"] as const;

/** The display settings, and the start menu's last choices. */
export interface SettingValues {
  unit: SpeedType;
  quality: Quality;
  camera: CameraName;
  paceNotes: (typeof PACE_NOTES)[number];
  track: string;
  /** The player's, or "" for "You". */
  name: string;
  /** As #rrggbb, or "" for that of their slot on the grid. */
  colour: string;
  mode: MenuMode;
  /** Whose lap a time trial is run against. */
  ghost: (typeof GHOSTS)[number];
  /** The championship. */
  cup: string;
  /** A preset's name, or a document's id. */
  car: string;
  /** The car to give back when the drift mode is left. */
  carBeforeDrift: string;
  /** Whether a car that has the assist may use it. */
  abs: boolean;
  traction: boolean;
  /** Whether the road shows a line that turns red where the car must brake. */
  brakeLine: boolean;
  opponents: number;
  /** Beside two players at one screen. */
  aiCars: number;
  level: Level;
  /** Undefined until the player chooses: see `lapsToRace`. */
  laps: number | undefined;
  /** Whether cars start a stage one at a time. */
  oneByOne: boolean;
  time: TimeOfDay;
  weather: Weather;
}

const DEFAULTS: SettingValues = {
  unit: "KPH",
  quality: "auto",
  camera: "chase",
  paceNotes: "stages",
  track: "grand-prix",
  name: "",
  colour: "",
  mode: "drive",
  ghost: "best",
  cup: "karts",
  car: "gt",
  carBeforeDrift: "gt",
  abs: true,
  traction: true,
  brakeLine: true,
  opponents: 7,
  aiCars: 0,
  level: "racer:easy",
  laps: undefined,
  oneByOne: true,
  time: "day",
  weather: "dry",
};

/** Until the player says otherwise a race is a sprint, so that a first visit ends at the flag within three minutes. */
export function lapsToRace({ laps, mode }: Pick<SettingValues, "laps" | "mode">): number {
  return laps ?? (mode === "drive" ? 1 : 3);
}

/** The drift mode brings its own car, and gives the last one back unless the player has since chosen another. */
export function changesForMode(
  mode: MenuMode,
  { mode: last, car, carBeforeDrift }: SettingValues,
): Partial<SettingValues> {
  if ((mode === "drift") === (last === "drift")) return { mode };
  if (mode === "drift") return { mode, car: "drift", carBeforeDrift: car };
  return { mode, car: car === "drift" ? carBeforeDrift : car };
}

const oneOf = (choices: readonly unknown[]) => (value: unknown) => choices.includes(value);
const upTo = (most: number) => (value: unknown) =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;

const IS_VALID: Record<keyof SettingValues, (value: unknown) => boolean> = {
  unit: oneOf(["KPH", "MPH"]),
  quality: oneOf(QUALITIES),
  camera: oneOf(CAMERAS),
  paceNotes: oneOf(PACE_NOTES),
  track: (value) => typeof value === "string",
  name: (value) => typeof value === "string" && value.length <= LONGEST_PLAYER_NAME,
  colour: (value) => typeof value === "string" && /^(#[\da-f]{6})?$/.test(value),
  mode: oneOf(MENU_MODES),
  ghost: oneOf(GHOSTS),
  cup: oneOf(Object.keys(CUPS)),
  car: (value) => typeof value === "string",
  carBeforeDrift: (value) => typeof value === "string",
  abs: oneOf([true, false]),
  traction: oneOf([true, false]),
  brakeLine: oneOf([true, false]),
  opponents: upTo(MOST_CARS - 1),
  aiCars: (value) => value === 0 || upTo(MOST_CARS - 2)(value),
  level: isLevel,
  laps: upTo(MOST_LAPS),
  oneByOne: oneOf([true, false]),
  time: oneOf(TIMES),
  weather: oneOf(WEATHERS),
};

/** Field by field, so that one bad value costs no other. */
function readSettings(data: unknown): Partial<SettingValues> {
  const fields = fieldsOf(data);
  const valid = Object.entries(IS_VALID).filter(([name, isValid]) => isValid(fields[name]));
  return Object.fromEntries(valid.map(([name]) => [name, fields[name]]));
}

const SETTINGS_FORMAT: RecordFormat<Partial<SettingValues>> = { version: 1, read: readSettings };

export class Settings {
  values: Readonly<SettingValues>;
  private readonly record: StoredRecord<Partial<SettingValues>>;
  private readonly listeners = new Set<(changes: Partial<SettingValues>) => void>();

  /** `overrides`, from the page's address, hold for this visit and are not stored. */
  constructor(overrides: Partial<SettingValues> = {}, store?: () => Store) {
    this.record = storedRecord("settings", SETTINGS_FORMAT, store);
    this.values = { ...DEFAULTS, ...this.record.load(), ...overrides };
    this.record.watch((stored) => {
      const isNew = ([name, value]: [string, unknown]) =>
        !(name in overrides) && value !== this.values[name as keyof SettingValues];
      this.apply(Object.fromEntries(Object.entries(stored).filter(isNew)));
    });
  }

  /** Stores only what changed, over what is stored now, which another tab may have written. */
  change(changes: Partial<SettingValues>): void {
    this.record.merge({}, changes);
    this.apply(changes);
  }

  /** Calls back now with every value, and with those that change, in any tab. Returns the function that stops it. */
  watch(listener: (changes: Partial<SettingValues>) => void): () => void {
    this.listeners.add(listener);
    listener(this.values);
    return () => this.listeners.delete(listener);
  }

  private apply(changes: Partial<SettingValues>): void {
    this.values = { ...this.values, ...changes };
    for (const listener of this.listeners) listener(changes);
  }
}
