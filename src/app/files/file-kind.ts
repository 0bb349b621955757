import { isRecording, SIGNATURE } from "../../race/replay/signature.ts";
import { isChallenge } from "../challenge/signature.ts";
import { isBackup } from "../documents/backup-signature.ts";

async function isReplay(file: File): Promise<boolean> {
  return (
    /\.whisker$/i.test(file.name) || isRecording(new Uint8Array(await file.slice(0, SIGNATURE.length).arrayBuffer()))
  );
}

export function isModel({ name }: File): boolean {
  return /\.(glb|gltf)$/i.test(name);
}

type FileKind = "backup" | "challenge" | "replay" | "bot" | "model" | "car" | "track";

/** What a file holds, by its name or content. Tracks come in many formats, so anything else is tried as one. */
export async function kindOfFile(file: File): Promise<FileKind> {
  if (await isBackup(file)) return "backup";
  if (await isReplay(file)) return "replay";
  if (await isChallenge(file)) return "challenge";
  if (/\.m?js$/i.test(file.name)) return "bot";
  if (isModel(file)) return "model";
  const { isCarFile } = await import("../cars/read-car-file.ts");
  return (await isCarFile(file)) ? "car" : "track";
}
