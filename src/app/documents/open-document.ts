import type { Library, Revision } from "./library.ts";
import { digestOf, newId } from "./naming.ts";
import type { Fork } from "./store.ts";
import type { Kind, Marks } from "./types.ts";

/** A document that is being worked on. It saves each change, and takes up those that are made elsewhere. */
export class OpenDocument<Content> {
  /** `content` has been changed in another tab, or in the list. */
  onChangedElsewhere: () => void = () => {};
  /** It has been saved, perhaps under another id. */
  onSaved: () => void = () => {};
  readonly close: () => void;
  private held: Content | undefined;
  private isReading = false;

  private constructor(
    private readonly library: Library,
    private readonly kind: Kind<Content>,
    private revision: Revision,
    public content: Content,
    private readonly firstMarks?: Marks,
  ) {
    this.close = library.store.watch((fork) => this.follow(fork));
  }

  static async load<Content>(library: Library, kind: Kind<Content>, id: string): Promise<OpenDocument<Content>> {
    const { content, digest } = await library.load(kind, id);
    const document = new OpenDocument(library, kind, { id, digest }, content);
    document.follow();
    return document;
  }

  /** Something that is nobody's work yet, such as an example. It becomes a document when it is changed or kept. */
  static begin<Content>(library: Library, kind: Kind<Content>, content: Content, marks?: Marks): OpenDocument<Content> {
    const file = kind.toFile(content);
    const { id, digest } = library.twinOf(kind, file) ?? { id: newId(), digest: digestOf(file) };
    return new OpenDocument(library, kind, { id, digest }, content, marks);
  }

  get id(): string {
    return this.revision.id;
  }

  /** Whether it is in the library, even as deleted. */
  get isKept(): boolean {
    return this.library.store.entry(this.id) !== undefined;
  }

  get isDeleted(): boolean {
    return this.library.store.entry(this.id)?.deleted !== undefined;
  }

  change(content: Content): void {
    this.content = content;
    this.held = undefined;
    this.revision = this.library.save(this.kind, content, this.revision, this.firstMarks);
    this.onSaved();
  }

  keep(): this {
    if (!this.isKept) this.change(this.content);
    return this;
  }

  /** A change that is under way, to be saved if the page closes first. Meanwhile none from elsewhere is taken up. */
  hold(content: Content): void {
    this.held = content;
    this.library.store.beforeLeaving(this.saveHeld);
  }

  /** Ends any change that is under way at this content, and saves it if it is new. */
  settle(content: Content): void {
    this.held = undefined;
    if (content !== this.content) this.change(content);
  }

  private readonly saveHeld = (): void => {
    if (this.held !== undefined) this.settle(this.held);
  };

  private follow(fork?: Fork): void {
    if (fork?.from === this.id && fork.to.digest === this.revision.digest) {
      this.revision = fork.to;
      this.onSaved();
    }
    const entry = this.library.store.entry(this.id);
    if (entry && entry.digest !== this.revision.digest && !this.isReading) void this.takeUp(entry.digest);
  }

  private async takeUp(wanted: string): Promise<void> {
    const before = this.revision;
    this.isReading = true;
    // If it can't be read, this version stays, and a change to it is kept beside the other.
    const latest = await this.library.load(this.kind, this.id).catch(() => undefined);
    this.isReading = false;
    if (!latest || this.held !== undefined) return;
    if (this.revision === before && latest.digest !== before.digest) {
      this.revision = { id: latest.id, digest: latest.digest };
      this.content = latest.content;
      this.onChangedElsewhere();
    }
    if (this.library.store.entry(this.id)?.digest !== wanted) this.follow();
  }
}
