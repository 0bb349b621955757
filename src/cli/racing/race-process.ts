// The process in which a Runner's races run. Bots run in the race's own thread, so asking one costs a function call.
import { writeSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { loadHavok } from "../../host/havok.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import type { Entrant } from "../../race/types.ts";
import { INTERRUPTS } from "../interrupt.ts";
import { type Job, runJob } from "./job.ts";
import { momentOf, type Order, REPORTS, type Report } from "./protocol.ts";
import { MOST_BYTES, Watchdog } from "./watchdog.ts";
import { watchedBot } from "./watched-bot.ts";

const watchdog = new Watchdog();
const exit = process.exit.bind(process);
let lastJob: Job | undefined;

function report(message: Report): void {
  const bytes = Buffer.from(`${JSON.stringify(message)}\n`);
  try {
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(REPORTS, bytes, sent);
  } catch (error) {
    // With the command gone there is nobody to race for. Any other error is a bot's, such as a full stack.
    if ((error as NodeJS.ErrnoException).syscall) exit(1);
    throw error;
  }
}

/** Stands in for the `write` of both standard streams. */
function log(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  report({ type: "log", moment: momentOf(watchdog.turn, watchdog.car), text: Buffer.from(chunk).toString() });
  const written = rest.at(-1);
  if (typeof written === "function") queueMicrotask(() => written());
  return true;
}

async function entrantsOf({ job, bans, traced }: Order): Promise<Entrant[]> {
  const entrants: Entrant[] = [];
  for (const [car, driver] of job.grid.entries()) {
    const beginTurn = (turn: number): void => {
      if (traced) report({ type: "turn", car });
      watchdog.beginTurn(car, turn);
    };
    const post = { car, seed: job.seed, ban: bans.get(car), beginTurn, endTurn: () => watchdog.endTurn() };
    entrants.push(typeof driver === "string" ? driver : await watchedBot(driver, post));
  }
  return entrants;
}

/** Reports the outcome before it yields, since promises that bots made run then, and may never end. */
async function race(order: Order): Promise<void> {
  const isSameTrack = order.job.trackKey !== undefined && order.job.trackKey === lastJob?.trackKey;
  const job = lastJob && isSameTrack ? { ...order.job, track: lastJob.track } : order.job;
  lastJob = job;
  try {
    const [havok] = await Promise.all([
      loadHavok(),
      job.grid.some((driver) => typeof driver !== "string") && watchdog.start(),
    ]);
    for (const message of runJob(havok, job, await entrantsOf(order))) report(message);
    watchdog.beginTurn(watchdog.car, watchdog.turn);
    await setImmediate();
    watchdog.endTurn();
  } catch (error) {
    report({ type: "failed", message: messageOf(error), isInput: error instanceof InputError });
    exit(0);
  }
}

async function obey(order: Order): Promise<void> {
  const pending = (): number => process.getActiveResourcesInfo().filter((kind) => !/Pipe|TTY/.test(kind)).length;
  const before = pending();
  await race(order);
  // Timers and memory that a bot left behind must not reach another race.
  if (pending() > before || process.memoryUsage.rss() > MOST_BYTES / 3) exit(0);
  report({ type: "idle" });
}

process.stdout.write = process.stderr.write = log;
process.exit = () => {
  throw new Error("it called process.exit");
};
process.on("uncaughtException", (error) => console.error(error));
// A terminal signals this process too. The command ends it, once it has what it needs.
for (const name of INTERRUPTS) process.on(name, () => {});
process.on("disconnect", () => exit(0));
process.on("message", (order: Order) => void obey(order));
