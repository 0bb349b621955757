import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Championships } from "../../../src/app/championship/championships.ts";
import { CUPS } from "../../../src/app/championship/cups.ts";
import { bestPlace, nextRound, tableOf } from "../../../src/app/championship/season.ts";
import { TRACK_IDS } from "../../../src/app/tracks/catalogue.ts";
import { memoryStore } from "../../support/memory-store.ts";

const sample = readFileSync("tests/fixtures/storage/championship-v1.json", "utf8");
const seasonOf = (...orders) => ({
  car: "gt",
  level: "racer",
  rounds: orders.map((order) => ({ track: "oval", name: "", order })),
});

/** A tab, whose races are only the frames that `finish` makes up. */
function tab(store, tracks = TRACK_IDS) {
  const listeners = {};
  const session = { setup: {}, on: (name, listener) => Object.assign(listeners, { [name]: listener }) };
  const championships = new Championships({ session, tracks: { offer: (id) => tracks.includes(id) }, store });
  return {
    season: () => championships.season("karts"),
    start(index) {
      session.setup = { round: { cup: "karts", index } };
      listeners.race();
    },
    finish(order, status = (_car) => "finished") {
      const cars = order.map((_, car) => ({ standing: { status: status(car) } }));
      listeners.tick({ cars, order, events: [{ type: "finish" }] });
    },
  };
}
const stored = (text = sample) => memoryStore({ "whisker.championship.karts": text }).store;
const [WIN, LAST] = [
  [7, 0, 1, 2, 3, 4, 5, 6],
  [0, 1, 2, 3, 4, 5, 6, 7],
];

test("version 1 opens, a retirement scores nothing, and a damaged season is none", () => {
  const season = tab(stored()).season();
  expect(season).toEqual(JSON.parse(sample).data);
  expect(tableOf(season).map(({ slot, total }) => [slot, total])).toEqual([
    [2, 10],
    [7, 8],
    [0, 6],
    [1, 5],
    [3, 4],
    [4, 3],
    [5, 2],
    [6, 0],
  ]);
  for (const order of ["[2,2,0", "[2,8,0", "[2,0.5,0"])
    expect(tab(stored(sample.replace("[2,7,0", order))).season()).toBeUndefined();
});

test("equal totals are parted by the better places, and then by the last race", () => {
  expect(tableOf(seasonOf([1, 0], [2, 0, 1])).slice(0, 2)).toMatchObject([
    { slot: 1, total: 16 },
    { slot: 0, total: 16 },
  ]);
  expect(tableOf(seasonOf([0, 1], [1, 0]))[0].slot).toBe(1);
});

test("a round is scored as the player finishes, follows the rest home, and is not changed by a restart", () => {
  const one = tab(stored());
  one.start(1);
  one.finish(WIN, () => "racing");
  expect(nextRound(one.season())).toBe(1);
  one.finish(WIN, (car) => (car === 7 ? "finished" : "racing"));
  expect(bestPlace(one.season())).toBe(1);
  one.finish([7, 1, 0, 2, 3, 4, 5, 6], (car) => (car === 6 ? "retired" : "finished"));
  one.start(1);
  one.finish(LAST);
  expect(one.season().rounds[1].order).toEqual([7, 1, 0, 2, 3, 4, 5]);
});

test("of two tabs in one round, the first to finish counts", () => {
  const store = stored();
  const [one, other] = [tab(store), tab(store)];
  one.start(1);
  other.start(1);
  one.finish(LAST);
  other.finish(WIN);
  expect(other.season().rounds[1].order).toEqual(LAST);
});

test("a deleted track leaves the calendar, but keeps the points won on it", () => {
  expect(
    tab(stored(), [])
      .season()
      .rounds.map(({ track }) => track),
  ).toEqual(["kart"]);
});

test("every championship visits tracks that exist", () => {
  expect(TRACK_IDS).toEqual(expect.arrayContaining(Object.values(CUPS).flatMap(({ tracks = [] }) => tracks)));
});
