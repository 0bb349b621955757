import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandFolder } from "../support/command.ts";

const { whisker, write, read } = commandFolder();
write("hot.json", readFileSync("tests/fixtures/cars/car-v1.json"));
const json = async (line) => JSON.parse((await whisker(`${line} --json`)).stdout);

test("car measures a file on a surface, and checks it against physics", async () => {
  const [dry, snow] = await Promise.all([json("car hot.json"), json("car hot.json --surface snow")]);
  expect(snow).toMatchObject({ name: "Hot hatch", preset: "roadster", surface: "snow" });
  expect(snow.brakingFrom100 / dry.brakingFrom100).toBeCloseTo(3, 0);
  expect(dry.checks.map(({ holds }) => holds)).toEqual(Array(6).fill(true));
});

test("car says when 100 km/h is out of reach", async () => {
  write("slow.json", '{ "version": 1, "extends": "kart", "power": 3000 }');
  expect((await whisker("car slow.json")).stdout).toContain("0-100 km/h  never");
});

test("a recording carries its car, and verifies once the file has changed", async () => {
  write("mine.json", read("hot.json"));
  const raced = await json("race ring.json --cars 2 --laps 1 --car mine.json --record r.whisker");
  write("mine.json", "");
  expect(await json("replay r.whisker")).toEqual(raced);
  expect((await json("race ring.json --cars 2 --laps 1")).hash).not.toBe(raced.hash);
});

test("a league's shards merge only if their car files were the same", { tags: "long" }, async () => {
  const league = "league --track ring.json --driver racer --seeds 2 --laps 1 --car own.json";
  for (const [name, shard, mass] of [
    ["a", 1, 900],
    ["b", 2, 900],
    ["c", 2, 950],
  ]) {
    write("own.json", JSON.stringify({ version: 1, mass }));
    write(`${name}.json`, (await whisker(`${league} --shard ${shard}/2 --json`)).stdout);
  }
  expect((await json("league --merge a.json b.json")).league.car).toEqual({ version: 1, mass: 900 });
  expect((await whisker("league --merge a.json c.json")).stderr).toContain("--car (the file changed)");
});

test.each([
  ["car van", 'no car called "van"'],
  ["car ring.json", "ring.json: This is a track, not a car."],
  ["car gt --surface lava", "--surface must be one of"],
  ["race hot.json", "This is a car, not a track."],
  ["race ring.json --car hot.json --record hot.json", "this command reads that file"],
])("%s is bad input", async (line, message) => {
  expect(await whisker(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
