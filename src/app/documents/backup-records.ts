// The part of a backup that comes from `localStorage`: settings, controls, best laps and ghosts.
import { fieldsOf, type Store } from "../storage/record.ts";
import { DRAFTS } from "./carry-over.ts";
import { OUTBOX_PREFIX } from "./outbox.ts";

/** Drafts and the outbox are in a backup as documents. */
function belongsInBackup(key: string): boolean {
  const isDraft = DRAFTS.some((name) => key === `whisker.${name}`);
  return key.startsWith("whisker.") && !isDraft && !key.startsWith(OUTBOX_PREFIX) && !key.endsWith(".damaged");
}

export function readRecords(store: Store & { keys(): string[] }): Record<string, string> {
  const keys = store.keys().filter(belongsInBackup);
  return Object.fromEntries(keys.map((key) => [key, store.getItem(key) ?? ""]));
}

function parse(text: string): { version: unknown; data: Record<string, unknown> } | undefined {
  try {
    const { version, data } = JSON.parse(text);
    return { version, data: fieldsOf(data) };
  } catch {
    return undefined;
  }
}

/** Of two laps or ghosts the faster is kept, and of two scores the higher. Otherwise what is set here stays, and the backup fills its gaps. */
function merged(ownText: string | null, loadedText: string): string | null {
  const [own, loaded] = [parse(ownText ?? ""), parse(loadedText)];
  if (ownText === null && loaded) return loadedText;
  if (!own || !loaded || own.version !== loaded.version) return ownText;
  if (typeof own.data.time === "number") {
    const { time } = loaded.data;
    return typeof time === "number" && time > 0 && time < own.data.time ? loadedText : ownText;
  }
  if (typeof own.data.score === "number") return Number(loaded.data.score) > own.data.score ? loadedText : ownText;
  const hasGaps = Object.keys(loaded.data).some((field) => !(field in own.data));
  return hasGaps ? JSON.stringify({ ...own, data: { ...loaded.data, ...own.data } }) : ownText;
}

/** Gives the keys that changed. */
export function loadRecords(records: Record<string, string>, store: Store): string[] {
  return Object.keys(records).filter((key) => {
    const own = store.getItem(key);
    const text = belongsInBackup(key) ? merged(own, records[key]) : own;
    if (text === own || text === null) return false;
    try {
      store.setItem(key, text);
    } catch {
      // The store holds it for this visit, and the page says so.
    }
    return true;
  });
}
