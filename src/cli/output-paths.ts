import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../math/errors.ts";
import { printable } from "../track/import/text.ts";
import { followLinks } from "./output/destination.ts";

/** The same text for every spelling of one file, links included. Pipes and devices have none, since they can be shared. */
function identityOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
    if (stats) return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
    return followLinks(path);
  } catch {
    return resolve(path);
  }
}

type Paths = readonly (string | undefined)[];

/** Throws if a command would write over a file that it reads, or write two things to one file. */
export function requireSeparateOutputs(outputs: Paths, inputs: Paths): void {
  const taken = new Map<string | undefined, string>();
  for (const path of inputs) if (path !== undefined) taken.set(identityOf(path), "this command reads that file");
  for (const path of outputs) {
    const identity = path && identityOf(path);
    if (!identity) continue;
    if (taken.has(identity)) throw new InputError(`Cannot write ${printable(path)}: ${taken.get(identity)}.`);
    taken.set(identity, "another output goes to that file");
  }
}
