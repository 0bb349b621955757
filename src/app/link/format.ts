import * as z from "zod/mini";
import { validateCar } from "../../car/file/validate.ts";
import type { CarChoice } from "../../car/spec.ts";
import { PRESET_NAMES } from "../../car/types.ts";
import { InputError } from "../../math/errors.ts";
import { checkCommand } from "../../race/commands.ts";
import { LONGEST_INTERVAL, MOST_CARS, MOST_LAPS, SHORTEST_INTERVAL } from "../../race/plan.ts";
import { FIRST_RULES, RULES_VERSION } from "../../race/rules.ts";
import { checkTuning } from "../../race/settings-file.ts";
import type { Command } from "../../race/types.ts";
import { conditionsOf, TIMES, WEATHERS } from "../../track/conditions.ts";
import { quoted } from "../../track/import/text.ts";
import { parseTrackJson } from "../../track/parse-json.ts";
import { pathText } from "../../track/track-error.ts";
import type { Track } from "../../track/types.ts";
import { withoutModel } from "../cars/check-car.ts";
import { isLevel } from "../session/grid.ts";
import { MODES, type RaceSetup } from "../session/types.ts";
import { bundledTrack, TRACK_IDS } from "../tracks/catalogue.ts";
import { pack, partsOfLink, unpack } from "./packing.ts";

/** Version 2 carries a car file, or rain. Any other link is still written as version 1, which earlier releases open. */
const VERSION = 2;
const MOST_COMMANDS = 10_000;
const MOST_OBSTACLES = 500;

const whole = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));

export const carSchema = z.union([z.enum(PRESET_NAMES), z.record(z.string(), z.unknown())]);

/** Names and numbers only: a driver is one of the built-in names, and so a link can never carry or fetch code. */
const content = z.object({
  rules: z._default(whole(FIRST_RULES, Number.MAX_SAFE_INTEGER), FIRST_RULES),
  track: z.union([z.string(), z.record(z.string(), z.unknown())]),
  mode: z.enum(MODES),
  drivers: z.array(z.string().check(z.refine(isLinkable))).check(z.minLength(1), z.maxLength(MOST_CARS)),
  cars: whole(1, MOST_CARS),
  car: carSchema,
  laps: whole(1, MOST_LAPS),
  startInterval: z.optional(whole(SHORTEST_INTERVAL, LONGEST_INTERVAL)),
  time: z.optional(z.enum(TIMES)),
  weather: z.optional(z.enum(WEATHERS)),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
  commands: z
    .array(
      z.object({
        tick: whole(0, Number.MAX_SAFE_INTEGER),
        command: z.looseObject({ type: z.enum(["tuneCar", "tuneDriver", "dropObstacle", "handBack"]) }),
      }),
    )
    .check(z.maxLength(MOST_COMMANDS)),
});

/** Whether a link can name this driver. */
export function isLinkable(driver: unknown): driver is string {
  return driver === "convoy" || (isLevel(driver) && driver !== "mixed");
}

const obstaclesIn = (commands: readonly { command: { type: string } }[]): number =>
  commands.filter(({ command }) => command.type === "dropObstacle").length;

/** The `#race=…` part of an address. The setup's drivers must all be linkable. */
export async function writeLink(setup: RaceSetup): Promise<string> {
  const { track, trackId, mode, drivers, cars, laps, seed, commands = [] } = setup;
  const car = typeof setup.car === "string" ? setup.car : withoutModel(setup.car);
  if (commands.length > MOST_COMMANDS || obstaclesIn(commands) > MOST_OBSTACLES) {
    throw new InputError("This race has had too many changes for a link. Restart it with its settings, and copy that.");
  }
  const isBundled = trackId !== undefined && TRACK_IDS.includes(trackId) && bundledTrack(trackId) === track;
  const race = { track: isBundled ? trackId : track.file, mode, drivers, cars, car, laps, seed, commands };
  const startInterval = (!track.closed && setup.startInterval) || undefined;
  const data = await pack({ rules: RULES_VERSION, ...race, startInterval, ...conditionsOf(setup) });
  if (data === null) throw new InputError("This track is too large for a link. Share it as a file, with the settings.");
  return `#race=${typeof car === "string" && setup.weather !== "rain" ? 1 : VERSION}.${data}`;
}

function trackOf(given: string | object): { track: Track; trackId?: string } {
  if (typeof given !== "string") return { track: parseTrackJson(given), trackId: undefined };
  if (TRACK_IDS.includes(given)) return { track: bundledTrack(given), trackId: given };
  throw new InputError(`This Whisker has no track called ${quoted(given)}.`);
}

export function carOf(given: z.infer<typeof carSchema>): CarChoice {
  return typeof given === "string" ? given : withoutModel(validateCar(given).file);
}

function commandOf(given: { type: string; tuning?: unknown }, cars: number): Command {
  if (!given.type.startsWith("tune")) return checkCommand(given as Command, cars);
  const tuning = checkTuning(given.type === "tuneCar" ? "car" : "driver", given.tuning);
  return checkCommand({ ...given, tuning } as Command, cars);
}

/**
 * The race in `location.hash`, and the rules version that it was shared under. Throws an `InputError` for a link that
 * is damaged, too large or too new.
 */
export async function readLink(hash: string): Promise<RaceSetup & { readonly rules: number }> {
  const { version, data } = partsOfLink(hash);
  if (version > VERSION) {
    throw new InputError(`This link is version ${version}, from a newer Whisker; this one reads version ${VERSION}.`);
  }
  const parsed = content.safeParse(await unpack(data));
  try {
    if (!parsed.success) {
      const place = pathText(parsed.error.issues[0].path as (string | number)[]) || "content";
      throw new InputError(`Its ${place} is missing or not allowed.`);
    }
    const { track, car, commands, ...rest } = parsed.data;
    if (obstaclesIn(commands) > MOST_OBSTACLES) throw new InputError(`It drops over ${MOST_OBSTACLES} obstacles.`);
    const checked = commands.map(({ tick, command }) => ({ tick, command: commandOf(command, rest.cars) }));
    return { ...rest, ...trackOf(track), car: carOf(car), commands: checked };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`This link cannot be opened. ${error.message}`) : error;
  }
}
