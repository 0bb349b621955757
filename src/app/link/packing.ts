import { InputError } from "../../math/errors.ts";

/** Characters of data in an address. Chromium and Firefox both take several times this. */
const LONGEST_LINK = 200_000;
/** Bytes that a link may unpack to, so that a short one cannot fill the memory. */
const LARGEST_CONTENT = 4_000_000;

const DAMAGED = "This link is damaged or cut short. Ask for it again, and copy all of it.";
const TOO_LARGE = "This link holds more than Whisker accepts. Ask for the track and the settings as files.";

/** Runs bytes through a compressor or its reverse. Gives null as soon as more than `limit` have come out. */
async function transform(
  bytes: Uint8Array,
  stream: CompressionStream | DecompressionStream,
  limit: number,
): Promise<Uint8Array | null> {
  const reader = new Blob([bytes as BlobPart]).stream().pipeThrough(stream).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    size += part.value.length;
    if (size > limit) {
      await reader.cancel();
      return null;
    }
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** JSON, then zlib, whose checksum shows any damage, then base64url. Null if it is too large for a link. */
export async function pack(value: unknown): Promise<string | null> {
  const json = new TextEncoder().encode(JSON.stringify(value));
  if (json.length > LARGEST_CONTENT) return null;
  const bytes = await transform(json, new CompressionStream("deflate"), (LONGEST_LINK * 3) / 4);
  if (!bytes) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The parts of `#name=version.data`. What is not of that form has no data, which `unpack` reports. */
export function partsOfLink(hash: string): { version: number; data: string } {
  // Mail wraps long lines, and a link at the end of a sentence picks up its punctuation.
  const tidied = hash.replace(/\s|%20|%0[AD]/gi, "");
  const [, version = 0, data] = /^#[a-z]+=(\d{1,6})\.([\w-]*)(?:[.,;:!?)\]>"'=]|%22|%3E)*$/.exec(tidied) ?? [];
  return { version: Number(version), data: Number(version) >= 1 ? data : "" };
}

export async function unpack(text: string): Promise<unknown> {
  if (text.length > LONGEST_LINK) throw new InputError(TOO_LARGE);
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const json = await transform(bytes, new DecompressionStream("deflate"), LARGEST_CONTENT);
    if (json) return JSON.parse(new TextDecoder().decode(json));
  } catch {
    throw new InputError(DAMAGED);
  }
  throw new InputError(TOO_LARGE);
}
