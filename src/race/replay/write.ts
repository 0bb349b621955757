import { deflateSync, strToU8 } from "fflate";
import type { Recording } from "./recording.ts";
import { SIGNATURE } from "./signature.ts";

/** Version 2 added car files, the gear held, and the surface and speed of each wheel. */
export const FORMAT_VERSION = 2;

// After the signature come little-endian 32-bit numbers, then the blocks: the header's JSON, and each chunk.
export const VERSION_AT = 8;
export const LENGTH_AT = 12;
/** Of everything after itself. */
export const CHECKSUM_AT = 16;
/** Of the header's JSON before it was deflated. */
export const TEXT_LENGTH_AT = 20;
/** Each block starts with its length. */
export const BLOCKS_AT = 24;

/** FNV-1a. */
export function checksumOf(file: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = CHECKSUM_AT + 4; i < file.length; i++) hash = Math.imul(hash ^ file[i], 0x01000193);
  return hash >>> 0;
}

/** A recording as a file. */
export function writeRecording({ header, chunks }: Recording): Uint8Array {
  const text = strToU8(JSON.stringify(header));
  const blocks = [deflateSync(text), ...chunks];
  const file = new Uint8Array(blocks.reduce((length, block) => length + 4 + block.length, BLOCKS_AT));
  const numbers = new DataView(file.buffer);
  let at = BLOCKS_AT;
  for (const block of blocks) {
    numbers.setUint32(at, block.length, true);
    file.set(block, at + 4);
    at += 4 + block.length;
  }
  file.set(SIGNATURE);
  numbers.setUint32(VERSION_AT, FORMAT_VERSION, true);
  numbers.setUint32(LENGTH_AT, file.length, true);
  numbers.setUint32(TEXT_LENGTH_AT, text.length, true);
  numbers.setUint32(CHECKSUM_AT, checksumOf(file), true);
  return file;
}
