import { isRecording, SIGNATURE } from "../../race/replay/signature.ts";
import { isBackup } from "../documents/backup-signature.ts";

async function isReplay(file: File): Promise<boolean> {
  return (
    /\.whisker$/i.test(file.name) || isRecording(new Uint8Array(await file.slice(0, SIGNATURE.length).arrayBuffer()))
  );
}

/** What a file holds, by its name or first bytes. Tracks come in many formats, so anything else is tried as one. */
export async function kindOfFile(file: File): Promise<"backup" | "replay" | "bot" | "track"> {
  if (await isBackup(file)) return "backup";
  if (await isReplay(file)) return "replay";
  return /\.m?js$/i.test(file.name) ? "bot" : "track";
}
