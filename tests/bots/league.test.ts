import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { distinctNames, fixturesOf, WHOLE } from "../../src/bots/league/league.ts";
import { mergeParts, readPart } from "../../src/bots/league/parts.ts";
import { leagueResult } from "../../src/bots/league/standings.ts";

const texts = [1, 2].map((index) => readFileSync(`tests/fixtures/league/version-1-shard-${index}.json`, "utf8"));
const [first, second] = texts.map((text, i) => readPart(`${i + 1}.json`, text));
const named = (...names) => names.map((name) => ({ name, fingerprint: "" }));

function altered(change) {
  const data = JSON.parse(texts[1]);
  change(data);
  return JSON.stringify(data);
}

test("parts of version 1 merge", () => {
  const { races, standings } = mergeParts([second, first]);
  expect(races.map(({ number }) => number)).toEqual([1, 2]);
  expect(standings).toMatchObject([
    { rank: 1, driver: "racer", points: 4, wins: 2, pace: 1 },
    { rank: 2, driver: "classic", points: 2, wins: 0 },
  ]);
});

test.each([
  ["", "is empty"],
  [texts[1].slice(0, 900), "cut short"],
  ["null", "is not a part of a league"],
  [altered((data) => (data.version = 2)), "needs a newer Whisker"],
  [altered((data) => (data.races[0].cars[1].position = "2")), "is damaged at races.0.cars.1.position"],
  [altered((data) => data.races.pop()), "should hold 1 races, but has 0"],
  [altered((data) => data.races[0].cars.pop()), "race 2 is missing or has the wrong drivers"],
  [altered((data) => (data.shard.index = 1)), "race 1 is missing"],
  [altered((data) => (data.league.drivers[0].fingerprint = "0")), "differ in their drivers or their code"],
  [altered((data) => (data.shard.count = 3)), "differ in their number of shards"],
  [altered((data) => (data.league.timeLimit = 60)), "differ in their --time-limit"],
  [altered((data) => (data.league.rules = 2)), "odd.json was raced under rules 2, and 1.json under rules 1"],
  [texts[0], "1.json and odd.json are both shard 1/2"],
])("unfit part %# is refused", (text, reason) => {
  expect(() => mergeParts([first, readPart("odd.json", text)])).toThrow(reason);
});

test("a missing part is named", () => {
  expect(() => mergeParts([second])).toThrow("missing shard 1/2");
});

test("shards share out every race once, and each driver starts from each slot of each track", () => {
  const league = { tracks: named("a", "b"), drivers: named("x", "y", "z"), seeds: 3 };
  const whole = fixturesOf(league, WHOLE);
  const starts = whole.flatMap(({ track, grid }) => grid.map((driver, slot) => `${track} ${driver} ${slot}`));
  expect([whole.length, new Set(starts).size]).toEqual([6, 18]);
  for (const count of [2, 4, 7]) {
    const dealt = Array.from({ length: count }, (_, i) => fixturesOf(league, { index: i + 1, count })).flat();
    expect(dealt.toSorted((a, b) => a.number - b.number)).toEqual(whole);
  }
});

test("drivers level on points are ranked by pace, then contacts, then failures", () => {
  const car = (driver, lap, wallContacts) => {
    return { driver, position: 1, finished: false, laps: lap ? [lap] : [], wallContacts, carContacts: 0, resets: 0 };
  };
  const cars = [car("none", 0, 0), car("twice", 11, 2), car("rough", 11, 2), car("twin", 11, 2), car("clean", 11, 1)];
  const races = [
    { number: 1, cars: [...cars, car("quick", 10, 9)] },
    { number: 2, cars: [car("twice", 0, 0)] },
  ];
  const { standings } = leagueResult({ drivers: named(...races[0].cars.map(({ driver }) => driver)) }, WHOLE, races);
  expect(standings.map(({ rank, driver, pace }) => `${rank} ${driver} ${pace}`)).toEqual([
    "1 quick 1",
    "2 clean 1.1",
    "3 rough 1.1",
    "3 twin 1.1",
    "5 twice 1.1",
    "6 none null",
  ]);
});

test("a driver entered twice gets two names", () => {
  expect(distinctNames(["a", "a #2", "a", "b"])).toEqual(["a", "a #2", "a #3", "b"]);
});
