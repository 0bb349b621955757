import type { Bot } from "../../bots/bot.ts";
import { fieldsOf, type Store, type StoredRecord, storedRecord } from "../storage/record.ts";

export interface BotDraft {
  bot: Bot;
  /** The work that a file or an example last replaced, so that it can be had back even after a reload. */
  replaced?: Bot;
  /** A level from the menu, or "none". */
  rivals?: string;
}

function readBot(data: unknown): Bot | undefined {
  const { fileName, source } = fieldsOf(data);
  return typeof fileName === "string" && typeof source === "string" ? { fileName, source } : undefined;
}

function readDraft(data: unknown): BotDraft | undefined {
  const { bot, replaced, rivals } = fieldsOf(data);
  const current = readBot(bot);
  return (
    current && { bot: current, replaced: readBot(replaced), rivals: typeof rivals === "string" ? rivals : undefined }
  );
}

export function storedBotDraft(store?: () => Store): StoredRecord<BotDraft> {
  return storedRecord("bot-draft", { version: 1, read: readDraft }, store);
}
