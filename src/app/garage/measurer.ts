import type { MeasureReply, MeasureRequest } from "./measure-worker.ts";

/** Drives cars on the proving ground in a worker. Of those asked for while it is busy, only the last is measured. */
export class Measurer {
  private worker: Worker | undefined;
  private waiting: MeasureRequest | undefined;
  private isBusy = false;

  /** `isLatest` is false if another car has been asked for since. */
  constructor(private readonly onReply: (reply: MeasureReply, isLatest: boolean) => void) {}

  measure(request: MeasureRequest): void {
    this.waiting = this.isBusy ? request : undefined;
    if (this.isBusy) return;
    this.isBusy = true;
    this.worker ??= this.start();
    this.worker.postMessage(request);
  }

  dispose(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const worker = new Worker(new URL("./measure-worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<MeasureReply>) => this.settle(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.settle({ fault: "The code that measures cars could not be downloaded. Check the connection." });
    };
    return worker;
  }

  private settle(reply: MeasureReply): void {
    this.isBusy = false;
    // The next car gets a fresh start.
    if ("fault" in reply) this.dispose();
    this.onReply(reply, !this.waiting);
    if (this.waiting) this.measure(this.waiting);
  }
}
