import { strToU8 } from "fflate";
import type { DocumentFile, Kind } from "./types.ts";

export const LONGEST_NAME = 200;

const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, "0");

/** Not `randomUUID`, which a page from a plain http:// host lacks. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), hex).join("");
}

/** 64 bits, as two multiplicative hashes. Stored, so it can't change. `crypto.subtle` has no synchronous form. */
export function digestOf({ name, bytes }: DocumentFile): string {
  let [a, b] = [0x811c9dc5, 0x41c6ce57];
  for (const part of [strToU8(`${name}\0`), bytes]) {
    for (let i = 0; i < part.length; i++) {
      a = Math.imul(a ^ part[i], 0x01000193);
      b = Math.imul(b ^ (b >>> 15) ^ part[i], 0x5bd1e995);
    }
  }
  return hex(a) + hex(b);
}

/** `name` if it is free, or else "Pond 2", "Pond 3" or "bot 2.js". */
export function freeName(name: string, taken: readonly { readonly name: string }[]): string {
  const names = new Set(taken.map((entry) => entry.name));
  const [, stem, extension = ""] = /^(.*?)(?: \d{1,2})?(\.[a-z]{1,4})?$/s.exec(name) as RegExpExecArray;
  let free = name;
  for (let count = 2; names.has(free); count++) free = `${stem.slice(0, LONGEST_NAME - 12)} ${count}${extension}`;
  return free;
}

export function fileNameOf(name: string, kind: Pick<Kind<unknown>, "extensions"> | undefined): string {
  if (!kind || kind.extensions.some((extension) => name.toLowerCase().endsWith(extension))) return name;
  return name + kind.extensions[0];
}
