import { messageOf } from "../math/errors.ts";
import { printable } from "../track/import/text.ts";

/** Node's "EACCES: permission denied, open 'x'" becomes "permission denied". */
export function fileFault(error: unknown): string {
  return printable(/^E[A-Z]+: ([^,]+)/.exec(messageOf(error))?.[1] ?? messageOf(error));
}
