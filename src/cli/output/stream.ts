import { createWriteStream } from "node:fs";
import type { Writable } from "node:stream";
import type { Draft } from "./draft.ts";

/** A reader such as `head` may leave early, which is no fault. */
export function isReaderGone(error: unknown): boolean {
  return ["EPIPE", "ECONNRESET"].includes((error as NodeJS.ErrnoException).code ?? "");
}

/** A pipe or a device, which is written as the bytes come. It never blocks, so Ctrl-C is heard while its reader stalls. */
export class Stream {
  private writable: Writable | undefined;
  private sent = 0;
  private last: Promise<unknown> = Promise.resolve();
  private fault: unknown;

  constructor(
    private readonly path: string,
    private readonly descriptor?: number,
  ) {}

  /** What was sent can't be taken back, so a later draft skips that much. */
  draft(): Draft {
    let position = 0;
    return {
      write: (bytes) => {
        const fresh = bytes.subarray(this.sent - position);
        position += bytes.length;
        if (fresh.length > 0) this.send(fresh);
        return this.drained();
      },
      commit: () => this.drained(),
      discard: () => {},
    };
  }

  private send(bytes: Uint8Array): void {
    this.sent += bytes.length;
    if (this.fault) return;
    this.writable ??= this.open();
    const { writable } = this;
    this.last = new Promise<void>((done) =>
      writable.write(bytes, (error) => {
        this.fault ??= error;
        done();
      }),
    );
  }

  private async drained(): Promise<void> {
    await this.last;
    if (this.fault && !isReaderGone(this.fault)) throw this.fault;
  }

  private open(): Writable {
    if (this.descriptor === 1) return process.stdout;
    if (this.descriptor === 2) return process.stderr;
    // Each write's callback is told of any error.
    return createWriteStream(this.path, { fd: this.descriptor }).on("error", () => {});
  }
}
