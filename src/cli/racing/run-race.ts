import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { loadHavok } from "../../host/havok.ts";
import type { RaceResult } from "../../race/types.ts";
import { type Job, runJob } from "./job.ts";
import type { RunnerListener } from "./runner.ts";

/** Milliseconds that an interrupted race is given to report its last ticks. A bot that hangs never lets it. */
const LAST_REPORT_WAIT = 1000;

async function runHere(job: Job, drivers: readonly string[], listener: RunnerListener, stop: AbortSignal) {
  const stopped = stop.aborted || once(stop, "abort");
  for (const report of runJob(await loadHavok(), job, drivers)) {
    if (report.type === "done") return report.result;
    if (report.type === "start") listener.start();
    if (report.type !== "advance") continue;
    // Signals are heard only between tasks.
    await Promise.race([Promise.all([listener.advance(report), setImmediate()]), stopped]);
    if (stop.aborted && report.fraction < 1) break;
  }
  return undefined;
}

async function runApart(job: Job, listener: RunnerListener, stop: AbortSignal) {
  const runner = new (await import("./runner.ts")).Runner();
  if (stop.aborted) return undefined;
  stop.addEventListener("abort", () => setTimeout(() => runner.close(), LAST_REPORT_WAIT).unref());
  const advance: RunnerListener["advance"] = (report) => {
    if (stop.aborted && report.fraction < 1) runner.close();
    return listener.advance(report);
  };
  return runner.run(job, { ...listener, advance }).finally(() => runner.close());
}

/**
 * Runs one race, and gives undefined if it was stopped. Built-in drivers race in this process. Bots get one of their
 * own, which they can't take the command down with.
 */
export function runRace(job: Job, listener: RunnerListener, stop: AbortSignal): Promise<RaceResult | undefined> {
  return job.grid.every((driver) => typeof driver === "string")
    ? runHere(job, job.grid, listener, stop)
    : runApart(job, listener, stop);
}
