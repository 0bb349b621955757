import { loadHavok } from "../../host/havok.ts";
import { type Answer, type Order, ShardHost } from "../../learning/trainer/shard-host.ts";
import { messageOf } from "../../math/errors.ts";
import { loadPhysics } from "../boot/load-physics.ts";

export type TrainReply = { readonly answers: Answer[] } | { readonly fault: string };

const host = loadPhysics(() => {}).then(async () => new ShardHost(await loadHavok()));

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  const reply: TrainReply = await host
    .then((ready) => ({ answers: ready.obey(data) }))
    .catch((error: unknown) => ({ fault: messageOf(error) }));
  postMessage(reply);
});
