import { strFromU8 } from "fflate";

/** Not `.zip`, which Safari unpacks as it downloads. */
export const BACKUP_EXTENSION = ".whisker-backup";
/** The first file in the zip. */
export const BACKUP_LIST = "whisker-backup.json";
export const MOST_BACKUP_BYTES = 2_000_000_000;
/** Where a zip has the name of its first file. */
const FIRST_NAME_AT = 30;

export async function isBackup(file: File): Promise<boolean> {
  const name = await file.slice(FIRST_NAME_AT, FIRST_NAME_AT + BACKUP_LIST.length).arrayBuffer();
  return file.name.toLowerCase().endsWith(BACKUP_EXTENSION) || strFromU8(new Uint8Array(name)) === BACKUP_LIST;
}
