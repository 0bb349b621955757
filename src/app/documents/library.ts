import { InputError } from "../../math/errors.ts";
import { marksAfterChange } from "./database.ts";
import { digestOf, freeName, newId } from "./naming.ts";
import type { DocumentStore } from "./store.ts";
import type { DocumentFile, Entry, Kind, Marks, Version } from "./types.ts";

/** Of each kind, the documents that are kept without asking. */
export const MOST_AUTOMATIC = 10;
export const DAYS_DELETED = 30;
const DAY = 86_400_000;

/** One version of one document. */
export interface Revision {
  readonly id: string;
  readonly digest: string;
}

/** The user's things. Nothing here replaces a document but a change made from it. */
export class Library {
  private lastTime = 0;

  constructor(readonly store: DocumentStore) {}

  /** Those that are not deleted, the last changed first. */
  list(kind?: Pick<Kind<unknown>, "id">): Entry[] {
    return this.store.entries.filter((entry) => !entry.deleted && (!kind || entry.kind === kind.id));
  }

  get deleted(): Entry[] {
    return this.store.entries.filter(({ deleted }) => deleted).sort((a, b) => Number(b.deleted) - Number(a.deleted));
  }

  /** The document that has just this name and these bytes. */
  twinOf(kind: Pick<Kind<unknown>, "id">, file: DocumentFile): Entry | undefined {
    const digest = digestOf(file);
    return this.list(kind).find((entry) => entry.digest === digest);
  }

  async read(id: string): Promise<Version> {
    const version = await this.store.read(id);
    if (!version) throw new InputError("It is no longer stored in this browser.");
    return version;
  }

  async load<Content>(kind: Kind<Content>, id: string): Promise<Revision & { content: Content }> {
    const { entry, bytes } = await this.read(id);
    return { id, digest: entry.digest, content: kind.fromFile({ name: entry.name, bytes }) };
  }

  /** Keeps something as a document, unless one holds just that already. */
  add<Content>(kind: Kind<Content>, content: Content, id = newId()): Revision {
    const twin = this.twinOf(kind, kind.toFile(content));
    if (twin?.automatic) this.keep(twin.id);
    return twin ?? this.save(kind, content, { id, digest: "" });
  }

  /** Saves a change made from `base`. If another tab has changed that too, both versions are kept. */
  save<Content>(kind: Kind<Content>, content: Content, base: Revision, firstMarks: Marks = {}): Revision {
    const file = kind.toFile(content);
    const old = this.store.entry(base.id);
    const digest = digestOf(file);
    const entry: Entry = {
      ...(old ? marksAfterChange(old) : firstMarks),
      id: base.id,
      kind: kind.id,
      name: file.name,
      digest,
      changed: this.now(),
      preview: kind.preview(content),
    };
    const id = this.store.put({ entry, bytes: file.bytes, bases: [base.digest] });
    if (entry.automatic && !old) void this.dropOldest(kind.id);
    return { id, digest };
  }

  async rename<Content>(kind: Kind<Content>, id: string, name: string): Promise<void> {
    const { entry, bytes } = await this.read(id);
    const renamed = this.save(kind, kind.fromFile({ name, bytes }), entry);
    this.store.mark(renamed.id, { automatic: false, secondVersion: false });
  }

  async copy<Content>(kind: Kind<Content>, id: string): Promise<Revision> {
    const { entry, bytes } = await this.read(id);
    return this.add(kind, kind.fromFile({ name: freeName(entry.name, this.list(kind)), bytes }));
  }

  /** Stops a document that was kept without asking from being dropped. */
  keep(id: string): void {
    this.store.mark(id, { automatic: false });
  }

  delete(id: string): void {
    this.store.mark(id, { deleted: this.now() });
  }

  /** What is asked back is wanted, and so is not dropped for being old. */
  restore(id: string): void {
    this.store.mark(id, { deleted: undefined, automatic: false });
  }

  /** Erases for good what has been deleted for at least so many days. */
  async eraseDeleted(days: number): Promise<void> {
    const latest = this.now() - days * DAY;
    const isDue = ({ deleted }: Entry): boolean => deleted !== undefined && deleted <= latest;
    const ids = this.deleted.filter(isDue).map(({ id }) => id);
    if (ids.length > 0) await this.store.erase(ids, isDue);
  }

  /** Erases what has had its time. */
  async tidy(): Promise<void> {
    await this.eraseDeleted(DAYS_DELETED);
    for (const kind of new Set(this.list().map((entry) => entry.kind))) await this.dropOldest(kind);
  }

  private async dropOldest(kind: string): Promise<void> {
    const isAutomatic = ({ automatic }: Entry): boolean => automatic === true;
    const oldest = this.list({ id: kind }).filter(isAutomatic).slice(MOST_AUTOMATIC);
    const ids = oldest.map(({ id }) => id);
    if (ids.length > 0) await this.store.erase(ids, isAutomatic);
  }

  /** Later than any change so far, even if the clock has been put back, so that lists keep their order. */
  private now(): number {
    this.lastTime = Math.max(Date.now(), this.lastTime + 1, (this.store.entries[0]?.changed ?? 0) + 1);
    return this.lastTime;
  }
}
