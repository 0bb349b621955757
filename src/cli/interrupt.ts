import { constants } from "node:os";

/** Ctrl-C, a plain `kill`, and a terminal being closed. */
export const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Milliseconds. npx passes on a signal that the terminal has already sent, and a key may bounce. */
const SAME_INTERRUPT = 2000;

/** Ends as the signal would have, since only that stops a shell's loop. Windows has only the exit status. */
function endBy(name: NodeJS.Signals): void {
  process.removeAllListeners(name);
  if (process.platform === "win32") process.exit(128 + constants.signals[name]);
  process.kill(process.pid, name);
}

/**
 * Runs a task that saves what it has when `stop` aborts. The process then ends by the signal, once all is written. A
 * later signal ends it at once.
 */
export async function interruptible(task: (stop: AbortSignal) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  let firstAt = Infinity;
  function onSignal(name: NodeJS.Signals): void {
    if (performance.now() - firstAt > SAME_INTERRUPT) endBy(name);
    if (stop.signal.aborted) return;
    firstAt = performance.now();
    process.once("exit", () => endBy(name));
    stop.abort();
  }
  for (const name of INTERRUPTS) process.on(name, onSignal);
  try {
    await task(stop.signal);
  } finally {
    if (!stop.signal.aborted) for (const name of INTERRUPTS) process.off(name, onSignal);
  }
}
