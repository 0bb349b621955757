import { Inflate } from "fflate";

/** Bytes inflated at a time. Each can become about a thousand. */
const SLICE = 8192;

/** Throws as soon as more than `most` bytes have come out, so a small file can't ask for much time or memory. */
export function inflateAtMost(packed: Uint8Array, most: number): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const stream = new Inflate((part) => {
    length += part.length;
    if (length > most) throw new RangeError("the data is too long");
    parts.push(part);
  });
  for (let at = 0; at < packed.length; at += SLICE) {
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
