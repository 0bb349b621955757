import { strFromU8, strToU8 } from "fflate";
import * as z from "zod/mini";
import { type Store, type StoredRecord, storedRecord } from "../storage/record.ts";
import type { Library } from "./library.ts";
import { OpenDocument } from "./open-document.ts";
import type { Kind } from "./types.ts";

/** `begun` is the file of something that is not yet a document. */
const memorySchema = z.object({ id: z.string(), begun: z.optional(z.object({ name: z.string(), text: z.string() })) });

/** The document that an editor has open. Each tab remembers its own, so that a reload comes back to it. */
export class Desk<Content> {
  private open: OpenDocument<Content> | undefined;
  private readonly memory: StoredRecord<z.infer<typeof memorySchema>>;

  constructor(
    readonly library: Library,
    private readonly kind: Kind<Content>,
    tabStore: () => Store = () => sessionStorage,
  ) {
    this.memory = storedRecord(`open-${kind.id}`, { version: 1, read: (data) => memorySchema.parse(data) }, tabStore);
  }

  /** What this tab had open, or else the document last changed, or else `first`. */
  async resume(first: Content): Promise<OpenDocument<Content>> {
    if (this.open && !this.open.isDeleted && (this.open.isKept || this.memory.load()?.begun)) return this.open;
    const { id, begun } = this.memory.load() ?? {};
    const listed = this.library.list(this.kind).map((entry) => entry.id);
    const ways = [
      ...listed.filter((other) => other === id).map((own) => () => this.load(own)),
      ...(begun ? [() => this.begin(this.kind.fromFile({ name: begun.name, bytes: strToU8(begun.text) }))] : []),
      ...listed.map((other) => () => this.load(other)),
    ];
    for (const way of ways) {
      try {
        return await way();
      } catch {
        // One that can't be read must not keep the editor shut. Opening it from the list says why.
      }
    }
    return this.begin(first);
  }

  async load(id: string): Promise<OpenDocument<Content>> {
    return this.open?.id === id ? this.open : this.take(await OpenDocument.load(this.library, this.kind, id));
  }

  /** Starts on something that becomes a document when it is changed or kept. */
  begin(content: Content): OpenDocument<Content> {
    return this.take(OpenDocument.begin(this.library, this.kind, content));
  }

  private take(document: OpenDocument<Content>): OpenDocument<Content> {
    this.open?.close();
    this.open = document;
    document.onSaved = () => this.memory.save({ id: document.id });
    const file = document.isKept ? undefined : this.kind.toFile(document.content);
    this.memory.save({ id: document.id, begun: file && { name: file.name, text: strFromU8(file.bytes) } });
    return document;
  }
}
