import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { ANSWER_SECONDS, START_SECONDS } from "../../bots/bot.ts";
import { REPORTS, type Report, TOP_LEVEL } from "./protocol.ts";

/** For the whole process, of which the race itself takes about a tenth. */
export const MOST_BYTES = 1.5e9;
/** The shared state: a count that is odd during a turn, and whose and which turn that is. */
const SLOTS = { count: 0, car: 1, turn: 2 };
const SETTINGS = { SLOTS, REPORTS, MOST_BYTES, ANSWER_SECONDS, START_SECONDS };

/** The watching thread. It is started from its own text, so it can use nothing from outside itself. */
function keepWatch(state: Int32Array, settings: typeof SETTINGS): void {
  const { count, car, turn } = settings.SLOTS;
  const growth: number[] = [];
  let waited = 0;
  let [lastCount, lastTurn, lastTime, lastBytes] = [0, 0, performance.now(), process.memoryUsage.rss()];
  setInterval(() => {
    const [time, bytes] = [performance.now(), process.memoryUsage.rss()];
    const now = { count: Atomics.load(state, count), car: Atomics.load(state, car), turn: Atomics.load(state, turn) };
    const inTurn = (now.count & 1) === 1;
    // A long gap means that the whole process was suspended, which is not the bot's doing.
    waited = inTurn && now.count === lastCount ? waited + Math.min(time - lastTime, 250) : 0;
    // Turns only go back when a new race begins.
    if (now.turn < lastTurn) growth.fill(0);
    if (inTurn) growth[now.car] = (growth[now.car] ?? 0) + bytes - lastBytes;
    [lastCount, lastTurn, lastTime, lastBytes] = [now.count, now.turn, time, bytes];

    let report: Report;
    if (waited > 1000 * (now.turn < 0 ? settings.START_SECONDS : settings.ANSWER_SECONDS)) {
      report = { type: "slow", car: now.car, turn: now.turn };
    } else if (bytes > settings.MOST_BYTES && growth.some((grown) => grown > 0)) {
      report = { type: "memory", car: growth.indexOf(Math.max(...Object.values(growth))) };
    } else return;
    try {
      process.getBuiltinModule("node:fs").writeSync(settings.REPORTS, `\n${JSON.stringify(report)}\n`);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }, 20);
}

/** Ends this process when a bot's turn lasts too long or memory runs out, and reports who was to blame. */
export class Watchdog {
  private readonly state = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  private started: Promise<unknown> | undefined;

  /** The turn under way, or else the last. */
  get car(): number {
    return this.state[SLOTS.car];
  }

  get turn(): number {
    return this.state[SLOTS.turn];
  }

  async start(): Promise<void> {
    if (!this.started) {
      const code = `(${keepWatch})(...process.getBuiltinModule("node:worker_threads").workerData)`;
      const thread = new Worker(code, { eval: true, execArgv: [], workerData: [this.state, SETTINGS] });
      this.started = once(thread, "online").then(() => thread.unref());
    }
    await this.started;
    this.state[SLOTS.turn] = TOP_LEVEL;
  }

  beginTurn(car: number, turn: number): void {
    this.state[SLOTS.car] = car;
    this.state[SLOTS.turn] = turn;
    Atomics.add(this.state, SLOTS.count, 1);
  }

  endTurn(): void {
    Atomics.add(this.state, SLOTS.count, 1);
  }
}
