// Saving and loading a backup, as the page does it.
import { InputError } from "../../math/errors.ts";
import { download } from "../dom.ts";
import type { Messages } from "../messages.ts";
import { localStore } from "../storage/local-store.ts";
import { loadBackup, writeBackup } from "./backup.ts";
import { loadRecords, readRecords } from "./backup-records.ts";
import { BACKUP_EXTENSION, MOST_BACKUP_BYTES } from "./backup-signature.ts";
import type { Library } from "./library.ts";

const FAULTS_SHOWN = 20;

export async function downloadEverything(library: Library): Promise<void> {
  const { bytes, unread } = await writeBackup(library, readRecords(localStore));
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  download(`Whisker ${today}${BACKUP_EXTENSION}`, bytes);
  if (unread.length > 0) throw new Error(`The backup lacks what the browser would not read: ${unread.join(", ")}.`);
}

export async function openBackup(file: File, library: Library, messages: Messages): Promise<void> {
  if (file.size > MOST_BACKUP_BYTES) throw new InputError(`A backup may be at most ${MOST_BACKUP_BYTES / 1e9} GB.`);
  const { added, known, faults, records } = await loadBackup(library, new Uint8Array(await file.arrayBuffer()));
  const keys = loadRecords(records, localStore);
  // The browser tells only the other tabs.
  for (const key of keys) dispatchEvent(new StorageEvent("storage", { key }));
  // The menu and the list show best laps, and draw themselves again on this.
  await library.store.sync();
  const summary = [
    `Added ${added} ${added === 1 ? "thing" : "things"} from the backup.`,
    known > 0 && `${known} ${known === 1 ? "was" : "were"} here already.`,
    keys.length > 0 && "Its best laps and settings are merged with yours.",
  ].filter(Boolean);
  if (faults.length === 0) return messages.notify(summary.join(" "));
  const more = faults.length > FAULTS_SHOWN ? [`And ${faults.length - FAULTS_SHOWN} more.`] : [];
  messages.showError([summary.join(" "), ...faults.slice(0, FAULTS_SHOWN), ...more].join("\n"));
}
