import type { Notice, Reply, Request } from "./messages.ts";

/** Milliseconds between polls of the clock, and the most that one poll counts: a stalled page is not the bot's doing. */
const POLL_EVERY = 50;
const LONGEST_POLL = 500;

interface Wait {
  left: number;
  readonly settle: (reply: Reply) => void;
  readonly tooSlow: string;
}

/** A bot's worker, asked one thing at a time and never waited for past a limit. */
export class BotThread {
  /** Settles when the worker has started, or with a fault if it can't. */
  readonly ready: Promise<Reply>;
  private readonly worker = new Worker(new URL("./bot-worker.ts", import.meta.url), { type: "module" });
  private readonly port: MessagePort;
  private readonly clock = setInterval(() => this.poll(), POLL_EVERY);
  private wait: Wait | undefined;
  private lastPoll = 0;

  constructor(onLog: (text: string) => void) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.ready = this.waitFor(Infinity, "");
    port1.onmessage = ({ data }: MessageEvent<Notice>) => {
      if (data.type === "log") onLog(data.text);
      else this.settle(data.type === "reply" ? data : {});
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      // A bot's timer may throw; a plain event means that the worker itself never arrived.
      if (event instanceof ErrorEvent) onLog(event.message);
      else this.settle({ fault: "The code that runs bots could not be downloaded. Check the connection." });
    };
    this.worker.postMessage(null, [port2]);
  }

  /** If there is no reply in time, it gives `tooSlow` as the fault. */
  ask(request: Request, seconds: number, tooSlow: string): Promise<Reply> {
    this.port.postMessage(request);
    return this.waitFor(seconds, tooSlow);
  }

  dispose(): void {
    clearInterval(this.clock);
    this.worker.terminate();
    this.port.close();
    this.settle({ fault: "The bot was stopped." });
  }

  private waitFor(seconds: number, tooSlow: string): Promise<Reply> {
    this.lastPoll = performance.now();
    return new Promise((settle) => {
      this.wait = { left: seconds * 1000, settle, tooSlow };
    });
  }

  private poll(): void {
    const { wait, lastPoll } = this;
    this.lastPoll = performance.now();
    if (!wait) return;
    wait.left -= Math.min(this.lastPoll - lastPoll, LONGEST_POLL);
    if (wait.left < 0) this.settle({ fault: wait.tooSlow });
  }

  private settle(reply: Omit<Reply, "type">): void {
    this.wait?.settle({ type: "reply", ...reply });
    this.wait = undefined;
  }
}
