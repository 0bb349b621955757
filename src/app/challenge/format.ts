import * as z from "zod/mini";
import type { CarChoice } from "../../car/spec.ts";
import { InputError } from "../../math/errors.ts";
import type { PackedGhost } from "../../race/replay/ghost.ts";
import { GhostLap } from "../../race/replay/ghost.ts";
import { FIRST_RULES } from "../../race/rules.ts";
import { type Conditions, TIMES, WEATHERS } from "../../track/conditions.ts";
import { isRecord } from "../../track/keys.ts";
import { parseTrackJson } from "../../track/parse-json.ts";
import { pathText } from "../../track/track-error.ts";
import type { Track } from "../../track/types.ts";
import { withoutModel } from "../cars/check-car.ts";
import { carOf, carSchema } from "../link/format.ts";
import { pack, partsOfLink, unpack } from "../link/packing.ts";
import { fromBase64, toBase64 } from "../storage/base64.ts";
import type { Run } from "./run.ts";
import { runSchema } from "./schema.ts";
import { FORMAT_NAME, LINK_PREFIX } from "./signature.ts";

const VERSION = 1;
const LONGEST_SENDER = 24;

/** Where and in what a lap was driven. */
export interface LapSetup {
  /** As it is in the dry. */
  readonly track: Track;
  readonly car: CarChoice;
  readonly conditions: Conditions;
}

/** A lap to beat, with all that it takes to drive it again. */
export interface Challenge extends Run, LapSetup {
  /** The rules version that it was driven under. */
  readonly rules: number;
  /** The name that its sender gave, which may be empty. */
  readonly from: string;
  /** The controls give it again, but only under the same rules. */
  readonly ghost: PackedGhost;
}

const content = z.extend(runSchema, {
  rules: z.int().check(z.gte(FIRST_RULES)),
  from: z.string().check(z.maxLength(LONGEST_SENDER)),
  track: z.record(z.string(), z.unknown()),
  car: carSchema,
  conditions: z.object({ time: z.optional(z.enum(TIMES)), weather: z.optional(z.enum(WEATHERS)) }),
  ghost: z.object({ start: z.number(), poses: z.int(), data: z.string() }),
});

/** A bundled track goes whole too, so that a release that reshapes it spoils no challenge. */
function toJson(challenge: Challenge): object {
  const { rules, from, time, lap, car, conditions, track, ticks, commands, controls, ghost } = challenge;
  return {
    ...{ format: FORMAT_NAME, version: VERSION, rules, from, time, lap },
    car: typeof car === "string" ? car : withoutModel(car),
    ...{ conditions, track: track.file, ticks, commands, controls },
    ghost: { start: ghost.start, poses: ghost.poses, data: toBase64(ghost.data) },
  };
}

function refuseNewer(version: number): void {
  if (version <= VERSION) return;
  throw new InputError(
    `This challenge is version ${version}, from a newer Whisker; this one reads version ${VERSION}.`,
  );
}

function ghostOf({ ghost, time }: z.infer<typeof content>): PackedGhost {
  try {
    const packed = { ...ghost, time, data: fromBase64(ghost.data) };
    // It throws if the lap is damaged.
    new GhostLap(packed);
    return packed;
  } catch {
    throw new InputError("Its ghost is damaged.");
  }
}

function fromJson(json: unknown): Challenge {
  if (!isRecord(json) || json.format !== FORMAT_NAME || !Number.isInteger(json.version)) {
    throw new InputError("This is not a Whisker challenge.");
  }
  refuseNewer(Number(json.version));
  const { data, error } = content.safeParse(json);
  try {
    if (error) throw new InputError(`Its ${pathText(error.issues[0].path as string[])} is missing or not allowed.`);
    return { ...data, track: parseTrackJson(data.track), car: carOf(data.car), ghost: ghostOf(data) };
  } catch (fault) {
    throw fault instanceof InputError ? new InputError(`This challenge cannot be opened. ${fault.message}`) : fault;
  }
}

export function writeChallengeFile(challenge: Challenge): string {
  return `${JSON.stringify(toJson(challenge))}\n`;
}

/** Throws an `InputError` for a file that is damaged or too new. It says nothing of whether the time is true. */
export function readChallengeFile(text: string): Challenge {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError("This challenge is damaged or cut short. Ask for it again.");
  }
  return fromJson(json);
}

/** The `#challenge=…` part of an address, or null if it is too large for one. */
export async function writeChallengeLink(challenge: Challenge): Promise<string | null> {
  const data = await pack(toJson(challenge));
  return data && `${LINK_PREFIX}${VERSION}.${data}`;
}

/** As `readChallengeFile`, from `location.hash`. */
export async function readChallengeLink(hash: string): Promise<Challenge> {
  const { version, data } = partsOfLink(hash);
  refuseNewer(version);
  return fromJson(await unpack(data));
}
