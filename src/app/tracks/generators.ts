import { generateTrack } from "../../track/generate.ts";
import { generateStage } from "../../track/generate-stage.ts";

/** Each makes a track file from a seed. */
export const GENERATORS = { loop: generateTrack, stage: generateStage } as const;
export type TrackShape = keyof typeof GENERATORS;
