/** A fault in what a user gave: its message is fit to show as it is, and the command line exits with 2. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function requireFinite(name: string, value: number): void {
  if (!Number.isFinite(value)) throw new RangeError(`${name} must be a finite number, not ${String(value)}`);
}
