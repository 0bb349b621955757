import { strFromU8, strToU8 } from "fflate";
import * as z from "zod/mini";
import type { Write } from "./types.ts";

export const OUTBOX_PREFIX = "whisker.unsaved.";

const text = z.string();
const heldWrite = z.object({
  version: z.literal(1),
  data: z.object({
    entry: z.looseObject({
      id: text,
      kind: text,
      name: text,
      digest: text,
      changed: z.number(),
      preview: z.looseObject({ detail: text }),
    }),
    bases: z.array(text),
    /** A character for each byte. */
    bytes: text,
  }),
});

/**
 * Holds the writes that a closing page has not finished, until the next page can. A closing page may not wait for
 * IndexedDB, but `localStorage` takes no waiting.
 */
export class Outbox {
  private held: string[] = [];

  /** A function, as merely naming a storage throws where it is blocked. */
  constructor(private readonly storage: () => Storage) {}

  /** What any page has left. It stays here until a `hold` leaves it out. */
  take(): Write[] {
    const writes: Write[] = [];
    for (const key of this.keys()) {
      try {
        const { data } = heldWrite.parse(JSON.parse(this.storage().getItem(key) ?? ""));
        writes.push({ ...data, bytes: strToU8(data.bytes, true) });
        this.held.push(key);
      } catch {
        // Damaged, or a newer version's, and so left alone.
      }
    }
    return writes;
  }

  /** Holds these in place of what it held. False if there was no room for them all. */
  hold(writes: readonly Write[]): boolean {
    const keyOf = ({ entry }: Write): string => `${OUTBOX_PREFIX}${entry.id}.${entry.digest}`;
    const stored = writes
      .toSorted((a, b) => a.bytes.length - b.bytes.length)
      .filter((write) => {
        const data = { ...write, bytes: strFromU8(write.bytes, true) };
        return this.attempt((storage) => storage.setItem(keyOf(write), JSON.stringify({ version: 1, data })));
      });
    const keys = stored.map(keyOf);
    const isWhole = stored.length === writes.length;
    // An older version is better than none.
    const stale = isWhole ? this.held.filter((key) => !keys.includes(key)) : [];
    for (const key of stale) this.attempt((storage) => storage.removeItem(key));
    this.held = isWhole ? keys : [...this.held, ...keys];
    return isWhole;
  }

  private keys(): string[] {
    const keys: string[] = [];
    this.attempt((storage) => {
      for (let index = 0; index < storage.length; index++) keys.push(storage.key(index) ?? "");
    });
    return keys.filter((key) => key.startsWith(OUTBOX_PREFIX));
  }

  private attempt(use: (storage: Storage) => void): boolean {
    try {
      use(this.storage());
      return true;
    } catch {
      return false;
    }
  }
}
