import { messageOf } from "../../math/errors.ts";
import type { ParseOptions } from "../../track/parse.ts";
import type { Track, TrackFile } from "../../track/types.ts";
import { readUnfinished } from "./track-kind.ts";

export interface TrackReading {
  track?: Track;
  /** Why there is no track. */
  fault?: string;
  /** A track file that has a fault, but that the editor can show. */
  unfinished?: TrackFile;
}

async function unfinishedIn(bytes: Uint8Array, fileName: string): Promise<TrackFile | undefined> {
  try {
    const [{ readJson }, { readText }, { nameFromFile }] = await Promise.all([
      import("../../track/import/json.ts"),
      import("../../track/import/text.ts"),
      import("../../track/import/options.ts"),
    ]);
    const file = readUnfinished(readJson(readText(bytes)).value);
    return file && { ...file, name: file.name ?? nameFromFile(fileName) };
  } catch {
    return undefined;
  }
}

/** Reads a user's file as a track. The importers load on demand. It never rejects. */
export async function readTrackFile(file: File, options?: ParseOptions): Promise<TrackReading> {
  let bytes: Uint8Array | undefined;
  try {
    const [{ parseTrack }, { requireSize }] = await Promise.all([
      import("../../track/parse.ts"),
      import("../../track/import/text.ts"),
    ]);
    requireSize(file.size);
    bytes = new Uint8Array(await file.arrayBuffer());
    return { track: parseTrack(bytes, { ...options, fileName: file.name }) };
  } catch (error) {
    // With options, the fault may lie in them.
    return {
      fault: messageOf(error),
      unfinished: bytes && !options ? await unfinishedIn(bytes, file.name) : undefined,
    };
  }
}
