import { InputError } from "../math/errors.ts";

/** A parser for a flag that takes a whole number. */
export function wholeNumber(flag: string, least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new InputError(`${flag} needs a whole number${range}, not ${JSON.stringify(text)}.`);
  };
}

/** A parser for a flag that takes a length of time. */
export function seconds(flag: string): (text: string) => number {
  return (text) => {
    if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
    throw new InputError(`${flag} needs a number of seconds above 0, not ${JSON.stringify(text)}.`);
  };
}

/** A parser for a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
