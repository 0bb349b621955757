import type { DriverControls } from "../../drivers/driver.ts";
import { TICK } from "../../race/frame.ts";
import { ChunkReader } from "../../race/replay/chunks.ts";
import { pack, type TableShape, unpack } from "../../race/replay/packing.ts";
import { CHUNK_TICKS, CONTROL_CHANNELS, type Recording } from "../../race/replay/recording.ts";
import { PEDAL_STEPS, STEER_STEPS } from "../../stepper/controls.ts";
import { fromBase64, toBase64 } from "../storage/base64.ts";

/** An hour, which takes some seconds to run again. */
export const MOST_TICKS = Math.round(3600 / TICK);
/** Who has the car matters too, since the marshals leave a person alone. */
export const RUN_COMMANDS = ["takeOver", "handBack", "reset"] as const;

/**
 * One car's drive from the grid to the end of a lap. A physics world can't be saved in mid-race, so the only way to the
 * start of a flying lap is through all the laps before it.
 */
export interface Run {
  /** The last lap's number, from 1, and its seconds. */
  readonly lap: number;
  readonly time: number;
  readonly ticks: number;
  /** Each with the number of ticks run before it. */
  readonly commands: readonly { readonly tick: number; readonly type: (typeof RUN_COMMANDS)[number] }[];
  /** A recording's table of controls, packed, in base64. */
  readonly controls: string;
}

function shapeOf(ticks: number): TableShape {
  return { rows: ticks, groups: 1, smooth: new Array<boolean>(CONTROL_CHANNELS).fill(false) };
}

/** The run of a recording of one car that ends with a lap. Undefined if it is too long, or anything was tuned or dropped. */
export function runOf(recording: Recording): Run | undefined {
  const { ticks, cars, commands: all } = recording.header;
  if (ticks > MOST_TICKS) return undefined;
  if (all.some(({ command }) => command.type === "tuneCar" || command.type === "dropObstacle")) return undefined;
  const commands = all.flatMap(({ tick, command }) => {
    const type = RUN_COMMANDS.find((name) => name === command.type);
    return type && tick < ticks ? [{ tick, type }] : [];
  });
  const reader = new ChunkReader(recording);
  const values = new Int32Array(ticks * CONTROL_CHANNELS);
  for (let chunk = 0; chunk < recording.chunks.length; chunk++) {
    values.set(reader.chunk(chunk).controls, chunk * CHUNK_TICKS * CONTROL_CHANNELS);
  }
  const { laps } = cars[0];
  const controls = toBase64(pack([{ ...shapeOf(ticks), values }]));
  return { lap: laps.length, time: laps[laps.length - 1], ticks, commands, controls };
}

/** What the car was asked on each tick, from 0. Throws if the table is damaged. */
export function readControls({ ticks, controls }: Run): (tick: number) => DriverControls {
  const [values] = unpack(fromBase64(controls), [shapeOf(ticks)]);
  return (tick) => {
    const [steer, accel, brake, handbrake, gear] = values.subarray(
      tick * CONTROL_CHANNELS,
      (tick + 1) * CONTROL_CHANNELS,
    );
    return {
      steer: steer / STEER_STEPS,
      accel: accel / PEDAL_STEPS,
      brake: brake / PEDAL_STEPS,
      handbrake: handbrake / PEDAL_STEPS,
      gear,
    };
  };
}
