import { InputError } from "../../math/errors.ts";
import type { Track } from "../../track/types.ts";
import { type Frame, SECTORS, STEPS_PER_TICK, TICK } from "../frame.ts";
import { rounded } from "../result.ts";
import type { CarResult, Command, RaceResult } from "../types.ts";
import { Evidence } from "./evidence.ts";
import { Playback } from "./playback.ts";
import { POSE_TICKS } from "./pose.ts";
import type { Recording, RecordingHeader } from "./recording.ts";

// How far a sound recording can be out, for its rounding and for what happens between two samples.
/** Seconds: an event's time is rounded to 0.1 ms, and a sample's clock to 0.8 ms. */
const EVENT_SLACK = 0.0001;
const CLOCK_SLACK = 0.001;
/** Metres: a car can pass a sector's end outside the barriers, and be timed half a second later. */
const PLACE_SLACK = 60;
const PROGRESS_SLACK = 0.25;
/** m/s, and passes. */
const SPEED_SLACK = 2;
const OVERTAKE_SLACK = 2;
/** Seconds, and a share, for a time that is added up from samples. */
const SPELL_SLACK = 1;
const SPELL_SHARE = 0.1;
/** A share: the track is built again, by a release that may smooth it differently. */
const LENGTH_SHARE = 0.02;

/** What is claimed, in words, and whether it holds. */
type Claims = Record<string, boolean>;

const isBetween = (value: number, least: number, most: number): boolean => value >= least && value <= most;
const isNear = (a: number, b: number, slack: number): boolean => Math.abs(a - b) <= slack;
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function areNear(a: readonly number[], b: readonly number[], slack: number): boolean {
  return a.length === b.length && a.every((value, i) => isNear(value, b[i], slack));
}

function isSpell(seconds: number, least: number, most: number): boolean {
  return isBetween(seconds, least * (1 - SPELL_SHARE) - SPELL_SLACK, most * (1 + SPELL_SHARE) + SPELL_SLACK);
}

/** The commands of one type to one car, from a tick on. */
function commandsTo({ commands }: RecordingHeader, car: number, type: Command["type"], from = 0): Command[] {
  return commands
    .filter(({ tick, command }) => tick >= from && command.type === type && "car" in command && command.car === car)
    .map(({ command }) => command);
}

function raceClaims(header: RecordingHeader, track: Track, last: Frame, seen: readonly Evidence[]): Claims {
  const { result, timeLimit = Infinity } = header;
  return {
    track: result.track.name === track.name && isNear(result.track.length, track.length, LENGTH_SHARE * track.length),
    seed: result.seed === header.seed,
    "number of laps": result.laps === header.laps,
    "time limit": result.timeLimit === header.timeLimit && last.time < timeLimit + TICK,
    duration: result.ticks === header.ticks * STEPS_PER_TICK,
    hash: result.hash === header.chunks.at(-1)?.hash,
    end: header.complete === (seen.every(({ status }) => status !== "racing") || last.time + TICK / 2 > timeLimit),
  };
}

function timeClaims(car: CarResult, header: RecordingHeader, seen: Evidence): Claims {
  const { laps, sectors } = header.cars[car.grid - 1];
  const finished = seen.status === "finished";
  return {
    "lap times":
      areNear(car.laps, laps.map(rounded), 0) &&
      areNear(laps, seen.laps, EVENT_SLACK) &&
      seen.clockError <= CLOCK_SLACK + laps.length * EVENT_SLACK,
    "sector times": areNear(sectors, seen.sectors, EVENT_SLACK) && Math.floor(sectors.length / SECTORS) === laps.length,
    route: seen.placeError <= PLACE_SLACK,
    finish: car.finished === finished && finished === (laps.length === header.laps),
    "race time": car.time === null ? !finished : finished && isNear(car.time, sum(laps), CLOCK_SLACK / 2 + 1e-6),
  };
}

/** A command after the last tick is in the result, but has left no event. */
function entryClaims(car: CarResult, header: RecordingHeader, seen: Evidence): Claims {
  const index = car.grid - 1;
  const { name, driver } = header.cars[index];
  const [order] = seen.status === "finished" ? [] : commandsTo(header, index, "retire");
  const retired = seen.status === "retired" || order !== undefined;
  const isOrdered = order?.type === "retire" && commandsTo(header, index, "retire", seen.endedAt)[0] !== order;
  return {
    name: car.name === name,
    driver: car.driver === driver || (car.driver === "human" && commandsTo(header, index, "takeOver").length > 0),
    retirement: isOrdered ? car.error === order.reason : retired === (car.error !== null),
    resets: isBetween(car.resets - seen.resets, 0, commandsTo(header, index, "reset", header.ticks).length),
  };
}

/** Samples and events only set bounds on these. */
function tallyClaims(car: CarResult, { cars, obstacles }: Frame, seen: Evidence): Claims {
  const { wall, obstacle, car: rivals } = seen.touches;
  return {
    "top speed": isNear(car.topSpeed, seen.topSpeed, SPEED_SLACK + 2 * seen.hardestHit),
    "wall contacts": isBetween(car.wallContacts - wall.runs, obstacle.runs, obstacle.most * obstacles.length),
    "car contacts": isBetween(car.carContacts, rivals.runs, rivals.most * (cars.length - 1)),
    overtakes: car.overtakes <= seen.placesGained + OVERTAKE_SLACK,
    "time off the road": isSpell(car.offRoad, seen.offRoad.wholly, seen.offRoad.partly),
    "time in a tow": isSpell(car.slipstream, seen.inTow, seen.inTow),
  };
}

/** Whether a car may rank next after another. */
function mayFollow(behind: CarResult, ahead: CarResult, header: RecordingHeader, seen: readonly Evidence[]): boolean {
  if (behind.time !== null) return ahead.time !== null && ahead.time <= behind.time;
  if (ahead.time !== null) return true;
  const [first, second] = [ahead, behind].map(({ grid }) => seen[grid - 1]);
  const unsampled = header.ticks % POSE_TICKS;
  if (unsampled === 0) return first.position < second.position;
  if (!header.complete && first.status !== second.status) return first.status === "racing";
  if (!header.complete && header.startInterval !== undefined) return true;
  if (Math.max(first.lastResetAt, second.lastResetAt) > header.ticks - unsampled) return true;
  return second.progress - first.progress <= PROGRESS_SLACK + (ahead.topSpeed + behind.topSpeed) * unsampled * TICK;
}

function requireClaims(claims: Claims, whose: string): void {
  const broken = Object.keys(claims).find((what) => !claims[what]);
  if (broken === undefined) return;
  throw new InputError(
    `The recording is inconsistent: its header and its poses disagree on the ${broken} of ${whose}. It has been altered since it was made.`,
  );
}

/**
 * Checks a recording's result against its own poses and events, with no physics, and returns it. This is all that can
 * be done for one made under other rules. Throws an `InputError` at the first disagreement.
 */
export function checkRecording(recording: Recording, track: Track, onTick?: (frame: Frame) => void): RaceResult {
  const { header } = recording;
  const playback = new Playback(recording, track);
  const { frame } = playback;
  const seen = frame.cars.map(({ index }) => new Evidence(index, track));
  for (let tick = 0; tick <= header.ticks; tick++) {
    playback.seek(tick);
    for (const event of frame.events) seen[event.car].addEvent(event, tick);
    if (tick % POSE_TICKS === 0) for (const car of frame.cars) seen[car.index].addSample(car, frame);
    onTick?.(frame);
  }

  requireClaims(raceClaims(header, track, frame, seen), "the race");
  for (const [i, car] of header.result.cars.entries()) {
    const own = seen[car.grid - 1];
    const position = car.position === i + 1 && (i === 0 || mayFollow(car, header.result.cars[i - 1], header, seen));
    requireClaims(
      { ...timeClaims(car, header, own), ...entryClaims(car, header, own), ...tallyClaims(car, frame, own), position },
      header.cars[car.grid - 1].name,
    );
  }
  return header.result;
}
