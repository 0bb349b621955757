import { readFileSync } from "node:fs";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { botKind } from "../../../src/app/bots/bot-kind.ts";
import { loadBackup, writeBackup } from "../../../src/app/documents/backup.ts";
import { loadRecords, readRecords } from "../../../src/app/documents/backup-records.ts";
import { BACKUP_LIST, isBackup } from "../../../src/app/documents/backup-signature.ts";
import { InputError } from "../../../src/math/errors.ts";
import { fakeBrowser, fakeStorage } from "../../support/fake-browser.ts";

const SAMPLE = new Uint8Array(readFileSync("tests/fixtures/storage/version-1.whisker-backup"));
const emptyLibrary = async () => (await fakeBrowser().visit()).library;
const versions = (library) => library.list().map(({ id, kind, name, digest }) => [id, kind, name, digest]);

/** The sample, with changes to its list or its files. */
function edited(edit) {
  const files = unzipSync(SAMPLE);
  const list = JSON.parse(strFromU8(files[BACKUP_LIST]));
  edit(list, files);
  return zipSync({ ...files, [BACKUP_LIST]: strToU8(JSON.stringify(list)) });
}

test("a backup of version 1 loads whole, and a second time adds nothing", async () => {
  const library = await emptyLibrary();
  const { added, faults, records } = await loadBackup(library, SAMPLE);
  expect([added, faults, Object.keys(records).length]).toEqual([3, [], 3]);
  expect(library.list().map(({ name, preview }) => [name, preview.detail])).toEqual([
    ["Race", "3rd of 3 · 2 laps"],
    ["bot.js", "1 line"],
    ["Pond", "0.68 km"],
  ]);
  expect(await loadBackup(library, SAMPLE)).toMatchObject({ added: 0, known: 3 });
});

test("any names and texts come back the same in another browser", async () => {
  const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("../a", "__proto__", "a/b\\c", "Ünï"));
  const bots = fc.array(fc.record({ fileName: text.map((name) => `${name}.js`), source: text }), { maxLength: 4 });
  const roundTrip = fc.asyncProperty(bots, async (all) => {
    const [from, to] = [await emptyLibrary(), await emptyLibrary()];
    for (const bot of all) from.add(botKind, bot);
    const { bytes } = await writeBackup(from, {});
    expect(await isBackup(new File([bytes], "renamed.zip"))).toBe(true);
    await loadBackup(to, bytes);
    expect(versions(to).sort()).toEqual(versions(from).sort());
  });
  await fc.assert(roundTrip, { seed: 1, numRuns: 25 });
});

test("an older version in a backup is kept beside the newer one", async () => {
  const library = await emptyLibrary();
  await loadBackup(library, SAMPLE);
  const [entry] = library.list(botKind);
  library.save(botKind, { fileName: "bot.js", source: "newer" }, entry);
  await loadBackup(library, SAMPLE);
  expect((await library.load(botKind, entry.id)).content.source).toBe("newer");
  expect(library.list(botKind)[1]).toMatchObject({ digest: entry.digest, secondVersion: true });
});

test("a kind from a newer Whisker is kept, and goes into the next backup", async () => {
  const [library, next] = [await emptyLibrary(), await emptyLibrary()];
  const withBoat = edited((list) => Object.assign(list.documents[1], { kind: "boat" }));
  await loadBackup(library, withBoat);
  await loadBackup(next, (await writeBackup(library, {})).bytes);
  expect(next.list({ id: "boat" })).toHaveLength(1);
});

test.each([
  ["is empty", () => new Uint8Array(), "not a Whisker backup"],
  ["is cut short", () => SAMPLE.slice(0, -200), "cut short"],
  ["is another zip", () => zipSync({ "doc.kml": strToU8("<kml/>") }), "not a Whisker backup"],
  ["is newer", () => edited((list) => list.version++), "version 2, from a newer Whisker"],
  ["has a bad list", () => edited((list) => delete list.documents[1].name), "bad documents[1].name"],
])("a file that %s is refused by that cause", async (_, make, cause) => {
  const library = await emptyLibrary();
  await expect(loadBackup(library, make())).rejects.toThrow(cause);
  expect(library.list()).toEqual([]);
});

test("a damaged document is named, and the rest are loaded", async () => {
  const damaged = edited(({ documents }, files) => {
    delete files[documents[0].path];
    files[documents[1].path][0]++;
  });
  expect(await loadBackup(await emptyLibrary(), damaged)).toMatchObject({
    added: 1,
    faults: [expect.stringMatching(/^Race .*missing/), expect.stringMatching(/^bot.js .*changed/)],
  });
});

test("a changed byte anywhere gives a clear refusal, or only sound documents", async () => {
  const sound = await emptyLibrary();
  await loadBackup(sound, SAMPLE);
  const digests = sound.list().map(({ digest }) => digest);
  const survives = fc.asyncProperty(fc.nat(1000), fc.boolean(), fc.nat(255), async (offset, fromEnd, byte) => {
    const library = await emptyLibrary();
    const file = SAMPLE.with(fromEnd ? -1 - offset : offset, byte);
    await loadBackup(library, file).catch((error) => expect(error).toBeInstanceOf(InputError));
    for (const { digest } of library.list()) expect(digests).toContain(digest);
  });
  await fc.assert(survives, { seed: 2, numRuns: 40 });
});

test("records merge: the faster lap stays, and a backup only fills the gaps in settings", () => {
  const record = (data) => JSON.stringify({ version: 1, data });
  const here = fakeStorage({
    "whisker.best-lap.a.gt": record({ time: 20 }),
    "whisker.best-lap.b.gt": record({ time: 20 }),
    "whisker.settings": record({ unit: "MPH" }),
    "whisker.editor-draft": record({}),
    "another.site": "",
  });
  const loaded = {
    "whisker.best-lap.a.gt": record({ time: 19 }),
    "whisker.best-lap.b.gt": record({ time: 21 }),
    "whisker.settings": record({ unit: "KPH", laps: 5 }),
    "whisker.sound": record({ volume: 1 }),
    "whisker.bot-draft": record({}),
    "another.key": record({}),
  };
  expect(loadRecords(loaded, here)).toEqual(["whisker.best-lap.a.gt", "whisker.settings", "whisker.sound"]);
  expect(readRecords(here)).toEqual({
    "whisker.best-lap.a.gt": record({ time: 19 }),
    "whisker.best-lap.b.gt": record({ time: 20 }),
    "whisker.settings": record({ unit: "MPH", laps: 5 }),
    "whisker.sound": record({ volume: 1 }),
  });
});
