import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { digestOf } from "./naming.ts";
import type { Entry, Marks, Version, Write } from "./types.ts";

const VERSION = 1;
const STORES = ["entries", "files", "ids"] as const;

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  /** Apart from the entries, so that listing reads no replay. */
  files: { key: string; value: Uint8Array };
  /** Of the documents that are to be added only once, even if they are then erased. */
  ids: { key: string; value: true };
}
type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

/** The documents in IndexedDB. Each method is one transaction, so tabs can't come between its steps. */
export class Database {
  private connection: Promise<IDBPDatabase<Schema>> | undefined;

  constructor(private readonly name = "whisker") {}

  async entries(): Promise<Entry[]> {
    return (await this.open()).getAll("entries");
  }

  async read(id: string): Promise<Version | undefined> {
    const reading = (await this.open()).transaction(["entries", "files"]);
    const [entry, bytes] = await Promise.all([
      reading.objectStore("entries").get(id),
      reading.objectStore("files").get(id),
      reading.done,
    ]);
    return entry && bytes && { entry, bytes };
  }

  /** Gives the entry as stored. It has another id if its own holds a version that this one was not made from. */
  write({ entry, bytes, bases }: Write): Promise<Entry> {
    return this.change(async (transaction) => {
      const entries = transaction.objectStore("entries");
      let written = entry;
      let old = await entries.get(entry.id);
      while (old && old.digest !== entry.digest && !bases.includes(old.digest)) {
        // Not random, so that a write which is tried twice makes one document.
        written = { ...entry, id: digestOf({ name: old.id, bytes }), secondVersion: true };
        old = await entries.get(written.id);
      }
      if (old) written = { ...written, ...marksAfterChange(old) };
      await Promise.all([entries.put(written), transaction.objectStore("files").put(bytes, written.id)]);
      return written;
    });
  }

  mark(id: string, marks: Marks): Promise<void> {
    return this.change(async (transaction) => {
      const entry = await transaction.objectStore("entries").get(id);
      if (entry) await transaction.objectStore("entries").put({ ...entry, ...marks });
    });
  }

  /** Erases those of the documents that pass the test as they are stored now. */
  erase(ids: readonly string[], test: (entry: Entry) => boolean): Promise<void> {
    return this.change(async (transaction) => {
      for (const id of ids) {
        const entry = await transaction.objectStore("entries").get(id);
        if (!entry || !test(entry)) continue;
        await transaction.objectStore("entries").delete(id);
        await transaction.objectStore("files").delete(id);
      }
    });
  }

  async remembers(id: string): Promise<boolean> {
    return (await (await this.open()).get("ids", id)) === true;
  }

  remember(id: string): Promise<void> {
    return this.change(async (transaction) => void (await transaction.objectStore("ids").put(true, id)));
  }

  private async change<Result>(steps: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const transaction = (await this.open()).transaction(STORES, "readwrite");
    // The browser finds that it is full only as it commits.
    const committed = transaction.done.then(
      () => undefined,
      (error: unknown) => ({ error }),
    );
    try {
      const result = await steps(transaction);
      const failure = await committed;
      if (failure) throw failure.error;
      return result;
    } catch (error) {
      abort(transaction);
      throw transaction.error ?? error;
    }
  }

  private async open(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => {
      this.connection = undefined;
    };
    this.connection ??= openDB<Schema>(this.name, VERSION, {
      upgrade(database) {
        database.createObjectStore("entries", { keyPath: "id" });
        database.createObjectStore("files");
        database.createObjectStore("ids");
      },
      // A newer Whisker in another tab, or clearing the site's data, waits for this.
      blocking(_, __, event) {
        (event.target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    });
    this.connection.catch(forget);
    return this.connection;
  }
}

/** Work on a deleted document brings it back, but a race that is still being recorded does not. */
export function marksAfterChange({ automatic, secondVersion, deleted }: Marks): Marks {
  return { automatic, secondVersion, deleted: automatic ? deleted : undefined };
}

/** So that half of a change is never committed. */
function abort(transaction: Transaction): void {
  try {
    transaction.abort();
  } catch {
    // It has ended already.
  }
}
