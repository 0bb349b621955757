const LONGEST_LINE = 2000;

function inWords(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, (_, part: unknown) => {
      if (typeof part === "bigint" || (typeof part === "number" && !Number.isFinite(part))) return String(part);
      const isList = part instanceof Map || part instanceof Set || ArrayBuffer.isView(part);
      return isList ? Array.from(part as Iterable<unknown>) : part;
    });
  } catch {
    return "[an object that refers to itself]";
  }
}

/** The arguments of `console.log` as one line. */
export function logText(values: readonly unknown[]): string {
  const text = values.map(inWords).join(" ");
  return text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
}
