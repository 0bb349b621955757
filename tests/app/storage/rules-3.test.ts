// What the release of rules 3 stored, with every option that it had. These files are never made again.
import { readFileSync } from "node:fs";
import { openDB } from "idb";
import { expect, test } from "vitest";
import { botKind } from "../../../src/app/bots/bot-kind.ts";
import { carKind } from "../../../src/app/cars/car-kind.ts";
import { loadBackup } from "../../../src/app/documents/backup.ts";
import { Desk } from "../../../src/app/documents/desk.ts";
import { Workbench } from "../../../src/app/editor/workbench.ts";
import { readLink } from "../../../src/app/link/format.ts";
import { GhostStore } from "../../../src/app/replay/ghost-store.ts";
import { storedBotRivals, storedGhostShown } from "../../../src/app/storage/choices.ts";
import { Settings } from "../../../src/app/storage/settings.ts";
import { BestLaps } from "../../../src/app/timing/best-laps.ts";
import { lapKey, startKey, wetRoadKey } from "../../../src/app/timing/lap-key.ts";
import { trackKind } from "../../../src/app/tracks/track-kind.ts";
import { readJournal } from "../../../src/bots/league/journal.ts";
import { mergeParts, readPart } from "../../../src/bots/league/parts.ts";
import { bundledTrack, createRace, openReplay, parseTrack } from "../../../src/index.ts";
import { checkRecording } from "../../../src/race/replay/check.ts";
import { readRecording } from "../../../src/race/replay/read.ts";
import trainedDriver from "../../fixtures/rules-3/trained-driver.js";
import { fakeBrowser, fakeStorage } from "../../support/fake-browser.ts";

const fixture = (name) => readFileSync(`tests/fixtures/${name}`);
const json = (name) => JSON.parse(fixture(name));
const CAR = json("cars/car-v1.json");
const STAGE = parseTrack(fixture("tracks/stage-v2.json"));
const RACE = {
  seed: 4,
  startInterval: 5,
  time: "night",
  weather: "rain",
  commands: [
    { tick: 200, command: { type: "tuneCar", car: 1, tuning: { abs: false, frontDrive: 0.5 } } },
    { tick: 260, command: { type: "dropObstacle", obstacle: { x: 6, y: 0, z: 60, size: [1, 1, 1] } } },
  ],
};

async function restored() {
  const { library } = await fakeBrowser().visit();
  const { records, faults } = await loadBackup(library, new Uint8Array(fixture("rules-3/everything.whisker-backup")));
  expect(faults).toEqual([]);
  return { library, records, store: () => fakeStorage(records) };
}

test("a recording of a wet stage, with a car file and commands", () => {
  const [file, result] = [fixture("rules-3/stage.whisker"), json("rules-3/stage.json")];
  const recording = readRecording(file);
  expect(recording.header).toMatchObject({ ...RACE, rules: 3, timeLimit: 60, carFiles: [CAR] });
  expect(checkRecording(recording, recording.track)).toEqual(result);
  const replay = openReplay(file);
  replay.seek(replay.ticks);
  expect(replay.frame.obstacles).toHaveLength(1);
  expect(replay.frame.cars).toMatchObject([
    { model: { name: "Hot hatch" }, standing: { status: "finished", startTime: 0 } },
    { preset: "rally", standing: { status: "finished", startTime: 5 } },
  ]);
});

test("a link to the same", async () => {
  const setup = await readLink(String(fixture("rules-3/link.txt")).trim());
  expect(setup).toMatchObject({ ...RACE, rules: 3, car: CAR, drivers: ["racer", "classic"] });
  expect(setup.track.file).toEqual(STAGE.file);
});

test("the shards and a journal of a time trial", () => {
  const parts = [1, 2].map((index) => readPart("part", String(fixture(`rules-3/shard-${index}.json`))));
  const { league, shard, races } = json("rules-3/shard-1.json");
  expect(league).toMatchObject({ car: CAR, timeLimit: 90, timeTrial: true, contactPenalty: 2 });
  expect(parts[0]).toEqual({ fileName: "part", version: 1, league, shard, races });
  expect(mergeParts(parts).standings).toMatchObject([{ driver: "racer", points: 4 }, { points: 2 }]);
  expect(readJournal("journal", fixture("rules-3/journal.jsonl"), league, shard).races).toEqual(races);
});

test("a trained driver", async () => {
  const race = await createRace({ track: bundledTrack("kart"), car: "kart", drivers: [trainedDriver], timeLimit: 15 });
  expect(race.run().cars).toMatchObject([{ wallContacts: 0, resets: 0 }]);
  expect(race.frame.cars[0].standing.progress).toBeGreaterThan(60);
  race.dispose();
});

test("a backup's car, stage and settings", async () => {
  const { library, records, store } = await restored();
  const { values } = new Settings({}, store);
  expect(values).toMatchObject(JSON.parse(records["whisker.settings"]).data);
  expect((await library.load(carKind, values.car)).content).toEqual(CAR);
  expect((await library.load(trackKind, values.track)).content).toEqual(STAGE.file);
  expect([storedGhostShown(store).load(), storedBotRivals(store).load()]).toEqual([false, "racer:hard"]);
});

// A new number in `CarSpec`, or a retuned preset, would change a car file's key and so hide its records.
test("a car file's records on a wet stage are under the keys that they had", async () => {
  const { records, store } = await restored();
  const [key, laps] = [lapKey(wetRoadKey(STAGE), CAR), new BestLaps(store)];
  const lap = (name) => laps.get(name) ?? laps.getEarlier(name);
  expect(lap(key)).toEqual({ time: 21.5, sectors: [8, 7, 6.5], trace: [0, 10.25, 21.5] });
  expect(lap(startKey(lapKey(STAGE, "kart")))?.time).toBe(24);
  expect(new GhostStore(store).load(key)).toBeDefined();
  expect(records).toHaveProperty([`whisker.medal-times.${key}.rules-3`]);
  expect(records).toHaveProperty([`whisker.drift.${key}.laps-1.rules-3`]);
});

test("what a tab had open", async () => {
  const { library } = await restored();
  // Without its memory, the tab would open these.
  library.add(carKind, { version: 1, name: "Later" });
  library.add(trackKind, { ...STAGE.file, name: "Later" });
  const tab = fakeStorage(json("rules-3/session-storage.json"));
  const resume = async (kind) => (await new Desk(library, kind, () => tab).resume()).content;
  expect([await resume(carKind), await resume(botKind)]).toEqual([CAR, { fileName: "begun.js", source: "// Café\n" }]);
  const bench = new Workbench(library, () => tab);
  await bench.open();
  expect([bench.model.document.content, bench.model.sketching]).toEqual([STAGE.file, true]);
});

test("a later release's database is left as it is, and work done meanwhile waits in the outbox", async () => {
  const browser = fakeBrowser();
  const later = await openDB(browser.name, 2, { upgrade: (fresh) => void fresh.createObjectStore("new").put(7, "a") });
  const tab = await browser.visit();
  tab.library.add(botKind, { fileName: "bot.js", source: "// Meanwhile" });
  await tab.store.sync();
  expect(tab.store.fault).toBe("newer");
  tab.close();
  expect(Object.values(browser.local.contents)).toEqual([expect.stringContaining("// Meanwhile")]);
  expect([later.version, [...later.objectStoreNames], await later.get("new", "a")]).toEqual([2, ["new"], 7]);
  later.close();
});
