import { localStore } from "./local-store.ts";
import { withChanges } from "./merge.ts";

/** One named value kept in the browser. No method ever throws. */
export interface StoredRecord<Value> {
  /** What was last saved, or undefined if there is nothing readable. */
  load(): Value | undefined;
  /** False if the value will last only until the page closes: storage is blocked, full, or holds a newer version. */
  save(value: Value): boolean;
  /** Saves only what differs between the two, over what is stored now, which another tab may have written. */
  merge(before: Value, after: Value): boolean;
  /** Calls back when another tab, or a loaded backup, has changed the value. */
  watch(listener: (value: Value) => void): void;
}

export interface RecordFormat<Value> {
  version: number;
  /**
   * Checks data saved by this version or an earlier one, and returns what is sound in it.
   * It returns undefined or throws if nothing is.
   */
  read(data: unknown, version: number): Value | undefined;
}

export type Store = Pick<Storage, "getItem" | "setItem">;

export const NEWER_RECORDS =
  "A newer Whisker saved some of your settings or records. They are kept for it, and changes to them last only for this visit.";

let noteNewer: () => void;
/** Resolves when a record is first passed over because a newer version wrote it. */
export const newerRecordFound = new Promise<void>((resolve) => {
  noteNewer = resolve;
});

/**
 * A value kept as `{ version, data }` under the key `whisker.NAME`. What a newer version wrote is neither read nor
 * replaced, and text that cannot be read is moved to `whisker.NAME.damaged` before it is replaced.
 */
export function storedRecord<Value>(
  name: string,
  format: RecordFormat<Value>,
  // A function, as merely naming a storage throws where it is blocked.
  store: () => Store = () => localStore,
): StoredRecord<Value> {
  const key = `whisker.${name}`;
  let unsaved: Value | undefined;

  function open(text: string): { value?: Value; newer?: boolean } {
    try {
      const { version, data } = JSON.parse(text);
      if (!Number.isInteger(version)) return {};
      if (version <= format.version) return { value: format.read(data, version) };
      noteNewer();
      return { newer: true };
    } catch {
      return {};
    }
  }

  const record: StoredRecord<Value> = {
    load() {
      try {
        return unsaved ?? open(store().getItem(key) ?? "").value;
      } catch {
        return undefined;
      }
    },
    save(value) {
      unsaved = value;
      try {
        const text = store().getItem(key);
        if (text !== null) {
          const old = open(text);
          if (old.newer) return false;
          if (old.value === undefined) store().setItem(`${key}.damaged`, text);
        }
        store().setItem(key, JSON.stringify({ version: format.version, data: value }));
        unsaved = undefined;
        return true;
      } catch {
        return false;
      }
    },
    merge: (before, after) => record.save(withChanges(record.load() ?? before, before, after)),
    watch(listener) {
      globalThis.addEventListener?.("storage", (event) => {
        const value = event.key === key ? record.load() : undefined;
        if (value !== undefined) listener(value);
      });
    },
  };
  return record;
}

/** The fields of stored data, or none if it is no object. */
export function fieldsOf(data: unknown): Record<string, unknown> {
  return typeof data === "object" && data !== null ? (data as Record<string, unknown>) : {};
}
