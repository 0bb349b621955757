import { fstatSync, writeFileSync } from "node:fs";
import { cannotWrite } from "./output.ts";
import { isReaderGone } from "./stream.ts";

/** Node drops the rest of a write that a filling disk takes only part of, and reports nothing. */
function writeWhole(chunk: Uint8Array, _: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(1, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}

/** Neither stream's failure stops a command, which may have files to save. Losing a result is an error; a log, not. */
export function guardStandardStreams(): void {
  if (fstatSync(1).isFile()) process.stdout._write = writeWhole;
  let told = false;
  process.stdout.on("error", (error) => {
    if (told || isReaderGone(error)) return;
    told = true;
    console.error(`Error: ${cannotWrite("standard output", error)}`);
    process.exitCode = 1;
  });
  process.stderr.on("error", () => {});
}
