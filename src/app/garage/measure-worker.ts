import { type CarMeasures, measureCar } from "../../car/measures.ts";
import type { CarSpec } from "../../car/spec.ts";
import { loadHavok } from "../../host/havok.ts";
import { messageOf } from "../../math/errors.ts";
import { type RoadSurface, SURFACES } from "../../track/surfaces.ts";
import { loadPhysics } from "../boot/load-physics.ts";

export interface MeasureRequest {
  readonly spec: CarSpec;
  readonly surface: RoadSurface;
}
export type MeasureReply = { readonly measures: CarMeasures } | { readonly fault: string };

const physics = loadPhysics(() => {});

addEventListener("message", async ({ data }: MessageEvent<MeasureRequest>) => {
  const reply: MeasureReply = await physics
    .then(async () => ({ measures: measureCar(await loadHavok(), data.spec, SURFACES[data.surface]) }))
    .catch((error: unknown) => ({ fault: messageOf(error) }));
  postMessage(reply);
});
