// Single choices that have a record of their own.
import { type Store, type StoredRecord, storedRecord } from "./record.ts";

export function storedGhostShown(store?: () => Store): StoredRecord<boolean> {
  return storedRecord("ghost-shown", { version: 1, read: (data) => data !== false }, store);
}

/** The level of the bot editor's rivals, or "none". */
export function storedBotRivals(store?: () => Store): StoredRecord<string> {
  return storedRecord("bot-rivals", { version: 1, read: String }, store);
}
