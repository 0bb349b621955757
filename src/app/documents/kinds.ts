import { botKind } from "../bots/bot-kind.ts";
import { carKind } from "../cars/car-kind.ts";
import { replayKind } from "../replay/replay-kind.ts";
import { trackKind } from "../tracks/track-kind.ts";
import type { Kind } from "./types.ts";

/** Every kind of document, in the list's order. One that is added here is listed, copied and backed up. */
export const KINDS: readonly Kind<unknown>[] = [trackKind, carKind, botKind, replayKind];

/** Undefined for a document that a newer Whisker made. */
export function kindOf(id: string): Kind<unknown> | undefined {
  return KINDS.find((kind) => kind.id === id);
}
