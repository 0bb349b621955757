import { readRecording } from "../../race/replay/read.ts";
import type { RecordingHeader } from "../../race/replay/recording.ts";
import { RECORDING_EXTENSION } from "../../race/replay/signature.ts";
import type { Track } from "../../track/types.ts";
import { aiName } from "../cast/rivals.ts";
import type { DocumentFile, Kind } from "../documents/types.ts";
import { distanceWords, lapTime, ordinal } from "../format.ts";
import { mapShape } from "../tracks/track-map.ts";

/** A recording's file, with what has been read from it. */
export interface Replay extends DocumentFile {
  readonly header: RecordingHeader;
  readonly track: Track;
}

function outcome({ result: { cars }, commands }: RecordingHeader): string {
  const taken = commands.findLast(({ command }) => command.type === "takeOver")?.command;
  const player = cars.find(({ grid }) => taken?.type === "takeOver" && grid - 1 === taken.car);
  const [first] = cars;
  if (cars.length === 1 && first.laps.length > 0) return `Best ${lapTime(Math.min(...first.laps))}`;
  if (player?.finished) return `${ordinal(player.position)} of ${cars.length}`;
  return first.finished && !player ? `${aiName(first.grid - 1, first)} won` : "Unfinished";
}

export const replayKind: Kind<Replay> = {
  id: "replay",
  plural: "Replays",
  extensions: [RECORDING_EXTENSION],
  toFile: ({ name, bytes }) => ({ name, bytes }),
  fromFile({ name, bytes }) {
    const { header, track } = readRecording(bytes);
    return { name, bytes, header, track };
  },
  preview: ({ header, track }) => ({
    detail: `${outcome(header)} · ${distanceWords(header.laps, track.closed)}`,
    map: mapShape(track),
  }),
};
