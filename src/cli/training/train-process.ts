// One core's share of a training run.
import { loadHavok } from "../../host/havok.ts";
import { type Order, ShardHost } from "../../learning/trainer/shard-host.ts";
import { INTERRUPTS } from "../interrupt.ts";

const host = loadHavok().then((havok) => new ShardHost(havok));

// A terminal signals this process too. The command ends it, once the bot is saved.
for (const name of INTERRUPTS) process.on(name, () => {});
process.on("disconnect", () => process.exit(0));
process.on("message", async (order: Order) => {
  const answers = (await host).obey(order);
  // If the command has gone, so that this fails, "disconnect" follows.
  process.send?.(answers, () => {});
});
