import { InputError } from "../../math/errors.ts";

const MAX_LOG_LINES = 1_000_000;

/** The lines of a logger's file, trimmed. */
export function logLines(text: string): string[] {
  const lines = text.split("\n", MAX_LOG_LINES + 1);
  if (lines.length > MAX_LOG_LINES) throw new InputError(`The log has more lines than the limit of ${MAX_LOG_LINES}.`);
  return lines.map((line) => line.trim());
}

/** A logger that loses power or a few bytes spoils a line, which costs one fix of many. */
export function describeDamage(lineNumbers: readonly number[]): string[] {
  const [first, { length }] = [lineNumbers[0], lineNumbers];
  if (length === 0) return [];
  return [
    length === 1
      ? `Line ${first} is damaged, and is left out.`
      : `${length} lines are damaged, and are left out. The first is line ${first}.`,
  ];
}
