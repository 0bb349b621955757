import { InputError } from "../math/errors.ts";
import { createRandom, type Random } from "../math/random.ts";

/** A bot file. */
export interface Bot {
  /** Its name in messages, with no folder. */
  readonly fileName: string;
  readonly source: string;
}

/** Seconds allowed for one answer, and for each of a bot's top level and its factory. */
export const ANSWER_SECONDS = 2;
export const START_SECONDS = 5;
export const SLOW_ANSWER = `drive took over ${ANSWER_SECONDS} s for one answer`;
export const SLOW_START = `it took over ${START_SECONDS} s to start`;
export const NO_FACTORY =
  "a bot's default export must be a function: export default function createDriver(setup) { return { drive(senses) { ... } }; }";

/** Room for the weights of a small network. */
const MOST_MEGABYTES = 32;
const LONGEST_REASON = 400;
/** Past any car's own stream of `setup.random`. */
const MATH_RANDOM_STREAMS = 0x10000;

export function requireBotSize(bytes: number): void {
  if (bytes > MOST_MEGABYTES * 1e6) throw new InputError(`A bot file may be at most ${MOST_MEGABYTES} MB.`);
}

/** A file's text. Windows shells save UTF-16, with a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/** What stands in for `Math.random` in one car's copy of a bot, so that its races repeat too. */
export function seededMathRandom(seed: number, car: number): Random {
  return createRandom(seed, MATH_RANDOM_STREAMS + car);
}

/** A fault as it is shown and kept in results: "bot.js:12: what went wrong". */
export function faultAt({ fileName }: Bot, line: number | undefined, reason: string): string {
  const short = reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason;
  return `${fileName}${line === undefined ? "" : `:${line}`}: ${short}`;
}

/** The line named by a fault of this bot's. */
export function lineOfFault({ fileName }: Bot, fault: string): number | undefined {
  return lineAfter(fault.slice(0, fileName.length + 10), fileName);
}

function lineAfter(text: string, address: string): number | undefined {
  const at = text.indexOf(`${address}:`);
  return (at >= 0 && Number.parseInt(text.slice(at + address.length + 1), 10)) || undefined;
}

/** Whatever a bot threw, as a fault. `url` is where its module was loaded from; `line` serves if the stack names none. */
export function faultFrom(bot: Bot, url: string, thrown: unknown, line?: number): string {
  try {
    // A bot has its own Error class, so instanceof would not know one.
    const { stack, message } = Object(thrown) as Partial<Error>;
    const isPlain = typeof thrown === "object" && stack === undefined;
    const reason = isPlain ? (message ?? JSON.stringify(thrown)) : thrown;
    return faultAt(bot, lineAfter(String(stack), url) ?? line, String(reason));
  } catch {
    return faultAt(bot, line, "it threw something that can't be put in words");
  }
}

/** The line on which one of a bot's functions begins. */
export function lineOfFunction({ source }: Bot, code: unknown): number | undefined {
  const at = typeof code === "function" ? source.indexOf(Function.prototype.toString.call(code)) : -1;
  return at < 0 ? undefined : source.slice(0, at).split(/\r\n?|\n/).length;
}
