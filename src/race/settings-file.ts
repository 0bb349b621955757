import { closest, distance } from "fastest-levenshtein";
import { CAR_TUNING_RANGES } from "../car/tuning.ts";
import { CLASSIC_NUMBERS, CLASSIC_SWITCHES } from "../drivers/classic/labels.ts";
import type { DriverTuning } from "../drivers/driver.ts";
import { InputError } from "../math/errors.ts";
import { type JsonPath, linesOf, readJson } from "../track/import/json.ts";
import { printable, readText } from "../track/import/text.ts";
import { describeValue, isRecord } from "../track/keys.ts";
import { MOST_CARS } from "./plan.ts";
import { PARTS, type Part, type RaceSettings, type Tuning } from "./settings.ts";

const VERSION = 1;
const MOST_LISTED = 20;

/** The least and the most of each number; null marks a switch. */
const RANGES: Record<Part, Readonly<Record<string, readonly [number, number] | null>>> = {
  driver: Object.fromEntries([
    ...Object.entries(CLASSIC_NUMBERS).map(([name, { min, max }]) => [name, [min, max]]),
    ...Object.keys(CLASSIC_SWITCHES).map((name) => [name, null]),
  ]),
  car: CAR_TUNING_RANGES,
};

function adviceOn(key: string, known: readonly string[]): string {
  const typed = key.slice(0, 60).toLowerCase();
  const home = PARTS.find((part) => Object.keys(RANGES[part]).some((name) => name.toLowerCase() === typed));
  if (home) return `It belongs inside "${home}".`;
  const lowered = known.map((name) => name.toLowerCase());
  const nearest = closest(typed, lowered);
  const isNear = distance(typed, nearest) <= Math.max(2, nearest.length / 4);
  return isNear ? `Did you mean "${known[lowered.indexOf(nearest)]}"?` : `The keys here are ${known.join(", ")}.`;
}

/** Walks parsed JSON, keeping what is sound and noting every fault. */
class Checker {
  readonly faults: { path: JsonPath; message: string }[] = [];

  settings(value: unknown): RaceSettings {
    const fields = this.fields(value, ["version", ...PARTS, "cars"], []);
    const version = fields.get("version");
    if (typeof version === "number" && Number.isInteger(version) && version > VERSION) {
      throw new InputError(
        `These settings are version ${version}, from a newer Whisker; this one reads version ${VERSION}.`,
      );
    }
    if (version === undefined) this.fault([], `"version": ${VERSION} is missing.`);
    else if (version !== VERSION) this.fault(["version"], `must be ${VERSION}, not ${describeValue(version)}.`);

    const cars = new Map<number, Tuning>();
    for (const [key, own] of this.entries(fields.get("cars"), ["cars"])) {
      const path = ["cars", key];
      if (/^[1-9]\d*$/.test(key) && Number(key) <= MOST_CARS)
        cars.set(Number(key) - 1, this.tuning(this.fields(own, PARTS, path), path));
      else this.fault(path, `a car is named by its place on the grid, from "1" to "${MOST_CARS}".`);
    }
    return { ...this.tuning(fields, []), cars };
  }

  values(part: Part, value: unknown, path: JsonPath): DriverTuning {
    const values: Record<string, number | boolean> = {};
    for (const [name, given] of this.fields(value, Object.keys(RANGES[part]), path)) {
      const range = RANGES[part][name];
      const fits = range
        ? typeof given === "number" && given >= range[0] && given <= range[1]
        : typeof given === "boolean";
      const wanted = range ? `a number from ${range[0]} to ${range[1]}` : "true or false";
      if (fits) values[name] = given as number | boolean;
      else this.fault([...path, name], `must be ${wanted}, not ${describeValue(given)}.`);
    }
    return values;
  }

  /** Throws if anything was wrong. With the file's text, each fault is given its line. */
  finish(text?: string): void {
    const { faults } = this;
    if (faults.length === 0) return;
    const listed = faults.slice(0, MOST_LISTED);
    const lines =
      text === undefined
        ? []
        : linesOf(
            text,
            listed.map(({ path }) => path),
          );
    const messages = listed.map(({ path, message }, index) => {
      const place = [lines[index] && `Line ${lines[index]}`, printable(path.join(".").slice(0, 80))]
        .filter(Boolean)
        .join(", ");
      return place ? `${place}: ${message}` : message;
    });
    if (faults.length > MOST_LISTED) messages.push(`and ${faults.length - MOST_LISTED} more`);
    throw new InputError(
      faults.length === 1 ? messages[0] : `The settings have ${faults.length} faults:\n  ${messages.join("\n  ")}`,
    );
  }

  private tuning(fields: Map<string, unknown>, path: JsonPath): Tuning {
    const read = (part: Part): DriverTuning => this.values(part, fields.get(part), [...path, part]);
    return { driver: read("driver"), car: read("car") };
  }

  /** An object's known keys in their proper case. An unknown key is a fault: ignoring it would spoil an experiment. */
  private fields(value: unknown, known: readonly string[], path: JsonPath): Map<string, unknown> {
    const fields = new Map<string, unknown>();
    for (const [key, field] of this.entries(value, path)) {
      const name = known.find((name) => name.toLowerCase() === key.trim().toLowerCase());
      if (name === undefined) this.fault([...path, key], `unknown key. ${adviceOn(key, known)}`);
      else if (fields.has(name)) this.fault([...path, name], "is given twice, in different cases.");
      else fields.set(name, field);
    }
    return fields;
  }

  private entries(value: unknown, path: JsonPath): [string, unknown][] {
    if (isRecord(value)) return Object.entries(value).filter(([key]) => key !== "$schema");
    if (value !== undefined) this.fault(path, `must be an object in { }, not ${describeValue(value)}.`);
    return [];
  }

  private fault(path: JsonPath, message: string): void {
    this.faults.push({ path, message });
  }
}

/** Reads a settings file however it was saved. Throws an `InputError` that lists every fault. */
export function readSettings(source: string | Uint8Array): { settings: RaceSettings; warnings: readonly string[] } {
  const { value, text, warnings } = readJson(readText(source));
  if (!isRecord(value))
    throw new InputError(
      `Settings are an object such as { "version": 1, "car": { "grip": 0.8 } }, not ${describeValue(value)}.`,
    );
  if ("points" in value) throw new InputError("This is a track, not a settings file.");
  const checker = new Checker();
  const settings = checker.settings(value);
  checker.finish(text);
  return { settings, warnings };
}

/** Checks one driver's or one car's values, by the same rules as a file's. */
export function checkTuning(part: Part, value: unknown): DriverTuning {
  const checker = new Checker();
  const values = checker.values(part, value, [part]);
  checker.finish();
  return values;
}

export function settingsToJson({ driver, car, cars }: RaceSettings): string {
  const singles = Object.fromEntries([...cars].map(([slot, own]) => [slot + 1, own]));
  return `${JSON.stringify({ version: VERSION, driver, car, cars: singles }, null, 2)}\n`;
}
