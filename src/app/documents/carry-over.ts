// The first release kept one draft of a track and one of a bot, each with the work that it had replaced.
import { botKind } from "../bots/bot-kind.ts";
import { fieldsOf, type Store, storedRecord } from "../storage/record.ts";
import { readUnfinished, trackKind } from "../tracks/track-kind.ts";
import type { Database } from "./database.ts";
import type { Library } from "./library.ts";
import { digestOf } from "./naming.ts";
import type { Kind } from "./types.ts";

export const DRAFTS = ["editor-draft", "bot-draft"] as const;

/** The fields of one of the first release's drafts. It is only ever read. */
export function oldDraft(name: (typeof DRAFTS)[number], store?: () => Store): Record<string, unknown> {
  return storedRecord(name, { version: 1, read: fieldsOf }, store).load() ?? {};
}

function readBot(data: unknown) {
  const { fileName, source } = fieldsOf(data);
  return typeof fileName === "string" && typeof source === "string" ? { fileName, source } : undefined;
}

/** Makes a document of each draft, once. A draft that the first release changes later is carried over again. */
export async function carryOver(library: Library, database: Database, store?: () => Store): Promise<void> {
  async function carry<Content>(kind: Kind<Content>, content: Content | undefined): Promise<void> {
    if (content === undefined) return;
    const id = `draft-${digestOf(kind.toFile(content))}`;
    if (await database.remembers(id).catch(() => false)) return;
    if (!library.store.entry(id)) library.add(kind, content, id);
    await library.store.sync();
    if (!library.store.fault) await database.remember(id).catch(() => {});
  }
  const [tracks, bots] = DRAFTS.map((name) => oldDraft(name, store));
  // The draft comes last, so that its editor opens on it.
  for (const track of [tracks.replaced, tracks.file]) await carry(trackKind, readUnfinished(track));
  for (const bot of [bots.replaced, bots.bot]) await carry(botKind, readBot(bot));
}
