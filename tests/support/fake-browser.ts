import "fake-indexeddb/auto";
import { Database } from "../../src/app/documents/database.ts";
import { Library } from "../../src/app/documents/library.ts";
import { Outbox } from "../../src/app/documents/outbox.ts";
import { DocumentStore } from "../../src/app/documents/store.ts";

let browsers = 0;

/** Stands in for localStorage or sessionStorage. */
export function fakeStorage(contents = {}) {
  return {
    contents,
    get length() {
      return Object.keys(contents).length;
    },
    keys: () => Object.keys(contents),
    key: (index) => Object.keys(contents)[index],
    getItem: (key) => contents[key] ?? null,
    setItem: (key, text) => Object.assign(contents, { [key]: text }),
    removeItem: (key) => delete contents[key],
  };
}

/** Lets the database take some steps. */
export async function turns(count) {
  for (let turn = 0; turn < count; turn++) await new Promise((next) => setImmediate(next));
}

/**
 * One browser's storage, for any number of tabs. Messages between tabs wait for `deliver`.
 * While `refusal` is set, every write to the database throws it.
 */
export function fakeBrowser(localContents = {}) {
  const name = `browser-${browsers++}`;
  const tabs = new Set();
  const local = fakeStorage(localContents);

  function openTab(session = fakeStorage()) {
    const real = new Database(name);
    // A tab that has closed starts nothing more, and hears no answer.
    const never = new Promise(() => {});
    const database = new Proxy(real, {
      get:
        (_, method) =>
        async (...values) => {
          if (!tabs.has(tab)) return never;
          if (browser.refusal && (method === "write" || method === "mark")) throw browser.refusal;
          const answer = await real[method](...values);
          return tabs.has(tab) ? answer : never;
        },
    });
    function postMessage() {
      for (const other of tabs) other.hasNews ||= other !== tab;
    }
    const channel = { postMessage, onmessage: undefined };
    const store = new DocumentStore({ database, channel, outbox: new Outbox(() => local) });
    const tab = { database, store, library: new Library(store), session, channel, hasNews: false };
    tab.close = () => tabs.delete(tab) && store.leave();
    tabs.add(tab);
    return tab;
  }

  function deliver() {
    for (const tab of tabs) {
      if (tab.hasNews) tab.channel.onmessage();
      tab.hasNews = false;
    }
  }

  /** Waits until every tab has written, heard and read everything. */
  async function settle() {
    do {
      deliver();
      for (const { store } of tabs) await store.sync();
      await turns(8);
    } while ([...tabs].some((tab) => tab.hasNews));
  }

  /** A tab that has read the database. */
  async function visit(session) {
    const tab = openTab(session);
    await tab.store.sync();
    return tab;
  }

  const browser = { name, local, refusal: undefined, openTab, visit, deliver, settle };
  return browser;
}
