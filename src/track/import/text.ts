import { InputError } from "../../math/errors.ts";

export const MAX_FILE_BYTES = 20_000_000;
/** Levels of brackets or tags. Parsers recurse, and real files need fewer than twenty. */
export const MAX_DEPTH = 64;

/** For messages. */
export const FORMATS =
  "track JSON, tables of points or cones, GeoJSON, GPX, KML, KMZ, OpenStreetMap, VBO, NMEA and .npy";

export function requireSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const megabytes = Math.ceil(bytes / 100_000) / 10;
  throw new InputError(`The file is ${megabytes} MB, and the limit is ${MAX_FILE_BYTES / 1_000_000} MB.`);
}

/** The text of a file however it was saved: "\n" between lines, and no byte-order mark or Markdown fence. */
export function readText(source: string | Uint8Array): string {
  requireSize(source.length);
  const text = (typeof source === "string" ? source : decode(source))
    .replace(/^\uFEFF+/, "")
    .replace(/\r\r\n|\r\n?/g, "\n");
  if (text.trim() === "") throw new InputError("The file is empty.");
  if (isBinary(text)) throw new InputError(`The file is not text. Whisker reads ${FORMATS}.`);
  return withoutFence(withoutEndMark(text));
}

function decode(bytes: Uint8Array): string {
  const [first, second, third, fourth] = bytes;
  if ((third === 0 && fourth === 0) || (first === 0 && second === 0 && third === 0xfe)) {
    throw new InputError("The file is UTF-32 or not text at all. Save it as UTF-8.");
  }
  // Without a mark, UTF-16 shows in the zero half of each plain character.
  if ((first === 0xff && second === 0xfe) || (second === 0 && fourth === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && third === 0)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decodeLegacy(bytes, first === 0xef && second === 0xbb);
  }
}

// Node 20 decodes "windows-1252" as Latin-1, which has control characters in place of these.
const WINDOWS_1252_FROM_0X80 = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

/** The decoder that an XML declaration names, unless it is one that the bytes have ruled out, or the usual guess. */
function declaredDecoder(bytes: Uint8Array): InstanceType<typeof TextDecoder> | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  const label = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/i.exec(head)?.[1];
  try {
    const decoder = new TextDecoder(label);
    return /^(?:utf-|windows-1252)/.test(decoder.encoding) ? undefined : decoder;
  } catch {
    // Only names suffer from an encoding that is not known here.
    return undefined;
  }
}

function decodeLegacy(bytes: Uint8Array, markedUtf8: boolean): string {
  if (markedUtf8) return new TextDecoder().decode(bytes);
  const declared = declaredDecoder(bytes);
  if (declared) return declared.decode(bytes);
  return new TextDecoder("windows-1252")
    .decode(bytes)
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252_FROM_0X80[character.charCodeAt(0) - 0x80]);
}

function isBinary(text: string): boolean {
  const controls = text.slice(0, 2000).match(/[^\P{Cc}\t\n]/gu)?.length ?? 0;
  return controls > 8 && controls > Math.min(text.length, 2000) / 20;
}

/** DOS programs end a file with Ctrl-Z, and loggers pad one with zeros. */
function withoutEndMark(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\x1a" || text[end - 1] === "\0") end--;
  return text.slice(0, end);
}

/** The fence's lines stay, empty, so that line numbers hold. */
function withoutFence(text: string): string {
  return text.trimStart().startsWith("```") ? text.replace(/^ {0,3}```.*$/gm, "") : text;
}

/** Returns a function from an offset in the text to its line, counted from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

/** Users' text made safe for a terminal: control characters and changes of writing direction are spelt out. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A piece of a file, short and in quotes, for a message. */
export function quoted(text: string): string {
  return `"${printable(text.length > 60 ? `${text.slice(0, 60)}…` : text)}"`;
}

export function isBytes(source: unknown): source is ArrayBuffer | ArrayBufferView {
  return source instanceof ArrayBuffer || ArrayBuffer.isView(source);
}

export function toBytes(source: ArrayBuffer | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
