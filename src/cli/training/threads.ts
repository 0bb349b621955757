import { fork } from "node:child_process";
import { extname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { loadHavok } from "../../host/havok.ts";
import { type Answer, ShardHost } from "../../learning/trainer/shard-host.ts";
import type { Thread } from "../../learning/trainer/trainer.ts";

interface Started {
  readonly thread: Thread;
  stop(): void;
}

function startProcess(): Started {
  const child = fork(new URL(`./train-process${extname(import.meta.url)}`, import.meta.url), {
    serialization: "advanced",
    stdio: ["ignore", 2, 2, "ipc"],
  });
  let waiting: { resolve(answers: Answer[]): void; reject(error: Error): void } | undefined;
  let fault: Error | undefined;
  function fail(reason: string): void {
    fault ??= new Error(`One of the training processes ended (${reason}).`);
    waiting?.reject(fault);
  }
  child.on("message", (answers: Answer[]) => waiting?.resolve(answers));
  child.on("error", (error) => fail(error.message));
  child.on("exit", (status, signal) => fail(signal ?? `exit status ${status}`));
  return {
    thread: (order) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        if (fault) reject(fault);
        else child.send(order);
      }),
    stop: () => child.kill("SIGKILL"),
  };
}

async function startHere(): Promise<Started> {
  const host = new ShardHost(await loadHavok());
  // It yields first, so that the other processes get their orders and a signal is heard.
  return { thread: (order) => setImmediate().then(() => host.obey(order)), stop: () => host.dispose() };
}

/** Runs a task with `jobs` threads for a trainer: this one, and a process for each of the rest. */
export async function withThreads(jobs: number, task: (threads: Thread[]) => Promise<void>): Promise<void> {
  const started = Array.from({ length: jobs - 1 }, startProcess);
  try {
    started.push(await startHere());
    await task(started.map(({ thread }) => thread));
  } finally {
    for (const { stop } of started) stop();
  }
}
