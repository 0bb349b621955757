import { messageOf } from "../../math/errors.ts";
import { botKind } from "../bots/bot-kind.ts";
import { carKind } from "../cars/car-kind.ts";
import type { Entry } from "../documents/types.ts";
import { replayKind } from "../replay/replay-kind.ts";
import { trackKind } from "../tracks/track-kind.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";
import type { FileTargets } from "./open-file.ts";

interface ThingTargets extends FileTargets {
  tracks: TrackShelf;
  editTrack(id: string): void;
  editCar(id: string): void;
}

/** How each kind of document is opened. */
const OPENERS: Record<string, (id: string, targets: ThingTargets) => Promise<void>> = {
  async [trackKind.id](id, { tracks, useTrack, editTrack }) {
    if (tracks.has(id)) await useTrack((await tracks.load(id)).track);
    else editTrack(id);
  },
  async [carKind.id](id, { cars, useCar, editCar }) {
    if (cars.has(id)) await useCar(id);
    else editCar(id);
  },
  [botKind.id]: (id, { openBot }) => openBot(id),
  async [replayKind.id](id, { library, openReplay, screens }) {
    const { bytes } = await library.read(id);
    screens.closeAll();
    openReplay(bytes);
  },
};

/** Opens one of the user's documents where it belongs, or shows why it can't. */
export async function openThing({ id, kind, name }: Entry, targets: ThingTargets): Promise<void> {
  try {
    await OPENERS[kind](id, targets);
  } catch (error) {
    targets.messages.showError(`${name} could not be opened.\n${messageOf(error)}`);
  }
}
