import { expect, test } from "vitest";
import { playersPart } from "../../../src/app/session/players-part.ts";

const at = (seconds, type, car = 1) => ({ tick: 180 + Math.ceil(60 * seconds), command: { type, car } });
const RESULT = {
  ticks: 120 * 50,
  cars: [
    { grid: 2, driver: "classic", laps: [20.004, 15.003], time: 35.007 },
    { grid: 1, driver: "classic", laps: [30], time: null },
  ],
};
const FROM_GRID = at(-3, "takeOver");

test.each([
  ["only watched", [], undefined],
  ["handed back on the grid", [FROM_GRID, at(-1, "handBack")], undefined],
  ["took a car after its finish", [at(40, "takeOver")], undefined],
  ["drove to the flag", [FROM_GRID, at(35.007, "handBack")], [1, [true, true], true]],
  ["handed back on the last lap", [FROM_GRID, at(30, "handBack")], [1, [true, false], false]],
  ["took over on the first", [at(5, "takeOver")], [1, [false, true], false]],
  ["finished, then took another", [FROM_GRID, at(35.007, "handBack"), at(37, "takeOver", 0)], [1, [true, true], true]],
  ["is still driving", [at(-3, "takeOver", 0)], [0, [true], true]],
  ["has handed back a car that is still racing", [at(-3, "takeOver", 0), at(40, "handBack", 0)], [0, [true], false]],
])("the part of a player who %s", (_, commands, expected) => {
  const part = playersPart(commands, RESULT);
  expect(part && [part.car, part.ownLaps, part.isWhole]).toEqual(expected);
});
