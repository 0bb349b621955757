import { appendFileSync, closeSync, fstatSync, openSync } from "node:fs";
import { InputError } from "../../math/errors.ts";
import { printable } from "../../track/import/text.ts";
import { fileFault } from "../file-fault.ts";

/** A file that a race writes, and writes afresh if it is run again. */
export class OutputFile {
  private file: number | undefined;
  private position = 0;
  private written = 0;

  constructor(private readonly path: string) {}

  start(): void {
    this.position = 0;
    // A pipe can't take back what it was sent, so that much is skipped instead.
    if (this.file !== undefined && !fstatSync(this.file).isFile()) return;
    this.close();
    this.written = 0;
    try {
      this.file = openSync(this.path, "w");
    } catch (error) {
      throw new InputError(this.refusal(error));
    }
  }

  write(bytes: Uint8Array): void {
    try {
      if (this.file !== undefined) appendFileSync(this.file, bytes.subarray(this.written - this.position));
    } catch (error) {
      throw new Error(this.refusal(error));
    }
    this.position += bytes.length;
    this.written = Math.max(this.written, this.position);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private refusal(error: unknown): string {
    return `Cannot write ${printable(this.path)}: ${fileFault(error)}.`;
  }
}
