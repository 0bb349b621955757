import type { CarFile } from "../../car/spec.ts";
import type { MapShape } from "../tracks/track-map.ts";

/** A document is stored as the file that downloading it gives, so it needs no format of its own. */
export interface DocumentFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** What a list shows of a document without opening it. */
export interface Preview {
  /** A few words, such as its length. */
  readonly detail: string;
  readonly map?: MapShape;
  /** Some lines of it, where there is no map. */
  readonly text?: string;
  /** The `roadKey` of a track that is ready to race, and its key in the rain. */
  readonly road?: string;
  readonly wetRoad?: string;
  /** A car that is ready to drive, without its model. */
  readonly car?: CarFile;
}

/** A sort of document. Storage and backups know nothing else of it. */
export interface Kind<Content> {
  /** Stored, so it can't change. */
  readonly id: string;
  /** The heading of its list. */
  readonly plural: string;
  /** The first is added to a name that has none of them, to make a file's name. */
  readonly extensions: readonly string[];
  toFile(content: Content): DocumentFile;
  /** The file's name wins over any inside it. Throws an `InputError` for a bad file. */
  fromFile(file: DocumentFile): Content;
  preview(content: Content): Preview;
}

/** What can be changed about a document without changing its file. */
export interface Marks {
  /** When it was deleted, if it was and can still be brought back. */
  readonly deleted?: number;
  /** Kept without asking, and so dropped when there are newer ones. */
  readonly automatic?: boolean;
  /** Made because two tabs, or a backup, had different versions of one document. */
  readonly secondVersion?: boolean;
}

/** All of a document but its bytes. */
export interface Entry extends Marks {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  /** Of the name and the bytes: it tells one version from another. */
  readonly digest: string;
  /** Milliseconds since 1970. */
  readonly changed: number;
  readonly preview: Preview;
}

export interface Version {
  readonly entry: Entry;
  readonly bytes: Uint8Array;
}

/** A version on its way to storage. */
export interface Write extends Version {
  /** The digests of the versions that it was made from. It may replace those, and no other. */
  readonly bases: readonly string[];
}
