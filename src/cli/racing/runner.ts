import { type ChildProcess, fork } from "node:child_process";
import { extname } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { SLOW_ANSWER, SLOW_START } from "../../bots/bot.ts";
import { InputError } from "../../math/errors.ts";
import type { RaceResult } from "../../race/types.ts";
import { printable } from "../../track/import/text.ts";
import type { Advance, Job } from "./job.ts";
import { type Ban, type Order, REPORTS, type Report, TOP_LEVEL } from "./protocol.ts";

const NODE_FLAGS = [
  "--experimental-vm-modules",
  "--experimental-import-meta-resolve",
  "--disable-warning=ExperimentalWarning",
  // Above the watchdog's limit, which names the culprit and comes without minutes of garbage collection.
  "--max-old-space-size=2048",
];
/** A bot that stops this many runs of one race doesn't repeat itself, and is left out of the next. */
const MOST_STOPS = 3;

export interface RunnerListener {
  /** The input is sound, and the cars are on the grid. Called again whenever the race has to be run again. */
  start(): void;
  /** The race waits for a promise, and fails with it. */
  advance(report: Advance): Promise<void> | void;
  /** What bots print. Nothing is passed on twice when a race is run again. */
  log(text: string): void;
}

/** How a run ended: the last report that says so, or else how its process died. */
type Ending = Extract<Report, { type: "done" | "failed" | "slow" | "memory" }> | { type: "died"; cause: string };

function parseReport(line: string): Report | undefined {
  try {
    return JSON.parse(line);
  } catch {
    // The process was ended in the middle of a line.
    return undefined;
  }
}

/**
 * Runs races one at a time in another process, which a bot may hang or bring down. The race is then run again in a new
 * one: it is deterministic, so it comes to the same tick, where that bot retires instead of being asked.
 */
export class Runner {
  private child: ChildProcess | undefined;
  private onReport: (report: Report) => Promise<void> | void = () => {};
  private onExit: (cause: string) => void = () => {};
  private closed = false;

  /** Gives undefined if the runner is closed before the race ends. */
  async run(job: Job, listener: RunnerListener): Promise<RaceResult | undefined> {
    const bans = new Map<number, Ban>();
    const stops = job.grid.map(() => 0);
    let [traced, heard] = [false, -1];
    while (!this.closed) {
      const alreadyHeard = heard;
      let suspect: number | undefined;
      const ending = await this.runOnce({ job, bans, traced }, (report) => {
        if (report.type === "start") listener.start();
        if (report.type === "advance") return listener.advance(report);
        if (report.type === "turn") suspect = report.car;
        if (report.type === "log" && report.moment > alreadyHeard) {
          heard = Math.max(heard, report.moment);
          listener.log(report.text);
        }
      });
      if (ending.type === "done") return ending.result;
      if (this.closed) break;
      if (ending.type === "failed") throw new (ending.isInput ? InputError : Error)(printable(ending.message));
      if (ending.type === "slow") {
        const { car, turn } = ending;
        const ban = { turn: ++stops[car] < MOST_STOPS ? turn : TOP_LEVEL, reason: turn < 0 ? SLOW_START : SLOW_ANSWER };
        // A top level knows nothing of its car, so waiting for each copy of it would teach nothing.
        for (const [other, driver] of job.grid.entries())
          if (other === car || (turn === TOP_LEVEL && driver === job.grid[car])) bans.set(other, ban);
      } else if (ending.type === "memory") {
        // The tick on which memory runs out varies, and a result must not, so such a bot never starts.
        bans.set(ending.car, { turn: TOP_LEVEL, reason: "it ran out of memory" });
      } else if (suspect !== undefined) {
        bans.set(suspect, { turn: TOP_LEVEL, reason: `it crashed the race's process (${ending.cause})` });
      } else if (traced) {
        throw new Error(`The race's process crashed (${ending.cause}).`);
      } else traced = true;
    }
    return undefined;
  }

  close(): void {
    this.closed = true;
    this.child?.kill("SIGKILL");
    this.child?.stdio[REPORTS]?.destroy();
    this.onReport = () => {};
    this.onExit("closed");
  }

  private runOnce(order: Order, onProgress: (report: Report) => Promise<void> | void): Promise<Ending> {
    return new Promise((resolve, reject) => {
      let ending: Ending | undefined;
      this.onExit = (cause) => resolve(ending ?? { type: "died", cause });
      this.onReport = async (report) => {
        try {
          if (report.type === "idle") resolve(ending as Ending);
          else if (["done", "failed", "slow", "memory"].includes(report.type)) ending ??= report as Ending;
          else await onProgress(report);
        } catch (error) {
          this.onReport = () => {};
          reject(error);
        }
      };
      this.child ??= this.startProcess();
      // If it can't be sent, the process has gone, and "close" says so.
      this.child.send(order, () => {});
    });
  }

  private startProcess(): ChildProcess {
    const child = fork(new URL(`./race-process${extname(import.meta.url)}`, import.meta.url), {
      execArgv: [...process.execArgv, ...NODE_FLAGS],
      serialization: "advanced",
      // Its standard output is our standard error, so nothing that a bot does can spoil the results.
      stdio: ["ignore", 2, 2, "pipe", "ipc"],
    });
    const input = child.stdio[REPORTS] as Readable;
    let unsettled = 0;
    createInterface({ input }).on("line", async (line) => {
      const report = parseReport(line);
      if (report?.type !== "advance") return report && this.onReport(report);
      // With nobody reading, the process soon waits too, so a slow reader of telemetry costs no memory.
      if (unsettled++ === 0) input.pause();
      await this.onReport(report);
      if (--unsettled === 0) input.resume();
    });
    const onEnd = (cause: string): void => {
      if (child !== this.child) return;
      this.child = undefined;
      this.onExit(cause);
    };
    child.on("error", (error) => onEnd(error.message));
    child.on("close", (status, signal) => onEnd(signal ?? `exit status ${status}`));
    return child;
  }
}
