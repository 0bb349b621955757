import * as z from "zod/mini";
import { InputError } from "../math/errors.ts";
import { DEGREE } from "../math/units.ts";
import { describeValue, isRecord, must, unknownKeyMessage } from "../track/keys.ts";
import { pathText } from "../track/track-error.ts";
import { SENSE_NAMES } from "./observation.ts";
import type { EnvironmentOptions, EnvironmentSettings } from "./types.ts";

/** As many as a driver may ask for. */
const MOST_RAYS = 64;

/** Version 1. Results are compared by these, so they never change: other defaults get another version. */
export const DEFAULTS: EnvironmentSettings = {
  version: 1,
  observation: {
    edgeRays: [-90, -50, -30, -19, -12, -7, -3.5, -1.5, 0, 1.5, 3.5, 7, 12, 19, 30, 50, 90].map(
      (angle) => angle * DEGREE,
    ),
    trafficRays: [],
    rayLength: 200,
    senses: ["speed", "sideSpeed", "yawRate", "lastSteer"],
    roadAhead: [],
  },
  action: { controls: "simple", repeat: 6, creep: 0 },
  reward: { progress: 0.01, time: 0, edge: 0, offRoad: -0.5, contact: -0.5, steering: 0, failure: -2 },
  ending: { offRoad: 0, contact: true, stall: 3, seconds: 60, laps: null },
  start: { place: "anywhere", offset: 0.7, heading: 0.1, speed: 30 },
  marshals: false,
};

function numberIn(least: number, most: number) {
  const wording = must(`a number from ${least} to ${most}`);
  return z.number(wording).check(z.gte(least, wording), z.lte(most, wording));
}

const oneOf = <const Name extends string>(...names: Name[]) => z.enum(names, must(`one of ${names.join(", ")}`));
const listOf = (item: z.ZodMiniType) =>
  z.array(item, must("a list")).check(z.maxLength(MOST_RAYS, must(`a list of at most ${MOST_RAYS}`)));
const flag = z.boolean(must("true or false"));
const angles = listOf(
  z
    .number(must("radians"))
    .check(z.refine((angle) => Math.abs(angle) <= 2 * Math.PI, must("radians, not degrees: from -2π to 2π"))),
);
const weight = numberIn(-1e6, 1e6);

const schema = z.object({
  version: z.literal(1, must("1, the only version that this release has")),
  observation: z.object({
    edgeRays: angles,
    trafficRays: angles,
    rayLength: numberIn(1, 500),
    senses: listOf(oneOf(...SENSE_NAMES)),
    roadAhead: listOf(numberIn(-1000, 1000)),
  }),
  action: z.object({
    controls: oneOf("simple", "raw"),
    repeat: numberIn(1, 60).check(z.multipleOf(1, must("a whole number"))),
    creep: numberIn(0, 200),
  }),
  reward: z.object({
    progress: weight,
    time: weight,
    edge: weight,
    offRoad: weight,
    contact: weight,
    steering: weight,
    failure: weight,
  }),
  ending: z.object({
    offRoad: z.nullable(numberIn(0, 100)),
    contact: flag,
    stall: z.nullable(numberIn(0.1, 1e6)),
    seconds: z.nullable(numberIn(0.01, 1e6)),
    laps: z.nullable(numberIn(0.01, 1000)),
  }),
  start: z.object({
    place: oneOf("anywhere", "line"),
    offset: numberIn(0, 1),
    heading: numberIn(0, Math.PI),
    speed: numberIn(0, 200),
  }),
  marshals: flag,
});

/** An error, where a race only warns: a misspelt setting would spoil an experiment unseen. */
export function requireKnownKeys(given: unknown, known: readonly string[], name: string): void {
  if (!isRecord(given)) throw new InputError(`${name} must be an object, not ${describeValue(given)}.`);
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray === undefined) return;
  const message = unknownKeyMessage(stray, known, ` in ${name}`).replace(" is ignored", "");
  throw new InputError(`${message} The keys are ${known.join(", ")}.`);
}

function withDefaults(given: unknown, defaults: unknown, name: string): unknown {
  if (given === undefined) return defaults;
  if (!isRecord(defaults)) return given;
  requireKnownKeys(given, Object.keys(defaults), name);
  const fields = given as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(defaults).map(([key, value]) => [key, withDefaults(fields[key], value, key)]),
  );
}

/** A checked copy of the options' settings, with every default filled in. */
export function settingsOf(options: EnvironmentOptions): EnvironmentSettings {
  const { version, observation, action, reward, ending, start, marshals } = options;
  const given = { version, observation, action, reward, ending, start, marshals };
  const { data, error } = schema.safeParse(withDefaults(given, DEFAULTS, "the options"));
  if (error)
    throw new InputError(`${pathText(error.issues[0].path as (string | number)[])} ${error.issues[0].message}.`);
  const settings = data as EnvironmentSettings;
  const { edgeRays, trafficRays, senses, roadAhead } = settings.observation;
  const rays = edgeRays.length + trafficRays.length;
  if (rays > MOST_RAYS) throw new InputError(`A car may have ${MOST_RAYS} rays in all, not ${rays}.`);
  if (rays + senses.length + roadAhead.length === 0) throw new InputError("The observation is empty.");
  return settings;
}
