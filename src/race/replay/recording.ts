import type { CarChoice, CarFile } from "../../car/spec.ts";
import type { Conditions } from "../../track/conditions.ts";
import type { Start } from "../../track/grid.ts";
import type { TrackFile } from "../../track/types.ts";
import type { LoggedCommand } from "../commands.ts";
import { COUNTDOWN_TICKS } from "../frame.ts";
import type { RaceResult } from "../types.ts";
import type { TableShape } from "./packing.ts";
import { POSE_TICKS } from "./pose.ts";
import { type RecordedCar, SAMPLE_SMOOTH } from "./sample.ts";

/** Ticks in each chunk but the last: five seconds, which pack without a hitch and make seeking cheap. */
export const CHUNK_TICKS = 300;

/** All of a recording but its chunks' data. Its conditions are only for show: any rain is in the track's surfaces. */
export interface RecordingHeader extends Conditions {
  /** The rules version that it was raced under. */
  readonly rules: number;
  /** Only if it was raced in a host's scene, whose world can't be made again. */
  readonly hosted?: true;
  readonly track: TrackFile;
  readonly seed: number;
  readonly laps: number;
  readonly retireStalled: boolean;
  /** Only if there were none. */
  readonly marshals?: false;
  /** Where each car set off, if the start was a rolling one. */
  readonly starts?: readonly Start[];
  /** Seconds, if cars started one by one. */
  readonly startInterval?: number;
  /** Metres for which the track's corners were repaired, if not the usual. */
  readonly turningRadius?: number;
  /** Seconds, if the race has a limit. */
  readonly timeLimit?: number;
  /** In grid order. */
  readonly cars: readonly RecordedCar[];
  /** The car files among them, each once. */
  readonly carFiles?: readonly CarFile[];
  /** Frames after the first. */
  readonly ticks: number;
  /** A control is stored as a whole number of these parts of 1. */
  readonly steerSteps: number;
  readonly pedalSteps: number;
  /** How many of steer, accel, brake, handbrake and gear are stored. */
  readonly controlChannels: number;
  /** Each with the number of ticks run before it. */
  readonly commands: readonly LoggedCommand[];
  /** For each chunk, how many events it holds and the race's hash at its end. */
  readonly chunks: readonly { readonly events: number; readonly hash: string }[];
  /** Whether it runs to the end of the race. */
  readonly complete: boolean;
  readonly result: RaceResult;
}

/** A race as it was run: controls to run it again, and poses to show it without physics. */
export interface Recording {
  readonly header: RecordingHeader;
  /** Still packed. */
  readonly chunks: readonly Uint8Array[];
}

/** Version 1 had no gear. */
export const FIRST_CONTROL_CHANNELS = 4;
export const CONTROL_CHANNELS = 5;
export const EVENT_CHANNELS = 7;
const EVENT_SMOOTH = new Array<boolean>(EVENT_CHANNELS).fill(false);

/** A chunk's tables: controls for each tick, samples that include both of its ends, and events. */
export function chunkShapes(
  ticks: number,
  cars: number,
  events: number,
  controls = CONTROL_CHANNELS,
): [TableShape, TableShape, TableShape] {
  return [
    { rows: ticks, groups: cars, smooth: new Array<boolean>(controls).fill(false) },
    { rows: Math.floor(ticks / POSE_TICKS) + 1, groups: cars, smooth: SAMPLE_SMOOTH },
    { rows: events, groups: 1, smooth: EVENT_SMOOTH },
  ];
}

/** The tick of the green light. */
export function greenTickOf({ starts }: RecordingHeader): number {
  return starts ? 0 : COUNTDOWN_TICKS;
}

/** What each car was entered as, in grid order. */
export function carsOf({ cars, carFiles = [] }: Pick<RecordingHeader, "cars" | "carFiles">): CarChoice[] {
  return cars.map(({ preset, file }) => (file === undefined ? preset : carFiles[file]));
}
