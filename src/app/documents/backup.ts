// Everything as one file: a zip of each document's own file, after a list of them and of the stored records.
import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from "fflate";
import * as z from "zod/mini";
import { InputError, messageOf } from "../../math/errors.ts";
import { pathText } from "../../track/track-error.ts";
import { BACKUP_LIST, MOST_BACKUP_BYTES } from "./backup-signature.ts";
import { kindOf } from "./kinds.ts";
import type { Library } from "./library.ts";
import { digestOf, fileNameOf, newId } from "./naming.ts";
import type { Preview } from "./types.ts";

const VERSION = 1;
/** Bytes. Far beyond any real one; they keep a damaged file from asking for all memory. */
const MOST_LIST = 50_000_000;
const MOST_DOCUMENT = 256_000_000;
/** Milliseconds since 1970: the last that a `Date` holds. */
const LAST_TIME = 8.64e15;

const listSchema = z.object({
  documents: z.array(
    z.object({
      id: z.string().check(z.minLength(1)),
      kind: z.string(),
      name: z.string(),
      changed: z.number().check(z.gte(0), z.lte(LAST_TIME)),
      digest: z.string(),
      path: z.string(),
    }),
  ),
  /** `localStorage` keys, with their texts. */
  records: z.record(z.string(), z.string()),
});
type List = z.infer<typeof listSchema>;

export interface Written {
  bytes: Uint8Array;
  /** The names of the documents that the browser would not give back. */
  unread: string[];
}

export interface Loaded {
  added: number;
  /** Those that were here already. */
  known: number;
  /** A line for each document that was left out. */
  faults: string[];
  records: List["records"];
}

export async function writeBackup(library: Library, records: List["records"]): Promise<Written> {
  const files: Zippable = {};
  const documents: List["documents"] = [];
  const unread: string[] = [];
  for (const listed of library.list()) {
    const version = await library.read(listed.id).catch(() => void unread.push(listed.name));
    if (!version) continue;
    const { id, kind, name, changed, digest } = version.entry;
    const safe = (text: string): string => text.replace(/[\p{Cc}<>:"/\\|?*]/gu, "-");
    const path = `${safe(kind)}s/${documents.length + 1} ${safe(fileNameOf(name, kindOf(kind)))}`;
    // Large files are replays, which are packed already.
    files[path] = [version.bytes, { level: version.bytes.length > 1e6 ? 0 : 6 }];
    documents.push({ id, kind, name, changed, digest, path });
  }
  const list = strToU8(JSON.stringify({ version: VERSION, documents, records }, null, 2));
  return { bytes: zipSync({ [BACKUP_LIST]: list, ...files }), unread };
}

/** One file of the zip, or undefined if it is missing, too large or can't be unpacked. */
function unzip(zip: Uint8Array, path: string, mostBytes: number): Uint8Array | undefined {
  try {
    const files = unzipSync(zip, { filter: ({ name, originalSize }) => name === path && originalSize <= mostBytes });
    return Object.hasOwn(files, path) ? files[path] : undefined;
  } catch {
    return undefined;
  }
}

function readList(zip: Uint8Array): List {
  const text = unzip(zip, BACKUP_LIST, MOST_LIST);
  if (!text) throw new InputError("It is not a Whisker backup, or it has been cut short.");
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(strFromU8(text));
  } catch {
    throw new InputError("The backup is damaged: its list cannot be read.");
  }
  const version = value?.version;
  if (typeof version === "number" && version > VERSION) {
    throw new InputError(`This backup is version ${version}, from a newer Whisker; this one reads version ${VERSION}.`);
  }
  const list = z.extend(listSchema, { version: z.literal(VERSION) }).safeParse(value);
  if (list.success) return list.data;
  const field = pathText(list.error.issues[0].path as (string | number)[]);
  throw new InputError(`The backup is damaged: its list has a bad ${field || "form"}.`);
}

/** Adds a backup's documents to the library, and replaces none. A file that is no backup throws an `InputError`. */
export async function loadBackup(library: Library, zip: Uint8Array): Promise<Loaded> {
  const { documents, records } = readList(zip);
  const loaded: Loaded = { added: 0, known: 0, faults: [], records };
  let room = MOST_BACKUP_BYTES;
  for (const { path, ...entry } of documents) {
    try {
      const bytes = unzip(zip, path, Math.min(MOST_DOCUMENT, room));
      if (!bytes) throw new InputError("Its file is missing, damaged or too large.");
      room -= bytes.length;
      const file = { name: entry.name, bytes };
      if (digestOf(file) !== entry.digest) throw new InputError("Its file has changed since the backup was saved.");
      if (library.twinOf({ id: entry.kind }, file)) {
        loaded.known++;
        continue;
      }
      const kind = kindOf(entry.kind);
      const preview: Preview = kind ? kind.preview(kind.fromFile(file)) : { detail: "From a newer Whisker" };
      const changed = Math.min(entry.changed, Date.now());
      const own = library.store.entry(entry.id);
      const place = own ? { id: newId(), secondVersion: !own.deleted } : {};
      library.store.put({ entry: { ...entry, ...place, changed, preview }, bytes, bases: [] });
      loaded.added++;
    } catch (error) {
      loaded.faults.push(`${entry.name} was left out. ${messageOf(error)}`);
    }
    // One at a time, so that they are not all in memory at once.
    await library.store.sync();
  }
  return loaded;
}
