import { strFromU8, strToU8 } from "fflate";

export function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true));
}

export function fromBase64(text: string): Uint8Array {
  return strToU8(atob(text), true);
}
