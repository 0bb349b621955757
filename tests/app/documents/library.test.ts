import { readFileSync } from "node:fs";
import { openDB } from "idb";
import { afterEach, describe, expect, test, vi } from "vitest";
import { botKind } from "../../../src/app/bots/bot-kind.ts";
import { carryOver } from "../../../src/app/documents/carry-over.ts";
import { Desk } from "../../../src/app/documents/desk.ts";
import { kindOf } from "../../../src/app/documents/kinds.ts";
import { digestOf, freeName } from "../../../src/app/documents/naming.ts";
import { OpenDocument } from "../../../src/app/documents/open-document.ts";
import { trackKind } from "../../../src/app/tracks/track-kind.ts";
import { fakeBrowser } from "../../support/fake-browser.ts";

const fixture = (name) => readFileSync(`tests/fixtures/storage/${name}.json`, "utf8");
const bot = (source, fileName = "bot.js") => ({ fileName, source });
const names = (entries) => entries.map(({ name }) => name);
const contents = (library, kind) =>
  Promise.all(library.list(kind).map(async ({ id }) => (await library.load(kind, id)).content));
const FULL = new DOMException("", "QuotaExceededError");

afterEach(() => vi.useRealTimers());

test.each([
  ["Pond", [], "Pond"],
  ["Pond", ["Pond", "Pond 2"], "Pond 3"],
  ["Pond 2", ["Pond 2"], "Pond 3"],
  ["Circuit 3220", ["Circuit 3220"], "Circuit 3220 2"],
  ["bot.js", ["bot.js"], "bot 2.js"],
])("%s among %j is called %s", (name, taken, free) => {
  const entries = taken.map((other) => ({ name: other }));
  expect(freeName(name, entries)).toBe(free);
});

test("the same thing is added once, and a copy or a new name goes into a track's file", async () => {
  const { library } = await fakeBrowser().visit();
  const track = { version: 1, name: "Pond", points: [] };
  const { id } = library.add(trackKind, track);
  expect(library.add(trackKind, { ...track }).id).toBe(id);
  await library.copy(trackKind, id);
  await library.rename(trackKind, id, "Lake");
  expect(await contents(library, trackKind)).toEqual([
    { ...track, name: "Lake" },
    { ...track, name: "Pond 2" },
  ]);
});

describe("deleting", () => {
  test("can be undone for 30 days", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const browser = fakeBrowser();
    const { library } = await browser.visit();
    const ids = ["a", "b", "c"].map((name) => library.add(botKind, bot("", `${name}.js`)).id);
    library.delete(ids[0]);
    vi.advanceTimersByTime(2 * 86_400_000);
    library.delete(ids[1]);
    library.delete(ids[2]);
    await browser.settle();
    vi.advanceTimersByTime(29 * 86_400_000);
    const later = (await browser.visit()).library;
    await later.tidy();
    later.restore(ids[1]);
    await browser.settle();
    expect([names(library.list()), names(library.deleted)]).toEqual([["b.js"], ["c.js"]]);
    await expect(library.read(ids[0])).rejects.toThrow("no longer stored");
  });

  test.each(["deleted", "erased"])("a document that is %s comes back when another tab works on it", async (how) => {
    const browser = fakeBrowser();
    const [one, two] = [await browser.visit(), await browser.visit()];
    const document = OpenDocument.begin(one.library, botKind, bot("first")).keep();
    await browser.settle();
    two.library.delete(document.id);
    if (how === "erased") await two.library.eraseDeleted(0);
    await browser.settle();
    document.change(bot("second"));
    await browser.settle();
    expect(await contents(two.library, botKind)).toEqual([bot("second")]);
  });
});

test("only the last ten of those kept without asking stay, besides any that were kept or renamed", async () => {
  const browser = fakeBrowser();
  const { library } = await browser.visit();
  for (let n = 1; n <= 14; n++) {
    const { id } = OpenDocument.begin(library, botKind, bot("", `${n}.js`), { automatic: true }).keep();
    if (n === 1) library.keep(id);
    if (n === 2) await library.rename(botKind, id, "good.js");
    await library.store.sync();
  }
  const expected = [14, 13, 12, 11, 10, 9, 8, 7, 6, 5, "good", 1].map((name) => `${name}.js`);
  expect(names((await browser.visit()).library.list())).toEqual(expected);
});

test("two tabs that change one document each go on with their own version", async () => {
  const browser = fakeBrowser();
  const [one, two] = [await browser.visit(), await browser.visit()];
  const first = OpenDocument.begin(one.library, botKind, bot("start")).keep();
  await browser.settle();
  const second = await OpenDocument.load(two.library, botKind, first.id);
  first.change(bot("one"));
  second.change(bot("two"));
  await browser.settle();
  second.change(bot("two, later"));
  await browser.settle();
  expect(await contents(one.library, botKind)).toEqual([bot("two, later"), bot("one")]);
  expect(one.library.list().map((entry) => entry.secondVersion)).toEqual([true, undefined]);
  expect(first.content).toEqual(bot("one"));
});

test("what a full database refuses is still listed, can be erased to make room, and is written later", async () => {
  const browser = fakeBrowser();
  const { library, store } = await browser.visit();
  const old = library.add(botKind, bot("", "old.js"));
  await store.sync();
  browser.refusal = FULL;
  library.add(botKind, bot("", "new.js"));
  library.delete(old.id);
  await library.eraseDeleted(0);
  expect([store.fault, names(store.unsaved), names(store.entries)]).toEqual(["full", ["new.js"], ["new.js"]]);
  browser.refusal = undefined;
  await store.sync();
  expect([store.fault, names((await browser.visit()).store.entries)]).toEqual([undefined, ["new.js"]]);
});

test("a track that can't be read says so, and does not keep the editor shut", async () => {
  const { library, store, session } = await fakeBrowser().visit();
  const { id } = library.add(trackKind, { version: 1, name: "Good", points: [] });
  const entry = { ...store.entry(id), id: "newer", changed: Date.now() + 1000 };
  store.put({ entry, bytes: new TextEncoder().encode('{"version":2}'), bases: [] });
  await expect(library.load(trackKind, "newer")).rejects.toThrow("from a newer Whisker");
  expect((await new Desk(library, trackKind, () => session).resume()).content.name).toBe("Good");
});

describe("what earlier visits stored", () => {
  test("the first release's drafts are carried over once, with the work that they had replaced", async () => {
    const old = { "whisker.editor-draft": fixture("editor-draft-v1"), "whisker.bot-draft": fixture("bot-draft-v1") };
    const browser = fakeBrowser({ ...old });
    async function visit() {
      const { library, database } = await browser.visit();
      await carryOver(library, database, () => browser.local);
      return library;
    }
    const [library] = await Promise.all([visit(), visit()]);
    const [tracks, bots] = Object.values(old).map((text) => JSON.parse(text).data);
    expect(await contents(library, trackKind)).toEqual([tracks.file, tracks.replaced]);
    expect(await contents(library, botKind)).toEqual([bots.bot, bots.replaced]);
    expect(browser.local.contents).toEqual(old);

    for (const { id } of library.list()) library.delete(id);
    await library.eraseDeleted(0);
    expect((await visit()).store.entries).toEqual([]);
  });

  test("a damaged half of a draft does not cost the other", async () => {
    const data = { file: { points: 7 }, replaced: { version: 1, name: "Sound", points: [] } };
    const browser = fakeBrowser({ "whisker.editor-draft": JSON.stringify({ version: 1, data }) });
    const { library, database } = await browser.visit();
    await carryOver(library, database, () => browser.local);
    expect(names(library.list())).toEqual(["Sound"]);
  });

  test("a database of version 1 opens whole", async () => {
    const { entries, files } = JSON.parse(fixture("database-v1"));
    const browser = fakeBrowser();
    const database = await openDB(browser.name, 1, {
      upgrade(fresh) {
        const list = fresh.createObjectStore("entries", { keyPath: "id" });
        for (const entry of entries) list.put(entry);
        const store = fresh.createObjectStore("files");
        for (const [id, text] of Object.entries(files)) store.put(new Uint8Array(Buffer.from(text, "base64")), id);
        fresh.createObjectStore("ids");
      },
    });
    database.close();
    const { library } = await browser.visit();
    expect(names(library.list())).toEqual(["Race", "bot.js", "Pond"]);
    for (const { id, kind, digest } of library.list()) {
      const { content } = await library.load(kindOf(kind), id);
      expect(digestOf(kindOf(kind).toFile(content))).toBe(digest);
    }
  });

  test("an outbox of version 1 is written, and one of a newer version is left alone", async () => {
    const newer = { "whisker.unsaved.b": '{"version":2}' };
    const browser = fakeBrowser({ "whisker.unsaved.a": fixture("unsaved-v1"), ...newer });
    await browser.visit();
    expect(await contents((await browser.visit()).library, botKind)).toEqual([bot("// Café\n")]);
    expect(browser.local.contents).toEqual(newer);
  });
});
