import type { Messages } from "../messages.ts";
import { carryOver } from "./carry-over.ts";
import { Database } from "./database.ts";
import { Library } from "./library.ts";
import { Outbox } from "./outbox.ts";
import { warnOfStorage } from "./storage-warning.ts";
import { DocumentStore } from "./store.ts";

/** Milliseconds for which the page waits for a database that neither opens nor refuses. */
const PATIENCE = 5000;

/** Asks the browser not to clear the site when it is short of room. Firefox asks the user, so it waits for some work. */
function persistOnFirstWork(store: DocumentStore): void {
  const stop = store.watch(() => {
    if (store.unsaved.every(({ automatic }) => automatic)) return;
    stop();
    navigator.storage?.persist?.().catch(() => {});
  });
}

function followPageLife(store: DocumentStore): void {
  window.addEventListener("pagehide", () => store.leave());
  document.addEventListener("visibilitychange", () => (document.hidden ? store.leave() : void store.sync()));
  window.addEventListener("beforeunload", (event) => {
    if (!store.leave() && store.unsaved.some(({ automatic }) => !automatic)) event.preventDefault();
  });
}

/** The library in this browser's storage. If that is blocked, it holds things for the visit, and the page says so. */
export async function openLibrary(messages: Messages): Promise<Library> {
  const database = new Database();
  const channel = new BroadcastChannel("whisker.documents");
  const store = new DocumentStore({ database, channel, outbox: new Outbox(() => localStorage) });
  const library = new Library(store);
  followPageLife(store);
  persistOnFirstWork(store);
  store.watch((fork) => {
    if (fork) messages.notify(`“${fork.to.name}” was also changed elsewhere. Both versions are in My things.`);
  });

  const answered = store.sync().then(() => true);
  const ready = answered.then(() => carryOver(library, database)).then(() => library.tidy());
  const tooLate = new Promise<false>((giveUp) => setTimeout(giveUp, PATIENCE, false));
  if (await Promise.race([answered, tooLate])) await ready;
  else store.fault = "blocked";
  warnOfStorage(library, messages);
  return library;
}
