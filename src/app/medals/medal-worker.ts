import type { CarChoice } from "../../car/spec.ts";
import { loadHavok } from "../../host/havok.ts";
import { messageOf } from "../../math/errors.ts";
import { buildTrack } from "../../track/build.ts";
import type { TrackFile } from "../../track/types.ts";
import { loadPhysics } from "../boot/load-physics.ts";
import { type MedalRuns, runForMedals } from "./medal-runs.ts";

export interface MedalRequest {
  readonly file: TrackFile;
  readonly car: CarChoice;
}
export type MedalReply = { readonly runs: MedalRuns } | { readonly fault: string };

const physics = loadPhysics(() => {});

addEventListener("message", async ({ data }: MessageEvent<MedalRequest>) => {
  const reply: MedalReply = await physics
    .then(async () => ({ runs: runForMedals(await loadHavok(), buildTrack(data.file), data.car) }))
    .catch((error: unknown) => ({ fault: messageOf(error) }));
  postMessage(reply);
});
