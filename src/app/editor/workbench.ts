import type { TrackFile } from "../../track/types.ts";
import { Desk } from "../documents/desk.ts";
import type { Library } from "../documents/library.ts";
import { freeName } from "../documents/naming.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { type Store, type StoredRecord, storedRecord } from "../storage/record.ts";
import { trackKind } from "../tracks/track-kind.ts";
import { MapCamera } from "./camera.ts";
import { FIRST_TRACK } from "./first-track.ts";
import { EditorModel } from "./model.ts";

/** Which track the editor has open in this tab. Turning to another leaves the last as it is. */
export class Workbench {
  /** There from the first `open`. */
  model!: EditorModel;
  readonly camera = new MapCamera();
  private readonly desk: Desk<TrackFile>;
  /** The id of the track that is being drawn for the first time, or "". */
  private readonly sketched: StoredRecord<string>;

  constructor(
    readonly library: Library,
    tabStore: () => Store = () => sessionStorage,
  ) {
    this.desk = new Desk(library, trackKind, tabStore);
    this.sketched = storedRecord("sketched-track", { version: 1, read: String }, tabStore);
  }

  /** Opens a document by its id, or begins on a file, or else goes on with what this tab had open. */
  async open(track?: string | TrackFile): Promise<void> {
    if (typeof track === "object") return this.begin(track);
    this.model?.endGesture();
    this.show(await (track === undefined ? this.desk.resume(FIRST_TRACK) : this.desk.load(track)));
  }

  /** Starts on a track that becomes a document when it is changed. */
  begin(file: TrackFile): void {
    this.model?.endGesture();
    this.show(this.desk.begin(file));
  }

  beginBlank(): void {
    this.begin({ version: 1, name: freeName("My track", this.library.list(trackKind)), points: [] });
  }

  /** Starts on a track that is a document at once, as it may be hard to come by again. */
  add(file: TrackFile): void {
    this.begin(file);
    this.model.document.keep();
  }

  /** Call it after each change of the model. */
  noteSketching(): void {
    const id = this.model.sketching ? this.model.document.id : "";
    if (id !== this.sketched.load()) this.sketched.save(id);
  }

  private show(document: OpenDocument<TrackFile>): void {
    if (document === this.model?.document) return;
    const wasSketching = this.sketched.load() === document.id;
    this.camera.isFitted = false;
    if (this.model) this.model.open(document);
    else this.model = new EditorModel(document);
    if (wasSketching) this.model.sketch();
  }
}
