import * as z from "zod/mini";
import { pointSchema, trackSchema } from "../../track/schema.ts";
import type { TrackFile } from "../../track/types.ts";
import { type Store, type StoredRecord, storedRecord } from "../storage/record.ts";

export interface Draft {
  file: TrackFile;
  /** The work that was last put aside by a New or Open, so that Undo finds it even after a reload. */
  replaced?: TrackFile;
}

/** A track that is still being drawn may have too few points. */
const unfinished = z.extend(trackSchema, { points: z.array(pointSchema) });
const draftSchema = z.object({ file: unfinished, replaced: z.optional(unfinished) });

export function storedDraft(store?: () => Store): StoredRecord<Draft> {
  return storedRecord<Draft>("editor-draft", { version: 1, read: (data) => draftSchema.parse(data) }, store);
}

/** What a first visit opens on: few enough points to invite dragging one. */
export const FIRST_TRACK: TrackFile = {
  version: 1,
  name: "My track",
  points: [
    { x: 0, z: 0 },
    { x: 150, z: 0 },
    { x: 240, z: 70 },
    { x: 190, z: 200 },
    { x: 60, z: 190 },
    { x: -50, z: 130 },
    { x: -160, z: 210 },
    { x: -290, z: 180 },
    { x: -320, z: 60 },
    { x: -230, z: 0 },
  ],
};
