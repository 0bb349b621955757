import { InputError, messageOf } from "../../math/errors.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { openBackup } from "../documents/backup-files.ts";
import type { Library } from "../documents/library.ts";
import { replayKind } from "../replay/replay-kind.ts";
import { kindOfFile } from "./file-kind.ts";
import { failureText, openTrack, type TrackTargets } from "./open-track.ts";

/** Past this a replay is not even read. Each other reader has a limit of its own. */
const MOST_MEGABYTES = 256;

/** Where each kind of file goes, and where to report on it. */
export interface FileTargets extends TrackTargets {
  library: Library;
  cars: CarShelf;
  /** Says whether the car with this id was taken. */
  useCar(id: string): Promise<boolean>;
  openReplay(bytes: Uint8Array): void;
  openChallenge(file: File): Promise<void>;
  /** A file, or a document by its id. */
  openBot(bot: File | string): Promise<void>;
}

async function openReplayFile(file: File, { library, screens, openReplay }: FileTargets): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new InputError(`It is over ${MOST_MEGABYTES} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  library.add(replayKind, replayKind.fromFile({ name: file.name.replace(/(?<=.)\.whisker$/i, ""), bytes }));
  openReplay(bytes);
  screens.closeAll();
}

async function openCarFile(file: File, { cars, useCar, messages }: FileTargets): Promise<void> {
  const { readCarFile } = await import("../cars/read-car-file.ts");
  const { file: car, warnings } = await readCarFile(file);
  if (await useCar(cars.keep(car))) messages.notify([`${car.name} is in My things.`, ...warnings].join("\n"));
}

/** Opens a track, a car, a replay, a challenge, a bot or a backup, and keeps it, or shows why it can't. */
export async function openFile(file: File, targets: FileTargets): Promise<void> {
  const { messages, library, openBot } = targets;
  messages.clear();
  try {
    const kind = await kindOfFile(file);
    if (kind === "backup") await openBackup(file, library, messages);
    else if (kind === "replay") await openReplayFile(file, targets);
    else if (kind === "challenge") await targets.openChallenge(file);
    else if (kind === "bot") await openBot(file);
    else if (kind === "car") await openCarFile(file, targets);
    else if (kind === "model")
      throw new InputError("It is a 3D model. Drop it on the garage, in the Workshop, to give a car that body.");
    else await openTrack(targets, file);
  } catch (error) {
    messages.showError(failureText(file, messageOf(error)));
  }
}
