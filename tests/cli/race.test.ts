import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { botSource } from "../support/bot-source.ts";
import { SHORT_RUN, withoutProgress } from "../support/command.ts";

const folder = mkdtempSync(join(tmpdir(), "whisker-race-"));
afterAll(() => rmSync(folder, { recursive: true }));
function whisker(...args) {
  const run = spawnSync(process.execPath, [...SHORT_RUN, resolve("dist/lib/cli/main.js"), ...args], {
    cwd: folder,
    encoding: "utf8",
  });
  return { ...run, stderr: withoutProgress(run.stderr) };
}
const write = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value));

const [EAST, NORTH] = [400_000, 5_000_000];
const points = [
  [0, 0],
  [120, 0],
  [120, 90],
  [0, 90],
].map(([x, z]) => ({ x: x + EAST, z: z + NORTH }));
write("yard.json", { version: 1, name: "Yard", points });

test("race prints a result, and telemetry in the file's coordinates that agrees with it", () => {
  const drivers = ["--driver", "classic", "--driver", "racer", "--cars", "3"];
  const { status, stdout } = whisker("race", "yard.json", ...drivers, "--laps", "2", "--json", "--telemetry", "t.csv");
  expect(status).toBe(0);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ version: 1, track: { name: "Yard" }, seed: 1, laps: 2 });
  expect(result.cars.toSorted((a, b) => a.grid - b.grid).map((car) => car.driver)).toEqual([
    "classic",
    "racer",
    "classic",
  ]);
  expect(Object.keys(result.cars[0]).join()).toBe(
    "name,driver,grid,position,finished,time,laps,topSpeed,wallContacts,carContacts,resets,overtakes,offRoad,slipstream,error",
  );

  const [header, ...lines] = readFileSync(join(folder, "t.csv"), "utf8").trim().split("\n");
  expect(header).toMatch(/^time,car,lap,x,y,z,speed,steer,accel,brake/);
  const [winner] = result.cars;
  const rows = lines.map((line) => line.split(",").map(Number)).filter(([, car]) => car === winner.grid);
  expect(rows.slice(0, 2).map(([time]) => time)).toEqual([0, 0.05]);
  const [time, , , x, , z] = rows.find(([, , lap]) => lap === 2);
  expect(Math.abs(time - winner.laps[0])).toBeLessThan(0.051);
  expect(Math.hypot(x - EAST, z - NORTH)).toBeLessThan(7);
  expect(Math.abs(rows.at(-1)[0] - winner.time)).toBeLessThan(0.051);
});

test("settings change the race, and its recording still verifies", () => {
  write("weak.json", { version: 1, car: { power: 30_000 } });
  const args = ["race", "yard.json", "--cars", "1", "--laps", "1"];
  const weak = whisker(...args, "--json", "--settings", "weak.json", "--record", "weak.whisker");
  const [, seconds] = /Car 1 +classic +0:(\d+\.\d{3})/.exec(whisker(...args).stdout);
  expect(JSON.parse(weak.stdout).cars[0].time).toBeGreaterThan(Number(seconds) + 1);
  expect(whisker("replay", "weak.whisker", "--json")).toMatchObject({ status: 0, stdout: weak.stdout });
});

test("a time limit ends a race with a creeping bot, and its recording verifies", { tags: "long" }, () => {
  writeFileSync(join(folder, "creeper.js"), botSource({ speed: 0.2 }));
  const args = "race yard.json --driver creeper.js --driver racer --laps 1 --time-limit 45.5 --json".split(" ");
  const { stdout } = whisker(...args, "--record", "timed.whisker");
  expect(JSON.parse(stdout)).toMatchObject({
    timeLimit: 45.5,
    ticks: 48.5 * 120,
    cars: [
      { driver: "racer", finished: true },
      { driver: "creeper.js", finished: false, time: null, error: null },
    ],
  });
  expect(whisker("replay", "timed.whisker", "--json", "--strict")).toMatchObject({ status: 0, stdout, stderr: "" });
  expect(whisker("replay", "timed.whisker").stdout).toMatch(/1 lap or 45\.5 s.*creeper\.js +running/s);
});

test("car gives an envelope row for every 5 m/s up to the top speed", () => {
  const { topSpeed, envelope } = JSON.parse(whisker("car", "roadster", "--json").stdout);
  expect(envelope.map((row) => row.speed)).toEqual(
    Array.from({ length: Math.floor(topSpeed / 5) }, (_, i) => 5 * (i + 1)),
  );
  expect(Math.min(...envelope.flatMap(Object.values))).toBeGreaterThanOrEqual(0);
});

test.each([
  ["race oval --laps 0", "--laps needs a whole number from 1"],
  ["race oval --time-limit 0", "--time-limit needs a number of seconds above 0"],
  ["race oval --time-limit 2m", 'not "2m"'],
  ["race oval --driver nobody", "nobody"],
  ["race yard.json --cars 200", "don't fit"],
  ["race oval --telemetry missing/t.csv", "missing/t.csv"],
  ["race oval --settings missing.json", "missing.json"],
  ["car tractor", "gt, roadster, supercar"],
  ["fly", "unknown command"],
])("whisker %s exits with 2 and says why", (args, reason) => {
  const { status, stdout, stderr } = whisker(...args.split(" "));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(reason);
  expect(stderr).not.toMatch(/\n +at /);
});
