import { isRecording, SIGNATURE } from "../../race/replay/signature.ts";
import { isChallenge } from "../challenge/signature.ts";
import { isBackup } from "../documents/backup-signature.ts";

async function isReplay(file: File): Promise<boolean> {
  return (
    /\.whisker$/i.test(file.name) || isRecording(new Uint8Array(await file.slice(0, SIGNATURE.length).arrayBuffer()))
  );
}

/** What a file holds, by its name or content. Tracks come in many formats, so anything else is tried as one. */
export async function kindOfFile(file: File): Promise<"backup" | "challenge" | "replay" | "bot" | "car" | "track"> {
  if (await isBackup(file)) return "backup";
  if (await isReplay(file)) return "replay";
  if (await isChallenge(file)) return "challenge";
  if (/\.m?js$/i.test(file.name)) return "bot";
  const { isCarFile } = await import("../cars/read-car-file.ts");
  return (await isCarFile(file)) ? "car" : "track";
}
