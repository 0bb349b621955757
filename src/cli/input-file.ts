import { closeSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../math/errors.ts";
import { MAX_FILE_BYTES, printable, requireSize } from "../track/import/text.ts";
import { fileFault } from "./file-fault.ts";

/** A pipe has no size to ask for, so reading also stops just past the limit. */
function readBytes(path: string, thing: string): Uint8Array {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new InputError(`This is a folder. Name a ${thing} file in it.`);
  requireSize(stats.size);
  const bytes = Buffer.allocUnsafe((stats.size || MAX_FILE_BYTES) + 1);
  const file = openSync(path, "r");
  try {
    let filled = 0;
    for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
      count = readSync(file, bytes, filled, bytes.length - filled, null);
    }
    if (filled > MAX_FILE_BYTES) throw new InputError(`The input is over the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
    return bytes.subarray(0, filled);
  } finally {
    closeSync(file);
  }
}

/** Reads a file of some `thing` and parses it. Whatever is wrong is thrown with the name that the user typed. */
export function readInput<Value>(
  typed: string,
  path: string,
  thing: string,
  parse: (bytes: Uint8Array) => Value,
): Value {
  try {
    return parse(readBytes(path, thing));
  } catch (error) {
    if (error instanceof InputError) {
      error.message = `${printable(typed)}: ${error.message.split("\n").map(printable).join("\n")}`;
    } else if (error instanceof Error && "syscall" in error) {
      throw new InputError(`${printable(typed)}: The file cannot be read: ${fileFault(error)}.`);
    }
    throw error;
  }
}
