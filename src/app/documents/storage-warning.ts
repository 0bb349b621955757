import { button } from "../dom.ts";
import type { Messages } from "../messages.ts";
import { localStore, type StorageFault } from "../storage/local-store.ts";
import { downloadEverything } from "./backup-files.ts";
import type { Library } from "./library.ts";

const MOST_NAMED = 3;
const LONGEST_NAME = 30;
const CAUSES: Record<StorageFault, string> = {
  full: "This browser's storage is full",
  newer: "A newer Whisker has taken over this browser's storage",
  blocked: "This browser is blocking storage",
};

function recordName(key: string): string {
  if (key.startsWith("whisker.best-lap.")) return "your best lap";
  if (key.startsWith("whisker.championship.")) return "your championship";
  if (key.startsWith("whisker.drift.")) return "your drift score";
  if (key.startsWith("whisker.medal-times.")) return "medal times";
  return key.startsWith("whisker.ghost.") ? "your best lap's ghost" : "your settings";
}

function warningText({ store }: Library): string | undefined {
  const fault = store.fault ?? localStore.faults[0]?.[1];
  if (!fault) return undefined;
  const documents = (store.fault ? store.unsaved : []).map(({ name, automatic }) =>
    automatic ? "your replays" : `“${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name}”`,
  );
  const names = [...new Set([...documents, ...localStore.faults.map(([key]) => recordName(key))])];
  if (names.length === 0) return `${CAUSES[fault]}, so what you make here may be lost when the page closes.`;
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return `${CAUSES[fault]}. Not saved: ${names.slice(0, MOST_NAMED).join(", ")}${more}.`;
}

/** Says on every screen what the browser would not store. Once dismissed, it comes back when there is more to say. */
export function warnOfStorage(library: Library, messages: Messages): void {
  const offer = button("Download everything", () => void messages.attempt(() => downloadEverything(library)), {
    "data-testid": "rescue",
  });
  let shown: { text: string; remove(): void } | undefined;
  function update(): void {
    const text = warningText(library);
    if (text === shown?.text) return;
    shown?.remove();
    shown = text === undefined ? undefined : { text, remove: messages.showLasting(text, offer) };
  }
  library.store.watch(update);
  localStore.onWrite(update);
  update();
}
