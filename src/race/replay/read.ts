import { strFromU8 } from "fflate";
import * as z from "zod/mini";
import { chooseCar } from "../../car/choice.ts";
import { PRESET_NAMES } from "../../car/types.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import { buildTrack } from "../../track/build.ts";
import { TIMES, WEATHERS } from "../../track/conditions.ts";
import { LIMITS } from "../../track/limits.ts";
import { validateTrackFile } from "../../track/schema.ts";
import { pathText } from "../../track/track-error.ts";
import type { Track } from "../../track/types.ts";
import { listOf } from "../list-schema.ts";
import { carResultSchema } from "../result-schema.ts";
import { FIRST_RULES } from "../rules.ts";
import { inflateAtMost } from "./inflate.ts";
import {
  CHUNK_TICKS,
  CONTROL_CHANNELS,
  FIRST_CONTROL_CHANNELS,
  type Recording,
  type RecordingHeader,
} from "./recording.ts";
import { isRecording, SIGNATURE } from "./signature.ts";
import { BLOCKS_AT, CHECKSUM_AT, checksumOf, FORMAT_VERSION, LENGTH_AT, TEXT_LENGTH_AT, VERSION_AT } from "./write.ts";

// Far beyond any real race; they keep a damaged file from asking for all memory.
const MOST_TEXT = 256_000_000;
const MOST_CARS = 2000;
const MOST_EVENTS = 2_000_000;
/** A header's text may be this long, and this many times the file's length more. A real one packs to a third or so. */
const FREE_TEXT = 4_000_000;
const MOST_GROWTH = 64;

const count = (least: number, most = Number.MAX_SAFE_INTEGER) => z.int().check(z.gte(least), z.lte(most));
const times = listOf(z.number());
const box = z.object({
  x: z.number(),
  y: z.number(),
  z: z.number(),
  size: z.tuple([z.number(), z.number(), z.number()]),
});
/** Playback needs only the obstacles. The race checks the other commands as it is given them. */
const command = z
  .looseObject({ type: z.string(), obstacle: z.optional(box) })
  .check(z.refine(({ type, obstacle }) => type !== "dropObstacle" || obstacle !== undefined));
const car = z.object({
  name: z.string(),
  driver: z.string(),
  preset: z.enum(PRESET_NAMES),
  file: z.optional(count(0)),
  startTime: z.optional(z.number().check(z.gte(0))),
  laps: times,
  sectors: times,
});

const within = (most: number) => z.number().check(z.gte(-most), z.lte(most));
const start = z.object({
  distance: within(1e6),
  offset: within(1e3),
  heading: z.optional(within(Math.PI)),
  speed: z.optional(within(200)),
});
const seconds = z.optional(z.number().check(z.positive()));
const result = z.object({
  version: z.literal(1),
  track: z.object({ name: z.string(), length: z.number() }),
  seed: z.number(),
  laps: count(1),
  timeLimit: seconds,
  startInterval: seconds,
  ticks: count(0),
  hash: z.string(),
  cars: listOf(carResultSchema, 1, MOST_CARS),
});

const headerSchema = z.object({
  rules: z.optional(count(FIRST_RULES)),
  hosted: z.optional(z.literal(true)),
  track: z.unknown(),
  seed: z.number(),
  laps: count(1),
  retireStalled: z.boolean(),
  marshals: z.optional(z.literal(false)),
  starts: z.optional(listOf(start, 1, MOST_CARS)),
  startInterval: seconds,
  time: z.optional(z.enum(TIMES)),
  weather: z.optional(z.enum(WEATHERS)),
  turningRadius: z.optional(z.number().check(z.gte(LIMITS.tightestTurn), z.lte(LIMITS.widestTurn))),
  timeLimit: seconds,
  cars: listOf(car, 1, MOST_CARS),
  carFiles: z.optional(listOf(z.looseObject({}), 0, MOST_CARS)),
  ticks: count(1),
  steerSteps: count(1),
  pedalSteps: count(1),
  controlChannels: z.optional(count(FIRST_CONTROL_CHANNELS, CONTROL_CHANNELS)),
  commands: listOf(z.object({ tick: count(0), command })),
  chunks: listOf(z.object({ events: count(0, MOST_EVENTS), hash: z.string() })),
  complete: z.boolean(),
  result,
});

function damaged(how: string): InputError {
  return new InputError(`The recording is damaged: ${how}.`);
}

/** Opens a recording's file and builds its track. Throws an `InputError` that says what is wrong with a bad one. */
export function readRecording(file: Uint8Array): Recording & { readonly track: Track } {
  const numbers = new DataView(file.buffer, file.byteOffset, file.length);
  const numberAt = (at: number): number => numbers.getUint32(at, true);
  checkWhole(file, numberAt);

  const blocks: Uint8Array[] = [];
  for (let at = BLOCKS_AT; at < file.length; ) {
    const end = at + 4 > file.length ? Infinity : at + 4 + numberAt(at);
    if (end > file.length) throw damaged("its last part runs past the end of the file");
    blocks.push(file.subarray(at + 4, end));
    at = end;
  }
  const [text, ...chunks] = blocks;
  const textLength = numberAt(TEXT_LENGTH_AT);
  if (textLength > Math.min(MOST_TEXT, FREE_TEXT + MOST_GROWTH * file.length)) {
    throw damaged(`its header claims ${Math.round(textLength / 1e6)} MB, far too much for a file of this size`);
  }
  const header = readHeader(text, textLength);
  if (chunks.length !== header.chunks.length || chunks.length !== Math.ceil(header.ticks / CHUNK_TICKS)) {
    throw damaged(`${chunks.length} parts cannot hold its ${header.ticks} ticks`);
  }
  const grid = header.result.cars.map((car) => car.grid).sort((a, b) => a - b);
  if (grid.length !== header.cars.length || grid.some((slot, i) => slot !== i + 1)) {
    throw damaged("its result does not list each car once");
  }
  if (header.starts && header.starts.length !== header.cars.length) throw damaged("it has not one start for each car");
  checkCarFiles(header);
  try {
    return { header, chunks, track: buildTrack(validateTrackFile(header.track).file, header.turningRadius) };
  } catch (cause) {
    throw new InputError(`The recording's track cannot be built. ${messageOf(cause)}`, { cause });
  }
}

function checkCarFiles({ cars, carFiles = [] }: RecordingHeader): void {
  if (cars.some(({ file = -1 }) => file >= carFiles.length)) throw damaged("one of its car files is missing");
  try {
    carFiles.forEach(chooseCar);
  } catch (cause) {
    throw new InputError(`The recording's car cannot be built. ${messageOf(cause)}`, { cause });
  }
}

function checkWhole(file: Uint8Array, numberAt: (at: number) => number): void {
  if (file.length === 0) throw new InputError("This is not a Whisker recording: the file is empty.");
  if (!isRecording(file)) throw new InputError("This is not a Whisker recording.");
  if (file.length < BLOCKS_AT) throw new InputError(`The recording is cut short: it has only ${file.length} bytes.`);
  if (SIGNATURE.some((byte, i) => file[i] !== byte)) throw damaged("it seems to have been copied as text");
  const version = numberAt(VERSION_AT);
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `This recording is version ${version}, from a newer Whisker; this one reads up to version ${FORMAT_VERSION}.`,
    );
  }
  if (version === 0) throw damaged("it has no version");
  const length = numberAt(LENGTH_AT);
  if (file.length < length) {
    throw new InputError(`The recording is cut short: it has ${file.length} of its ${length} bytes.`);
  }
  if (file.length > length) throw damaged(`it has ${file.length} bytes, and should have ${length}`);
  if (numberAt(CHECKSUM_AT) !== checksumOf(file)) throw damaged("it has changed since it was saved (wrong checksum)");
}

function readHeader(packed: Uint8Array, length: number): RecordingHeader {
  let value: unknown;
  try {
    value = JSON.parse(strFromU8(inflateAtMost(packed, length)));
  } catch {
    throw damaged("its header cannot be read");
  }
  const issue = headerSchema.safeParse(value).error?.issues[0];
  if (issue) throw damaged(`its header has a bad ${pathText(issue.path as (string | number)[]) || "form"}`);
  const first = { rules: FIRST_RULES, controlChannels: FIRST_CONTROL_CHANNELS };
  return { ...first, ...(value as Omit<RecordingHeader, keyof typeof first>) };
}
