/** Milliseconds. A run shorter than the first wait shows nothing, and a log gets far fewer lines than a terminal. */
const FIRST_WAIT = 1500;
const TERMINAL_WAIT = 200;
const LOG_WAIT = 5000;
const BAR_WIDTH = 24;

/** A progress bar on standard error. */
export class Progress {
  private readonly label: string;
  private nextAt = performance.now() + FIRST_WAIT;
  private shown = false;

  constructor(label: string) {
    this.label = label;
  }

  update(fraction: number): void {
    const now = performance.now();
    if (now < this.nextAt) return;
    const done = Math.min(1, Math.max(0, fraction));
    const bar = "#".repeat(Math.round(done * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    const line = `${this.label} [${bar}] ${Math.floor(done * 100)}%`;
    process.stderr.write(process.stderr.isTTY ? `\r${line}` : `${line}\n`);
    this.nextAt = now + (process.stderr.isTTY ? TERMINAL_WAIT : LOG_WAIT);
    this.shown = true;
  }

  finish(): void {
    if (this.shown && process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    this.shown = false;
  }
}
