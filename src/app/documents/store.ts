import { faultOf, type StorageFault } from "../storage/local-store.ts";
import type { Database } from "./database.ts";
import { newId } from "./naming.ts";
import type { Outbox } from "./outbox.ts";
import type { Entry, Marks, Version, Write } from "./types.ts";

/** A version was stored as a new document, since another tab had changed the one that it was made from. */
export interface Fork {
  readonly from: string;
  readonly to: Entry;
}

export interface StoreParts {
  database: Database;
  outbox: Outbox;
  /** To and from the other tabs. A message only says that something has changed. */
  channel?: Pick<BroadcastChannel, "postMessage" | "onmessage">;
}

/**
 * This tab's view of the database. A change shows here at once and is written behind, one at a time. What the browser
 * refuses stays here, to be downloaded or tried again.
 */
export class DocumentStore {
  /** Why the database last failed, until all that it refused has been written. */
  fault: StorageFault | undefined;
  private stored = new Map<string, Entry>();
  private readonly writes = new Map<string, Write>();
  private readonly marks = new Map<string, Marks>();
  private readonly listeners = new Set<(fork?: Fork) => void>();
  private readonly lastCalls = new Set<() => void>();
  /** From `leave` until the page proves to be still running. */
  private isLeaving = false;
  private inFlight: Write | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private nextSync: Promise<void> | undefined;

  constructor(private readonly parts: StoreParts) {
    for (const write of parts.outbox.take()) this.put(write);
    if (parts.channel) parts.channel.onmessage = () => void this.sync();
  }

  /** Deleted ones too, the last changed first. */
  get entries(): Entry[] {
    const ids = new Set([...this.stored.keys(), ...this.writes.keys()]);
    return [...ids].map((id) => this.entry(id) as Entry).sort((a, b) => b.changed - a.changed);
  }

  /** The documents whose last change is not in the database. */
  get unsaved(): Entry[] {
    return this.entries.filter(({ id, deleted }) => this.writes.has(id) && !deleted);
  }

  entry(id: string): Entry | undefined {
    const entry = this.writes.get(id)?.entry ?? this.stored.get(id);
    return entry && { ...entry, ...this.marks.get(id) };
  }

  async read(id: string): Promise<Version | undefined> {
    return this.writes.get(id) ?? this.parts.database.read(id);
  }

  /** Gives the id that the version has taken: a new one, if one that it was not made from is waiting under its own. */
  put(write: Write): string {
    const { entry, bases } = write;
    const waiting = this.writes.get(entry.id);
    if (waiting && ![entry.digest, ...bases].includes(waiting.entry.digest)) {
      return this.put({ ...write, entry: { ...entry, id: newId(), secondVersion: true }, bases: [] });
    }
    this.writes.set(entry.id, waiting ? { ...write, bases: waiting.bases } : write);
    if (!entry.deleted && this.marks.get(entry.id)?.deleted) this.mark(entry.id, { deleted: undefined });
    if (this.isLeaving) this.leave();
    this.changed();
    return entry.id;
  }

  mark(id: string, marks: Marks): void {
    this.marks.set(id, { ...this.marks.get(id), ...marks });
    this.changed();
  }

  /** Erases documents for good, but for any that another tab has meanwhile made fail the test. */
  erase(ids: readonly string[], test: (entry: Entry) => boolean): Promise<void> {
    void this.enqueue(async () => {
      const doomed = ids.filter((id) => this.entry(id) && test(this.entry(id) as Entry));
      // A full database may have refused the very mark that dooms it.
      const marks = new Map(this.marks);
      for (const id of doomed) for (const waiting of [this.writes, this.marks]) waiting.delete(id);
      await this.parts.database.erase(doomed, (entry) => test({ ...entry, ...marks.get(entry.id) })).catch(() => {});
      this.parts.channel?.postMessage("changed");
    });
    // One that is queued already would come before the erasing.
    this.nextSync = undefined;
    return this.sync();
  }

  /** Writes what is waiting, and reads what other tabs have written. It never rejects. */
  sync(): Promise<void> {
    this.nextSync ??= this.enqueue(async () => {
      this.nextSync = undefined;
      let fault: StorageFault | undefined;
      const note = (error: unknown): void => {
        fault = faultOf(error);
      };
      for (const id of [...this.writes.keys()]) await this.write(id).catch(note);
      for (const id of [...this.marks.keys()]) await this.writeMarks(id).catch(note);
      await this.readEntries().catch(note);
      this.fault = fault;
      this.isLeaving = false;
      if (this.writes.size === 0) this.parts.outbox.hold([]);
      this.tell();
    });
    return this.nextSync;
  }

  /** Calls back once, while a change can still be kept, when the page is closing. That may be now. */
  beforeLeaving(call: () => void): void {
    if (this.isLeaving) call();
    else this.lastCalls.add(call);
  }

  /** Call it as the page closes, or is hidden, since a hidden one may be killed. False if some work will be lost. */
  leave(): boolean {
    this.isLeaving = true;
    for (const call of this.lastCalls) {
      this.lastCalls.delete(call);
      call();
    }
    // With no database to empty it, replays would fill the outbox, and leave no room for work or best laps.
    const writes = this.unsaved
      .filter(({ automatic }) => !(automatic && this.fault))
      .map((entry) => {
        const write = this.writes.get(entry.id) as Write;
        // Nobody can know whether the write under way will land.
        const perhaps = this.inFlight?.entry.id === entry.id ? [this.inFlight.entry.digest] : [];
        return { ...write, entry, bases: [...write.bases, ...perhaps] };
      });
    return this.parts.outbox.hold(writes);
  }

  /** Calls back after any change, in any tab. Returns the function that stops it. */
  watch(listener: (fork?: Fork) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private async write(id: string): Promise<void> {
    const write = this.writes.get(id) as Write;
    this.inFlight = write;
    const written = await this.parts.database.write(write).finally(() => {
      this.inFlight = undefined;
    });
    this.stored.set(written.id, written);
    const later = this.writes.get(id) as Write;
    this.writes.delete(id);
    if (later !== write) {
      const entry = { ...later.entry, id: written.id, secondVersion: written.secondVersion };
      this.writes.set(written.id, { ...later, entry, bases: [written.digest] });
    }
    this.parts.channel?.postMessage("changed");
    if (written.id === id) return;
    const marks = this.marks.get(id);
    if (marks && this.marks.delete(id)) this.marks.set(written.id, marks);
    this.tell({ from: id, to: this.entry(written.id) as Entry });
  }

  private async writeMarks(id: string): Promise<void> {
    // Marks follow their document's write, which may yet take another id.
    if (this.writes.has(id)) return;
    const marks = this.marks.get(id) as Marks;
    await this.parts.database.mark(id, marks);
    const entry = this.stored.get(id);
    if (entry) this.stored.set(id, { ...entry, ...marks });
    if (this.marks.get(id) === marks) this.marks.delete(id);
    this.parts.channel?.postMessage("changed");
  }

  private async readEntries(): Promise<void> {
    this.stored = new Map((await this.parts.database.entries()).map((entry) => [entry.id, entry]));
  }

  private enqueue(task: () => Promise<void>): Promise<void> {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }

  private changed(): void {
    void this.sync();
    // Not at once: whoever made the change may be halfway through noting it.
    queueMicrotask(() => this.tell());
  }

  private tell(fork?: Fork): void {
    for (const listener of [...this.listeners]) listener(fork);
  }
}
